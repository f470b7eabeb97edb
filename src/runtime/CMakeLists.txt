vergence_module(runtime IN vergence
    USES graphics input platform
    HEADERS runtime_info.hpp
    SOURCES background_call.cpp control_reader.cpp quirks.cpp runtime_connection.cpp)
