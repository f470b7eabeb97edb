add_subdirectory(../platform/desktop desktop)

vergence_module(window IN vergence_window
    USES platform_desktop run_link window_content
    SOURCES mirror_window.cpp run.cpp window.cpp)
