# What a window shows and what its keys do. It needs no window library, so a program under `vergence run` has it too.
vergence_module(window_content IN vergence
    USES graphics platform
    SOURCES control_keys.cpp legend.cpp mouse_arm.cpp simulator_controls.cpp simulator_window.cpp window_screen.cpp)

# It sees the session only through the public headers.
target_include_directories(vergence.window_content PUBLIC ${PROJECT_SOURCE_DIR}/include)
