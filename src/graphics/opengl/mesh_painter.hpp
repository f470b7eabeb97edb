#pragma once

#include <array>
#include <optional>
#include <span>

#include "graphics/graphics_device.hpp"
#include "graphics/opengl/gl_image.hpp"
#include "graphics/opengl/kept_program.hpp"

namespace vergence::detail::opengl {

/// Turns `Draw`s into OpenGL calls. Its objects are made when it first draws.
class MeshPainter {
public:
    explicit MeshPainter(const Functions& gl) : gl_(gl) {}

    /// Into the framebuffer that is bound, from a neutral state.
    Result<> draw(const Pass& pass, std::span<const Draw> draws);

    /// Not left to a destructor, as the context may be gone by then.
    void destroy();

private:
    struct Program {
        GLuint name = 0;
        GLint constants = 0;
    };

    Result<> prepare();
    Result<Program> link(bool for_arrays) const;
    void set_up(const Draw& draw, const GlImage& target) const;
    void draw_each(const GlImage& target, std::span<const Draw> draws) const;

    const Functions& gl_;
    std::array<Program, 2> programs_{};  ///< For plain textures, and for arrays.
    GLuint vertex_array_ = 0;
    GLuint vertices_ = 0;
    GLuint sampler_ = 0;
    std::optional<KeptProgram> kept_;
};

}  // namespace vergence::detail::opengl
