# Only OpenGL's headers are needed. Its functions are found at run time, in whatever the program has loaded.
find_path(VERGENCE_GLX_HEADERS GL/glx.h REQUIRED)
find_path(VERGENCE_EGL_HEADERS EGL/egl.h REQUIRED)

vergence_module(graphics_opengl IN vergence
    USES graphics platform
    HEADERS opengl.hpp
    SOURCES context_posix.cpp functions.cpp gl_graphics.cpp gl_image.cpp mesh_painter.cpp opengl.cpp state.cpp)
target_include_directories(vergence.graphics_opengl SYSTEM PUBLIC ${VERGENCE_GLX_HEADERS} ${VERGENCE_EGL_HEADERS})
