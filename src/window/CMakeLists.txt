find_package(glfw3 3.3 REQUIRED GLOBAL)
find_package(OpenGL REQUIRED GLOBAL)
find_path(VERGENCE_X11_HEADERS X11/Xlibint.h REQUIRED)  # find_package(X11) would look for thirty libraries.

vergence_module(window IN vergence_window
    USES graphics platform
    HEADERS window.hpp
    SOURCES control_keys.cpp
            ../platform/desktop/desktop_window.cpp ../platform/desktop/display_connection_x11.cpp
            legend.cpp mirror_window.cpp mouse_arm.cpp
            simulator_controls.cpp simulator_window.cpp window.cpp window_screen.cpp
    LINKS glfw OpenGL::GL X11)
target_include_directories(vergence.window SYSTEM PRIVATE ${VERGENCE_X11_HEADERS})

# It sees the session only through the public headers.
target_include_directories(vergence.window PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
