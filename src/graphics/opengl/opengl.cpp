#include <algorithm>

#include <fmt/core.h>

#include <vergence/opengl.hpp>

#include "base/try.hpp"
#include "graphics/opengl/gl_graphics.hpp"
#include "platform/process_exit.hpp"

namespace vergence {

using namespace detail;

Graphics current_opengl_context(ClipSpace clip_space, OpenGlState state) {
    return make_shared_until_exit<detail::opengl::GlGraphics>(detail::opengl::Context::current(), clip_space,
                                                              state == OpenGlState::kept);
}

namespace opengl {

using namespace detail::opengl;

namespace {

Result<GlGraphics*> ready_device(const Graphics& graphics) {
    if (!graphics || graphics->traits().api != GraphicsApi::opengl)
        return fail(ErrorCode::invalid_argument, "an OpenGL image needs OpenGL graphics");
    auto* const device = static_cast<GlGraphics*>(graphics.get());
    return device->ready().map([device] { return device; });
}

std::optional<PixelFormat> format_of(GLint internal) {
    switch (internal) {
    case GL_SRGB8_ALPHA8:
    case GL_SRGB_ALPHA:
    case GL_SRGB8:
    case GL_SRGB: return PixelFormat::rgba8_srgb;
    case GL_RGBA8:
    case GL_RGBA:
    case GL_RGB8:
    case GL_RGB: return PixelFormat::rgba8_plain;
    case GL_RGBA16F: return PixelFormat::rgba16_float;
    default: return std::nullopt;
    }
}

/// False for a texture of another kind. It leaves no error behind.
bool bind_if_2d(const Functions& gl, GLuint texture) {
    if (gl.IsTexture(texture) == GL_FALSE) return false;
    gl.BindTexture(GL_TEXTURE_2D, texture);
    const bool is_bound = static_cast<GLuint>(gl.integer(GL_TEXTURE_BINDING_2D)) == texture;
    if (!is_bound) gl.GetError();
    return is_bound;
}

struct Level {
    Extent size;
    GLint internal_format = 0;
};

/// Of the `GL_TEXTURE_2D` that is bound.
Level ask_level(const Functions& gl) {
    const auto ask = [&](GLenum name) {
        GLint value = 0;
        gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, name, &value);
        return value;
    };
    const glm::uvec2 size(ask(GL_TEXTURE_WIDTH), ask(GL_TEXTURE_HEIGHT));
    return {{size.x, size.y}, ask(GL_TEXTURE_INTERNAL_FORMAT)};
}

/// OpenGL ES 3.0 tells of a texture only as part of a framebuffer, and never of its size.
Level ask_through_framebuffer(const Functions& gl, const ProgramTexture& texture) {
    GLuint framebuffer = 0;
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name, 0);
    const auto ask = [&](GLenum name) { return attachment_value(gl, GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name); };
    const GLint bits = ask(GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE);
    const GLint type = ask(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    Level level{texture.size};
    if (bits == 16 && type == GL_FLOAT) level.internal_format = GL_RGBA16F;
    if (bits == 8 && type == GL_UNSIGNED_NORMALIZED)
        level.internal_format = ask(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    gl.DeleteFramebuffers(1, &framebuffer);
    return level;
}

Result<ImageSpec> describe(const Functions& gl, const ProgramTexture& texture) {
    const bool can_ask = gl.has(Feature::level_queries);
    if (!can_ask && std::min(texture.size.width, texture.size.height) == 0)
        return fail(ErrorCode::invalid_argument,
                    "OpenGL ES 3.0 cannot tell a texture's size; set ProgramTexture::size");
    Level level;
    if (bind_if_2d(gl, texture.name)) level = can_ask ? ask_level(gl) : ask_through_framebuffer(gl, texture);
    if (std::min(level.size.width, level.size.height) == 0)
        return fail(ErrorCode::invalid_argument, fmt::format("{} is not a GL_TEXTURE_2D with storage", texture.name));
    const auto format = format_of(level.internal_format);
    if (!format)
        return fail(ErrorCode::invalid_argument, "the texture must be RGBA8, RGB8, their sRGB kinds, or RGBA16F");
    return ImageSpec{level.size, *format};
}

}  // namespace

NativeImage native(const Image& image) {
    const bool is_texture = image.view == image.handle;
    return {static_cast<GLuint>(image.view), is_texture ? texture_target(image.layers, image.samples) : GL_RENDERBUFFER,
            static_cast<GLenum>(image.format)};
}

Result<Texture> wrap(const Graphics& graphics, const ProgramTexture& texture) {
    return ready_device(graphics).and_then([&](GlGraphics* device) {
        const SavedState saved = device->save_state();
        return describe(device->gl(), texture).map([&](const ImageSpec& spec) {
            return device->borrow(GlImage::Kind::texture, texture.name, spec);
        });
    });
}

Result<Texture> wrap(const Graphics& graphics, const ProgramFramebuffer& framebuffer) {
    const auto [width, height] = framebuffer.size;
    if (std::min(width, height) == 0 || std::max(width, height) > max_image_side) {
        return fail(ErrorCode::invalid_argument, fmt::format("a framebuffer of {}x{} is out of range (1 to {} a side)",
                                                             width, height, max_image_side));
    }
    return ready_device(graphics).map([&](GlGraphics* device) {
        return device->borrow(GlImage::Kind::program_framebuffer, framebuffer.name,
                              {framebuffer.size, PixelFormat::rgba8_plain});
    });
}

}  // namespace opengl
}  // namespace vergence
