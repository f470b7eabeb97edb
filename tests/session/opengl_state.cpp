#include "session/opengl_state.hpp"

#include <algorithm>

namespace test {
namespace {

constexpr std::array<GLenum, 4> texture_targets{GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_MULTISAMPLE,
                                                GL_TEXTURE_2D_MULTISAMPLE_ARRAY};
constexpr std::array<GLenum, 4> texture_bindings{GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY,
                                                 GL_TEXTURE_BINDING_2D_MULTISAMPLE,
                                                 GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY};

}  // namespace

// Mesa takes desktop OpenGL's name for the function of an OpenGL ES extension too.
HostileState::HostileState()
    : pixel_store_{GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,   GL_PACK_SKIP_PIXELS,
                   GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS},
      capabilities_{GL_SCISSOR_TEST,
                    GL_BLEND,
                    GL_DEPTH_TEST,
                    GL_STENCIL_TEST,
                    GL_CULL_FACE,
                    GL_RASTERIZER_DISCARD,
                    GL_SAMPLE_ALPHA_TO_COVERAGE,
                    GL_SAMPLE_COVERAGE,
                    GL_DITHER},
      program_(link_program("void main() { gl_Position = vec4(0.0); }", "void main() {}")),
      textures_(2 + static_cast<int>(gl_has(31)) + static_cast<int>(gl_has(32))) {
    if (!is_es_) {
        capabilities_.insert(capabilities_.end(), {GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART});
        pixel_store_.insert(pixel_store_.end(), {GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES});
        glLogicOp(GL_INVERT);
        GLint profile = 0;
        glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
        has_fixed_pipeline_ = (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
    }
    if (gl_has(no_version, "GL_EXT_depth_clamp")) capabilities_.push_back(GL_DEPTH_CLAMP);
    if (gl_has(no_version, "GL_EXT_clip_cull_distance"))
        capabilities_.insert(capabilities_.end(), {GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7});
    if (gl_has(31)) {
        capabilities_.push_back(GL_SAMPLE_MASK);
        glSampleMaski(0, 0);
    }
    if (has_fixed_pipeline_) {
        capabilities_.insert(capabilities_.end(), {GL_ALPHA_TEST, GL_POLYGON_STIPPLE});
        glAlphaFunc(GL_NEVER, 0.0F);
    }
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    glCullFace(GL_FRONT_AND_BACK);
    glSampleCoverage(0.0F, GL_FALSE);

    glGenBuffers(1, &buffer_);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
    glBufferData(GL_COPY_WRITE_BUFFER, 4, nullptr, GL_STATIC_DRAW);
    glGenSamplers(1, &sampler_);
    glSamplerParameteri(sampler_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(sampler_, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    glGenVertexArrays(1, &vertex_array_);
    glGenRenderbuffers(1, &renderbuffer_);
    glGenFramebuffers(2, framebuffers_.data());
    glGenTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
}

void HostileState::bind(bool hostile) const {
    const auto either = [hostile](GLuint name) { return hostile ? name : 0; };
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
        glBindBuffer(target, either(buffer_));
    glActiveTexture(GL_TEXTURE0);
    for (std::size_t i = 0; i < textures_.size(); ++i) glBindTexture(texture_targets[i], either(textures_[i]));
    glBindSampler(0, either(sampler_));
    glActiveTexture(hostile ? GL_TEXTURE3 : GL_TEXTURE5);
    glBindVertexArray(either(vertex_array_));
    glBindRenderbuffer(GL_RENDERBUFFER, either(renderbuffer_));
    glUseProgram(either(program_));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, either(framebuffers_[0]));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, either(framebuffers_[1]));
}

void HostileState::set(bool hostile) const {
    bind(hostile);
    for (const GLenum capability : capabilities_) (hostile ? glEnable : glDisable)(capability);
    for (const GLenum name : pixel_store_) glPixelStorei(name, hostile ? 3 : 0);
    for (const GLenum name : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT}) glPixelStorei(name, hostile ? 8 : 1);
    if (has_srgb_switch_) (hostile != is_es_ ? glEnable : glDisable)(GL_FRAMEBUFFER_SRGB);  // Tame is how it starts.
    if (!is_es_) glPolygonMode(GL_FRONT_AND_BACK, hostile ? GL_POINT : GL_FILL);
    if (has_clip_control_)
        glClipControl(hostile ? GL_UPPER_LEFT : GL_LOWER_LEFT, hostile ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glColorMask(!hostile, GL_TRUE, !hostile, !hostile);
    glDepthMask(!hostile);
    glClearColor(hostile ? 0.25F : 0.0F, 0, 0, 0);
    glBlendFunc(hostile ? GL_DST_COLOR : GL_ONE, GL_ZERO);
    glBlendEquation(hostile ? GL_MIN : GL_FUNC_ADD);
    glViewport(1, 2, 3, hostile ? 4 : 5);
    glScissor(2, 1, 1, hostile ? 1 : 2);
    if (has_fixed_pipeline_) {
        glPixelTransferf(GL_RED_SCALE, hostile ? 0.5F : 1.0F);
        glPixelTransferf(GL_BLUE_BIAS, hostile ? 0.5F : 0.0F);
    }
    if (!hostile) return;

    // The second draw buffer and viewport have ways of their own.
    if (has_indexed_blending_) {
        glDisablei(GL_BLEND, 1);
        glColorMaski(1, GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
        glBlendFunci(1, GL_SRC_COLOR, GL_DST_ALPHA);
        glBlendEquationi(1, GL_MAX);
    }
    if (!has_viewports_) return;
    glDisablei(GL_SCISSOR_TEST, 1);
    glViewportIndexedf(1, 0.5F, 6, 7, 8);
    glScissorIndexed(1, 9, 8, 7, 6);
}

HostileState::Values HostileState::read() const {
    Values values;
    const auto note = [&](const auto& names) {
        for (const GLenum name : names) glGetFloatv(name, values[{name, 0}].data());
    };
    using Names = std::initializer_list<GLenum>;
    for (const GLenum name : capabilities_) values[{name, 0}][0] = glIsEnabled(name);
    note(pixel_store_);
    note(Names{GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_ARRAY_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER_BINDING,
               GL_PIXEL_UNPACK_BUFFER_BINDING, GL_VERTEX_ARRAY_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING,
               GL_CURRENT_PROGRAM, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_RENDERBUFFER_BINDING,
               GL_ACTIVE_TEXTURE, GL_DEPTH_WRITEMASK, GL_DEPTH_FUNC, GL_DEPTH_CLEAR_VALUE, GL_COLOR_CLEAR_VALUE,
               GL_CULL_FACE_MODE, GL_FRONT_FACE});
    if (!is_es_) note(Names{GL_POLYGON_MODE, GL_MULTISAMPLE});
    if (has_clip_control_) note(Names{GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE});
    if (has_srgb_switch_) values[{GL_FRAMEBUFFER_SRGB, 0}][0] = glIsEnabled(GL_FRAMEBUFFER_SRGB);
    if (has_fixed_pipeline_) note(Names{GL_RED_SCALE, GL_BLUE_BIAS});

    const auto note_each = [&](GLuint index, Names names) {
        for (const GLenum name : names) {
            std::array<GLint, 4> value{};
            glGetIntegeri_v(name, index, value.data());
            std::ranges::copy(value, values[{name, index}].begin());
        }
    };
    const Names blending{GL_COLOR_WRITEMASK, GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,       GL_BLEND_SRC_ALPHA,
                         GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    note(blending);
    note(Names{GL_VIEWPORT, GL_SCISSOR_BOX});
    for (const GLuint index : {1, 7}) {
        if (has_indexed_blending_) {
            note_each(index, blending);
            values[{GL_BLEND, index}][0] = glIsEnabledi(GL_BLEND, index);
        }
        if (!has_viewports_) continue;
        note_each(index, {GL_SCISSOR_BOX});
        glGetFloati_v(GL_VIEWPORT, index, values[{GL_VIEWPORT, index}].data());
        values[{GL_SCISSOR_TEST, index}][0] = glIsEnabledi(GL_SCISSOR_TEST, index);
    }
    for (const GLuint unit : {0, 1, 3}) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetFloatv(GL_SAMPLER_BINDING, values[{GL_SAMPLER_BINDING, unit}].data());
        for (const GLenum name : std::span(texture_bindings).first(textures_.size()))
            glGetFloatv(name, values[{name, unit}].data());
    }
    glActiveTexture(static_cast<GLenum>(values[{GL_ACTIVE_TEXTURE, 0}][0]));
    return values;
}

void HostileState::apply() {
    if (has_fixed_pipeline_) glPolygonStipple(std::array<GLubyte, 128>{}.data());
    set(true);
    values_ = read();
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

void HostileState::tame() const { set(false); }

testing::AssertionResult HostileState::is_intact() const {
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        return testing::AssertionFailure() << "OpenGL error " << error;
    for (const auto& [key, value] : read()) {
        if (value != values_.at(key))
            return testing::AssertionFailure() << "OpenGL state " << key.first << " changed, at index " << key.second;
    }
    return testing::AssertionSuccess();
}

}  // namespace test
