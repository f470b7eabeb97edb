#pragma once

#include <array>
#include <bitset>
#include <span>
#include <string_view>

#include "platform/opengl_context.hpp"
#include "platform/opengl_headers.hpp"

namespace vergence::detail::opengl {

// clang-format off
#define VERGENCE_GL_FUNCTIONS(X) \
    X(ActiveShaderProgram) X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) \
    X(BindSampler) X(BindTexture) X(BindVertexArray) X(BlendEquation) X(BlendEquationSeparate) \
    X(BlendEquationSeparatei) X(BlendFunc) X(BlendFuncSeparate) X(BlendFuncSeparatei) X(BlitFramebuffer) X(BufferData) \
    X(BufferSubData) X(CheckFramebufferStatus) X(ClearBufferfv) X(ClearColor) X(ClientWaitSync) X(ClipControl) \
    X(ColorMask) X(ColorMaski) X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteBuffers) \
    X(DeleteFramebuffers) X(DeleteProgram) X(DeleteProgramPipelines) X(DeleteRenderbuffers) X(DeleteSamplers) \
    X(DeleteShader) X(DeleteSync) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable) \
    X(Disablei) X(DrawArrays) X(Enable) X(Enablei) X(EnableVertexAttribArray) X(FenceSync) X(Flush) \
    X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(FramebufferTextureLayer) X(GenBuffers) X(GenFramebuffers) \
    X(GenProgramPipelines) X(GenRenderbuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GetError) \
    X(GetFloati_v) X(GetFloatv) X(GetFramebufferAttachmentParameteriv) X(GetIntegeri_v) X(GetIntegerv) \
    X(GetProgramInfoLog) X(GetProgramiv) X(GetProgramPipelineiv) X(GetProgramStageiv) X(GetRenderbufferParameteriv) \
    X(GetSamplerParameterfv) X(GetString) X(GetStringi) X(GetTexLevelParameteriv) X(GetTexParameteriv) \
    X(GetUniformLocation) X(GetUniformSubroutineuiv) X(IsBuffer) X(IsEnabled) X(IsEnabledi) X(IsFramebuffer) \
    X(IsProgram) X(IsRenderbuffer) X(IsSampler) X(IsTexture) X(LinkProgram) X(MapBufferRange) X(PixelStorei) \
    X(PixelTransferf) X(PolygonMode) X(ReadPixels) X(RenderbufferStorageMultisample) X(SamplerParameterf) \
    X(SamplerParameteri) X(Scissor) X(ScissorIndexedv) X(ShaderSource) X(TexImage2D) X(TexImage2DMultisample) \
    X(TexImage3D) X(TexImage3DMultisample) X(TexParameteri) X(TexStorage2D) X(TexStorage2DMultisample) X(TexStorage3D) \
    X(TexStorage3DMultisample) X(TexSubImage2D) X(TextureView) X(Uniform4fv) X(UniformSubroutinesuiv) X(UnmapBuffer) \
    X(UseProgram) X(VertexAttribPointer) X(Viewport) X(ViewportIndexedfv)
// clang-format on

/// Major and minor.
using Version = std::array<int, 2>;

/// What some contexts have, of those from OpenGL 3.3 and OpenGL ES 3.0 on.
enum class Feature {
    alpha_to_one,
    clip_control,
    clip_distances,
    depth_clamp,
    indexed_blend_functions,
    indexed_blending,  ///< Turning it on, and the colour mask.
    level_queries,
    multisample_arrays,
    multisample_storage,
    multisample_textures,
    pipelines,
    polygon_mode,
    srgb_switch,  ///< `GL_FRAMEBUFFER_SRGB`.
    subroutines,
    texture_views,
    viewport_arrays,
};

/// OpenGL or OpenGL ES, as one context has it. The functions of a `Feature` may be called only if `has` says so.
class Functions {
public:
    /// `current` may be none at all, or too old.
    explicit Functions(const Context& current);

    Context context;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a member.
#define VERGENCE_GL_LOAD(name) \
    decltype(&gl##name) name = reinterpret_cast<decltype(&gl##name)>(context.function("gl" #name));
    VERGENCE_GL_FUNCTIONS(VERGENCE_GL_LOAD)
#undef VERGENCE_GL_LOAD
    // NOLINTEND(bugprone-macro-parentheses)

    GLint integer(GLenum name) const;
    std::string_view text(GLenum name) const;

    bool is_es() const { return is_es_; }
    Version version() const { return version_; }
    bool is_new_enough() const { return version_ >= (is_es_ ? Version{3, 0} : Version{3, 3}); }
    bool has(Feature feature) const { return features_[static_cast<std::size_t>(feature)]; }

private:
    void find_features();

    /// Takes the functions of these names from an extension, such as `glEnableiOES` for `Enablei`.
    void load_from_extension(std::span<const std::string_view> names, std::string_view vendor);

    bool is_es_ = false;
    Version version_{};
    std::bitset<32> features_;
};

}  // namespace vergence::detail::opengl
