vergence_module(timing IN vergence
    USES base
    HEADERS timing.hpp
    SOURCES frame_stats.cpp resolution_governor.cpp)
