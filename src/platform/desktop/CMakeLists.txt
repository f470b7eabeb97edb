if(WIN32)
    set(sources desktop_window_win32.cpp keys_win32.cpp)
    set(links gdi32 user32)
else()
    find_package(glfw3 3.3 REQUIRED GLOBAL)
    find_package(OpenGL REQUIRED GLOBAL)
    find_path(VERGENCE_X11_HEADERS X11/Xlibint.h REQUIRED)  # find_package(X11) would look for thirty libraries.
    include_directories(SYSTEM ${VERGENCE_X11_HEADERS})
    set(sources desktop_window_glfw.cpp display_connection_x11.cpp)
    set(links glfw OpenGL::GL X11)
endif()

vergence_module(platform_desktop IN vergence_window
    USES platform
    SOURCES ${sources}
    LINKS ${links})
