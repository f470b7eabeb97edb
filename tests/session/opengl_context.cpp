#include "session/opengl_context.hpp"

#include <array>
#include <stdexcept>

namespace test {

void require_gl(bool worked) {
    if (!worked) throw std::runtime_error("the test could not set up its OpenGL context");
}

GLuint link_program(const char* vertex_code, const char* fragment_code) {
    const GLuint program = glCreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const GLuint shader = glCreateShader(stage);
        const std::array parts{"#version 330 core\n", stage == GL_VERTEX_SHADER ? vertex_code : fragment_code};
        glShaderSource(shader, 2, parts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    require_gl(linked == GL_TRUE);
    return program;
}

}  // namespace test
