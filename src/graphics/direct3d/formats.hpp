#pragma once

#include <cstdint>
#include <functional>

#include <dxgiformat.h>

#include "graphics/graphics_device.hpp"

namespace vergence::detail::direct3d {

struct Formats {
    DXGI_FORMAT typed;     ///< For a swapchain, a render-target view or a depth-stencil view.
    DXGI_FORMAT typeless;  ///< For a texture that can have any of these views. OpenXR's textures are such.
    DXGI_FORMAT sampled;   ///< For a shader-resource view.
};

Formats formats_of(PixelFormat format);

/// The format of the views that are drawn into, which follows `ImageSpec::plain_view`.
PixelFormat drawn_format(const ImageSpec& spec);

/// For one of the program's own colour textures. A typeless one is taken for sRGB, or for floats if it has 16 bits.
Result<PixelFormat> color_format_of(DXGI_FORMAT format);

/// For `GraphicsTraits::sample_counts`. `is_supported(format, count)` asks the device.
std::uint32_t sample_counts(const std::function<bool(DXGI_FORMAT, std::uint32_t)>& is_supported);

}  // namespace vergence::detail::direct3d
