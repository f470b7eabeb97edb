find_package(glfw3 3.3 REQUIRED GLOBAL)
find_package(OpenGL REQUIRED GLOBAL)

vergence_module(window IN vergence_window
    USES session
    HEADERS window.hpp
    SOURCES control_keys.cpp desktop_window.cpp legend.cpp mouse_arm.cpp simulator_controls.cpp window.cpp
    LINKS glfw OpenGL::GL)
