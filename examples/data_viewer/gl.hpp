#pragma once

// OpenGL 3.3, as far as this program uses it. Windows links only 1.1, so the rest is looked up. A larger program would
// use a loader such as GLAD.

#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

// clang-format off
#define EACH_FUNCTION(X) \
    X(ATTACHSHADER, AttachShader) X(BINDBUFFER, BindBuffer) X(BINDFRAMEBUFFER, BindFramebuffer) \
    X(BINDVERTEXARRAY, BindVertexArray) X(BUFFERDATA, BufferData) X(COMPILESHADER, CompileShader) \
    X(CREATEPROGRAM, CreateProgram) X(CREATESHADER, CreateShader) X(DELETESHADER, DeleteShader) \
    X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray) X(GENBUFFERS, GenBuffers) X(GENVERTEXARRAYS, GenVertexArrays) \
    X(GETUNIFORMLOCATION, GetUniformLocation) X(LINKPROGRAM, LinkProgram) X(SHADERSOURCE, ShaderSource) \
    X(UNIFORM1F, Uniform1f) X(UNIFORM3FV, Uniform3fv) X(UNIFORMMATRIX4FV, UniformMatrix4fv) X(USEPROGRAM, UseProgram) \
    X(VERTEXATTRIBIPOINTER, VertexAttribIPointer) X(VERTEXATTRIBPOINTER, VertexAttribPointer)
// clang-format on

#define DECLARE_FUNCTION(type, name) inline PFNGL##type##PROC gl##name = nullptr;
#define LOAD_FUNCTION(type, name) gl##name = reinterpret_cast<PFNGL##type##PROC>(glfwGetProcAddress("gl" #name));

// In a namespace, so as not to take the place of the functions that Linux's libGL has.
inline namespace gl {

EACH_FUNCTION(DECLARE_FUNCTION)

/// The context must be current.
inline void load_opengl() { EACH_FUNCTION(LOAD_FUNCTION) }

}  // namespace gl
