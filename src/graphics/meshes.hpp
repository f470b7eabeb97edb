#pragma once

#include <array>

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

using Quad = std::array<MeshVertex, 6>;

/// `top_left` gets `uv.min` and `bottom_right` gets `uv.max`.
inline Quad quad(glm::vec2 top_left, glm::vec2 bottom_right, float z, const TextureBounds& uv = {}) {
    const MeshVertex a{{top_left, z}, uv.min};
    const MeshVertex b{{bottom_right.x, top_left.y, z}, {uv.max.x, uv.min.y}};
    const MeshVertex c{{bottom_right, z}, uv.max};
    const MeshVertex d{{top_left.x, bottom_right.y, z}, {uv.min.x, uv.max.y}};
    return {a, b, c, a, c, d};
}

/// Fills the viewport when it is drawn with no transform.
inline Quad full_quad(const TextureBounds& uv = {}) { return quad({-1, -1}, {1, 1}, 0.0F, uv); }

inline TextureBounds bounds_of(const Rect& part, Extent whole) {
    const glm::vec2 size(whole.width, whole.height);
    return {glm::vec2(part.x, part.y) / size, glm::vec2(part.x + part.size.width, part.y + part.size.height) / size};
}

/// One eye's half of a side-by-side picture.
inline Rect half_of(Extent whole, Eye eye) {
    const std::uint32_t middle = whole.width / 2;
    if (eye == Eye::left) return {0, 0, {middle, whole.height}};
    return {middle, 0, {whole.width - middle, whole.height}};
}

}  // namespace vergence::detail
