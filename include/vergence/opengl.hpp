#pragma once

#include <cstdint>

#include <vergence/error.hpp>
#include <vergence/frustum.hpp>
#include <vergence/graphics.hpp>

/// The OpenGL binding, for OpenGL 3.3 or later through GLX, EGL or WGL, and OpenGL ES 3.0 or later through EGL. It
/// includes no OpenGL header and links no OpenGL library, so it goes with any loader.
///
/// Draw each view into `RenderTarget::framebuffer` as you would into a window: (0, 0) is the bottom left, and
/// `GL_FRAMEBUFFER_SRGB` is on if your shaders write linear colour, as it always is in plain OpenGL ES. Every call
/// leaves the current context and its state as they were.
namespace vergence {

enum class OpenGlState {
    kept,     ///< Each call reads your state, and puts it back.
    changed,  ///< Any of it may be changed, so set all that you need after each call. No state is read.
};

/// For `SessionOptions::graphics`: the context that is current on this thread. It must be current whenever the session
/// or a frame is used, though not to close it. If there is none, or it is too old, `Session::open` says so.
///
/// After `glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE)`, ask for projections in `ClipSpace::direct3d`.
Graphics current_opengl_context(ClipSpace clip_space = ClipSpace::opengl, OpenGlState state = OpenGlState::kept);

namespace opengl {

/// Before OpenGL ES 3.2, a multisampled image is only to be had through `RenderTarget::framebuffer`. Its `texture` is
/// then 0, and its `target` is `GL_RENDERBUFFER`.
struct NativeImage {
    std::uint32_t texture;
    std::uint32_t target;  ///< `GL_TEXTURE_2D`, or its array or multisample kind.
    std::uint32_t internal_format;
};

NativeImage native(const Image& image);

/// One of the program's own `GL_TEXTURE_2D`s, with its bottom row first. `GL_RGBA8`, `GL_RGB8` and their sRGB kinds all
/// hold sRGB-encoded colour; `GL_RGBA16F` holds linear colour.
struct ProgramTexture {
    std::uint32_t name = 0;
    Extent size{};  ///< Only OpenGL ES 3.0 needs it, since that cannot be asked.
};

/// One of the program's own framebuffers, 0 being its window. It holds sRGB-encoded colour. It can be mirrored
/// into, and its read buffer can be shown or copied.
struct ProgramFramebuffer {
    std::uint32_t name = 0;
    Extent size;  ///< Of the part to fill, from the bottom left.
};

/// Destroy the result before the texture, and wrap a texture again if it is resized. One of another kind, such as a
/// cube map, is refused.
[[nodiscard]] Result<Texture> wrap(const Graphics& graphics, const ProgramTexture& texture);
[[nodiscard]] Result<Texture> wrap(const Graphics& graphics, const ProgramFramebuffer& framebuffer);

}  // namespace opengl
}  // namespace vergence
