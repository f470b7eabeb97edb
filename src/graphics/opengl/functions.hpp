#pragma once

#include <array>
#include <string_view>

#include "platform/opengl_context.hpp"
#include "platform/opengl_headers.hpp"

namespace vergence::detail::opengl {

// clang-format off
#define VERGENCE_GL_FUNCTIONS(X) \
    X(ActiveShaderProgram) X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindSampler) \
    X(BindTexture) X(BindVertexArray) X(BlendEquation) X(BlendEquationSeparate) X(BlendEquationSeparatei) \
    X(BlendFunc) X(BlendFuncSeparate) X(BlendFuncSeparatei) X(BlitFramebuffer) X(BufferData) X(BufferSubData) \
    X(CheckFramebufferStatus) X(ClearBufferfv) X(ClearColor) X(ClientWaitSync) X(ClipControl) X(ColorMaski) \
    X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) \
    X(DeleteProgramPipelines) X(DeleteSamplers) X(DeleteShader) X(DeleteSync) X(DeleteTextures) \
    X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable) X(Disablei) X(DrawArrays) X(Enable) X(Enablei) \
    X(EnableVertexAttribArray) X(FenceSync) X(Flush) X(FramebufferTexture) X(FramebufferTextureLayer) X(GenBuffers) \
    X(GenFramebuffers) X(GenProgramPipelines) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GetError) \
    X(GetFloati_v) X(GetFloatv) X(GetIntegeri_v) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) \
    X(GetProgramPipelineiv) X(GetProgramStageiv) X(GetSamplerParameterfv) X(GetString) X(GetStringi) \
    X(GetTexLevelParameteriv) X(GetTexParameteriv) X(GetUniformLocation) \
    X(GetUniformSubroutineuiv) X(IsBuffer) X(IsEnabled) X(IsEnabledi) X(IsFramebuffer) X(IsProgram) X(IsSampler) \
    X(IsTexture) X(LinkProgram) X(MapBufferRange) X(PixelStorei) X(PixelTransferf) X(PolygonMode) X(ReadPixels) \
    X(SamplerParameterf) X(SamplerParameteri) X(Scissor) X(ScissorIndexedv) X(ShaderSource) X(TexImage2D) \
    X(TexImage2DMultisample) X(TexImage3D) X(TexImage3DMultisample) X(TexParameteri) X(TexStorage2D) \
    X(TexStorage2DMultisample) X(TexStorage3D) X(TexStorage3DMultisample) X(TexSubImage2D) X(TextureView) \
    X(Uniform4fv) X(UniformSubroutinesuiv) X(UnmapBuffer) X(UseProgram) X(VertexAttribPointer) X(Viewport) \
    X(ViewportIndexedfv)
// clang-format on

/// Major and minor.
using Version = std::array<int, 2>;

/// OpenGL, as one context has it. Functions from past 3.3 may be called only if `has` says so.
struct Functions {
    Context context;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a member.
#define VERGENCE_GL_LOAD(name) \
    decltype(&gl##name) name = reinterpret_cast<decltype(&gl##name)>(context.function("gl" #name));
    VERGENCE_GL_FUNCTIONS(VERGENCE_GL_LOAD)
#undef VERGENCE_GL_LOAD
    // NOLINTEND(bugprone-macro-parentheses)

    GLint integer(GLenum name) const;
    std::string_view text(GLenum name) const;

    /// Zeros for OpenGL ES.
    Version version() const;

    /// Whether it has a feature that came with `since`, and before that as `extension`.
    bool has(Version since, std::string_view extension) const;
};

}  // namespace vergence::detail::opengl
