# The program's OpenGL context. The windows, which only vergence::window links, are in desktop/.
if(VERGENCE_OPENGL OR VERGENCE_BUILD_WINDOW)
    target_sources(vergence.platform PRIVATE opengl_context_${system}.cpp)
endif()
