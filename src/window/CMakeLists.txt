add_subdirectory(../platform/desktop desktop)

vergence_module(window IN vergence_window
    USES platform_desktop window_content
    SOURCES mirror_window.cpp window.cpp)
