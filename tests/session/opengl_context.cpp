#include "session/opengl_context.hpp"

#include <array>
#include <stdexcept>

namespace test {

void require_gl(bool worked) {
    if (!worked) throw std::runtime_error("the test could not set up its OpenGL context");
}

bool is_gles() {
    return std::string_view(reinterpret_cast<const char*>(glGetString(GL_VERSION))).starts_with("OpenGL ES");
}

bool gl_has(int es_version, std::string_view es_extension) {
    if (!is_gles()) return true;
    GLint minor = 0;
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    const std::string_view extensions = reinterpret_cast<const char*>(glGetString(GL_EXTENSIONS));
    return 30 + minor >= es_version ||
           (!es_extension.empty() && extensions.find(es_extension) != std::string_view::npos);
}

GLuint link_program(const char* vertex_code, const char* fragment_code) {
    const char* const version = is_gles() ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n";
    const GLuint program = glCreateProgram();
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const GLuint shader = glCreateShader(stage);
        const std::array parts{version, stage == GL_VERTEX_SHADER ? vertex_code : fragment_code};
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
