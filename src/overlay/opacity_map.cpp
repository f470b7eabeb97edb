#include "overlay/opacity_map.hpp"

#include <glm/common.hpp>

namespace vergence::detail {

OpacityMap::OpacityMap(const Pixels& pixels) {
    const auto [width, height] = pixels.size;
    for (std::size_t cell = 0; cell < opaque_.size(); ++cell) {
        // Two pixels of each cell, so that a line of text does not pass for a wall.
        const auto is_opaque = [&](std::size_t quarter) {
            const std::size_t x = (4 * (cell % side) + quarter) * width / (4 * side);
            const std::size_t y = (4 * (cell / side) + quarter) * height / (4 * side);
            return pixels.rgba[4 * (y * width + x) + 3] >= 200;
        };
        opaque_[cell] = is_opaque(1) && is_opaque(3);
    }
}

bool OpacityMap::is_opaque_at(glm::vec2 uv) const {
    const glm::uvec2 cell(glm::clamp(uv * float{side}, 0.0F, float{side - 1}));
    return opaque_[cell.y * side + cell.x];
}

}  // namespace vergence::detail
