vergence_module(run_link IN vergence
    USES platform space
    SOURCES relayed_window.cpp run_link.cpp)
