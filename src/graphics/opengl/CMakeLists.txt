# Only OpenGL's headers are needed. Its functions are found at run time, in whatever the program has loaded.
find_path(VERGENCE_GL_HEADERS GL/glext.h REQUIRED)
if(NOT WIN32)
    find_path(VERGENCE_GLX_HEADERS GL/glx.h REQUIRED)
    find_path(VERGENCE_EGL_HEADERS EGL/egl.h REQUIRED)
endif()

vergence_module(graphics_opengl IN vergence
    USES graphics platform
    HEADERS opengl.hpp
    SOURCES functions.cpp gl_graphics.cpp gl_image.cpp kept_program.cpp mesh_painter.cpp opengl.cpp state.cpp)
target_include_directories(vergence.graphics_opengl SYSTEM PUBLIC
                           ${VERGENCE_GL_HEADERS} ${VERGENCE_GLX_HEADERS} ${VERGENCE_EGL_HEADERS})
target_compile_definitions(vergence.graphics_opengl INTERFACE VERGENCE_WITH_OPENGL)

# The seam's clip space is Vulkan's, so y is turned over and depth stretched.
include(${PROJECT_SOURCE_DIR}/cmake/TranslateShader.cmake)
function(translate_mesh_shaders prefix)
    set(glsl OPTIONS ${ARGN} --no-420pack-extension --flatten-ubo --flip-vert-y --fixup-clipspace)
    vergence_translate_shader(vergence.graphics_opengl ../mesh.vert ${prefix}mesh.vert ${glsl})
    vergence_translate_shader(vergence.graphics_opengl ../mesh.frag ${prefix}mesh.frag ${glsl})
    vergence_translate_shader(vergence.graphics_opengl ../mesh.frag ${prefix}mesh_layered.frag DEFINE LAYERED ${glsl})
endfunction()
translate_mesh_shaders("" --version 330)
translate_mesh_shaders(es_ --es --version 300)
