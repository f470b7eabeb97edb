#pragma once

#include <array>
#include <numbers>
#include <vector>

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

/// Two triangles for each cell of a sheet, whose corners `vertex(column, row)` gives.
template <class Vertex>
void add_sheet(std::vector<MeshVertex>& mesh, int columns, int rows, Vertex vertex) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const MeshVertex first = vertex(column, row);
            const MeshVertex opposite = vertex(column + 1, row + 1);
            mesh.insert(mesh.end(),
                        {first, vertex(column + 1, row), opposite, first, opposite, vertex(column, row + 1)});
        }
    }
}

/// The inside of a unit sphere, or of `arc` radians of it, for a panorama with -Z in its middle.
inline std::vector<MeshVertex> panorama_sphere(float arc) {
    constexpr glm::ivec2 cells(64, 32);
    std::vector<MeshVertex> mesh;
    add_sheet(mesh, cells.x, cells.y, [&](int column, int row) {
        const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(cells);
        const glm::quat turn = from_yaw((0.5F - uv.x) * arc) *
                               glm::angleAxis((0.5F - uv.y) * std::numbers::pi_v<float>, glm::vec3(1, 0, 0));
        return MeshVertex{turn * glm::vec3(0, 0, -1), uv};
    });
    return mesh;
}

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
