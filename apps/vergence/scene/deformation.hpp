#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "scene/mesh.hpp"

namespace viewer {

/// What one morph target adds to one attribute.
struct Morph {
    enum class Attribute { position, normal, tangent, color, uv0, uv1 };

    std::uint32_t target = 0;
    Attribute attribute = Attribute::position;
    std::vector<std::pair<std::uint32_t, glm::vec4>> offsets;  ///< Only for the vertices that it changes.
};

/// Four of the joints that move a vertex.
struct Influence {
    glm::uvec4 joints{0};
    glm::vec4 weights{0.0F};
};

/// How a mesh changes shape.
struct Deformation {
    std::vector<Vertex> vertices;  ///< Before `morphs` and `influences`.
    std::vector<Morph> morphs;
    std::vector<Influence> influences;  ///< Equally many for each vertex.
};

void apply_morph(std::span<Vertex> vertices, const Morph& morph, float weight);

/// Returns whether the joints mirror most of the vertices.
bool apply_skin(std::span<Vertex> vertices, std::span<const Influence> influences, std::span<const glm::mat4> joints);

/// Gives normals and tangents their unit length, and finds the bounds.
void finish_mesh(Mesh& mesh);

/// Into the range of a vertex colour; NaN becomes 0.
glm::u16vec4 to_vertex_color(glm::vec4 color);

}  // namespace viewer
