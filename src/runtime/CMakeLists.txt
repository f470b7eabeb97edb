vergence_module(runtime IN vergence
    USES graphics input platform
    HEADERS runtime_info.hpp
    SOURCES runtime_connection.cpp)
