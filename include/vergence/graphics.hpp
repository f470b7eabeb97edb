#pragma once

#include <cstdint>
#include <memory>

#include <vergence/pixels.hpp>

namespace vergence {

namespace detail {
class GraphicsDevice;
class GpuImage;
}  // namespace detail

/// The program's GPU, as a session takes it. Each graphics API's header, such as `<vergence/vulkan.hpp>`, makes one.
using Graphics = std::shared_ptr<detail::GraphicsDevice>;

/// One of the program's own images, made known to Vergence by its API's `wrap`.
using Texture = std::shared_ptr<detail::GpuImage>;

/// An image to draw into, in the graphics API's own terms. Its API's `native` gives the fields their real types.
struct Image {
    std::uint64_t handle = 0;
    std::uint64_t view = 0;   ///< Covers all its layers.
    std::int64_t format = 0;  ///< The view's.
    std::uint32_t layers = 1;
    std::uint32_t samples = 1;

    explicit operator bool() const { return handle != 0; }
};

/// Where one eye's picture goes. An image that the options do not call for is empty.
struct RenderTarget {
    Extent size;
    std::uint32_t layer = 0;  ///< This eye's layer. In an array target both eyes name the same images.
    Image color;              ///< What the runtime shows. With MSAA, a Vulkan program resolves into it.
    Image depth;              ///< With MSAA it is there only if depth is submitted; then resolve into it too.
    Image msaa_color;
    Image msaa_depth;

    /// The part to draw into, from the graphics API's own (0, 0). It is `size` unless the resolution adapts.
    Extent viewport;

    /// OpenGL only: this eye's colour and depth, ready to bind. With MSAA it has the multisampled images, and Vergence
    /// resolves them.
    std::uint32_t framebuffer = 0;
};

}  // namespace vergence
