#include "graphics/graphics_device.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

namespace vergence::detail {

std::uint32_t GraphicsDevice::supported_samples(std::uint32_t wanted) const {
    return std::bit_floor(traits_.sample_counts & (2 * wanted - 1));
}

Rect GraphicsDevice::other_origin(Rect part, Extent whole) const {
    if (traits_.bottom_row_first) part.y = whole.height - part.y - part.size.height;
    return part;
}

Result<> GraphicsDevice::finish() {
    return add_fence().and_then([this](Fence fence) { return has_passed(fence, true); }).map([](bool) {});
}

Result<> GraphicsDevice::check_size(const ImageSpec& spec) const {
    const auto [width, height] = spec.size;
    const std::uint32_t longest = std::min(traits_.longest_side, max_image_side);
    if (std::min(width, height) != 0 && std::max(width, height) <= longest) return {};
    return fail(ErrorCode::invalid_argument,
                fmt::format("an image of {}x{} is out of this GPU's range (1 to {} a side)", width, height, longest));
}

}  // namespace vergence::detail
