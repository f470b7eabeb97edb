#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace viewer {

struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    bool empty() const { return min.x > max.x; }
    glm::vec3 centre() const { return 0.5F * (min + max); }
    glm::vec3 size() const { return max - min; }
    float longest_side() const { return std::max({size().x, size().y, size().z}); }

    void include(glm::vec3 point) { include({point, point}); }
    void include(const Bounds& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)};
    }
    Bounds transformed(const glm::mat4& transform) const;
};

inline Bounds Bounds::transformed(const glm::mat4& transform) const {
    if (empty()) return {};
    const auto along = [&](int axis, float length) {
        const glm::vec4 side = transform[axis];
        return glm::vec4(std::abs(side.x), std::abs(side.y), std::abs(side.z), std::abs(side.w)) * length;
    };
    const glm::vec3 point = centre();
    const glm::vec3 half = 0.5F * size();
    const glm::vec4 middle =
        (transform[0] * point.x + transform[1] * point.y) + (transform[2] * point.z + transform[3]);
    const glm::vec4 reach = along(0, half.x) + along(1, half.y) + along(2, half.z);
    return {middle - reach, middle + reach};
}

struct Vertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};   ///< Unit length, or zero: triangles are then shaded flat, and lines and points unlit.
    glm::vec4 tangent{0.0F};  ///< w is the bitangent's sign. Zero: it follows from the texture coordinates.
    glm::vec2 uv0{0.0F};
    glm::vec2 uv1{0.0F};
    glm::u16vec4 color{65535};  ///< Linear, 0 to 65535; it multiplies the base colour.
};

enum class Topology { points, lines, triangles };

/// A plain list of one kind of shape, never empty. Strips, fans and loops are unrolled; skins and morphs applied.
struct Mesh {
    Topology topology = Topology::triangles;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;  ///< Front faces are counter-clockwise.
    std::uint32_t material = 0;          ///< Into `Scene::materials`.
    Bounds bounds;
};

}  // namespace viewer
