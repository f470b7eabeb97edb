add_subdirectory(../platform/desktop desktop)

vergence_module(window IN vergence_window
    USES graphics platform_desktop
    HEADERS window.hpp
    SOURCES control_keys.cpp legend.cpp mirror_window.cpp mouse_arm.cpp simulator_controls.cpp simulator_window.cpp
            window.cpp window_screen.cpp)

# It sees the session only through the public headers.
target_include_directories(vergence.window PRIVATE ${PROJECT_SOURCE_DIR}/include)
