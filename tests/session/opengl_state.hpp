#pragma once

#include <array>
#include <map>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "session/opengl_context.hpp"

namespace test {

/// State in which nothing can be drawn, uploaded or read aright. Its objects last as long as the context.
class HostileState {
public:
    HostileState();

    /// Sets it from a tame state, and notes how all then stands. An OpenGL error fails the test.
    void apply();

    /// Back to a state that one can draw in. Each setting differs from the hostile one.
    void tame() const;

    /// Whether all is as `apply` left it, with no error raised.
    testing::AssertionResult is_intact() const;

private:
    using Values = std::map<std::pair<GLenum, GLuint>, std::array<GLfloat, 4>>;

    void set(bool hostile) const;
    void bind(bool hostile) const;
    Values read() const;

    static constexpr int no_version = 99;

    bool is_es_ = is_gles();
    bool has_fixed_pipeline_ = false;
    bool has_indexed_blending_ = gl_has(32, "GL_OES_draw_buffers_indexed");
    bool has_viewports_ = gl_has(no_version, "GL_OES_viewport_array");
    bool has_clip_control_ = gl_has(no_version, "GL_EXT_clip_control");
    bool has_srgb_switch_ = gl_has(no_version, "GL_EXT_sRGB_write_control");
    std::vector<GLenum> pixel_store_;
    std::vector<GLenum> capabilities_;
    GLuint buffer_ = 0;
    GLuint renderbuffer_ = 0;
    GLuint sampler_ = 0;
    GLuint vertex_array_ = 0;
    GLuint program_ = 0;
    std::array<GLuint, 2> framebuffers_{};
    std::vector<GLuint> textures_;  ///< One of each kind.
    Values values_;
};

}  // namespace test
