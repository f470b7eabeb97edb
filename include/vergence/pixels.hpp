#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <vergence/error.hpp>

namespace vergence {

struct Extent {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    bool operator==(const Extent&) const = default;
};

/// The longest side of any picture or render target, in pixels.
inline constexpr std::uint32_t max_image_side = 16384;

/// Whole pixels, from the top left.
struct Rect {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    Extent size;

    bool operator==(const Rect&) const = default;
};

/// A picture in memory: 8-bit sRGB red, green, blue and alpha, top row first, no padding.
struct Pixels {
    Extent size;
    std::vector<std::uint8_t> rgba;
};

/// The order of a pixel's bytes.
enum class PixelLayout { grey, rgb, bgr, rgba, bgra };

/// A picture in somebody else's memory, such as a camera's buffer: 8-bit sRGB.
struct PixelView {
    const std::uint8_t* data = nullptr;  ///< The top row's first byte.
    Extent size{};
    PixelLayout layout = PixelLayout::rgba;
    /// Bytes from one row to the one below it. 0 means no padding. It is negative if the bottom row is stored first.
    std::ptrdiff_t stride = 0;
};

/// A copy of it. This is in the target `vergence::vergence`.
[[nodiscard]] Result<Pixels> to_pixels(const PixelView& view);

}  // namespace vergence
