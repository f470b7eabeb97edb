#include "scene/deformation.hpp"

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

namespace viewer {
namespace {

/// Zero if it has no direction, which covers NaN.
glm::vec3 unit_or_zero(glm::vec3 vector) {
    const float length = glm::length(vector);
    return std::isnormal(length) ? vector / length : glm::vec3(0.0F);
}

}  // namespace

glm::u16vec4 to_vertex_color(glm::vec4 color) {
    const auto channel = [](float share) { return share > 0.0F ? std::lround(std::min(share, 1.0F) * 65535.0F) : 0; };
    return {channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

void apply_morph(std::span<Vertex> vertices, const Morph& morph, float weight) {
    if (weight == 0.0F) return;
    for (const auto& [index, whole_offset] : morph.offsets) {
        Vertex& vertex = vertices[index];
        const glm::vec4 offset = weight * whole_offset;
        switch (morph.attribute) {
            using enum Morph::Attribute;
        case position: vertex.position += glm::vec3(offset); break;
        case normal: vertex.normal += glm::vec3(offset); break;
        case tangent: vertex.tangent += glm::vec4(glm::vec3(offset), 0.0F); break;
        case color: vertex.color = to_vertex_color(glm::vec4(vertex.color) / 65535.0F + offset); break;
        case uv0: vertex.uv0 += glm::vec2(offset); break;
        case uv1: vertex.uv1 += glm::vec2(offset); break;
        }
    }
}

bool apply_skin(std::span<Vertex> vertices, std::span<const Influence> influences, std::span<const glm::mat4> joints) {
    const std::size_t sets = influences.size() / vertices.size();
    std::size_t mirrored = 0;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        glm::mat4 blend(0.0F);
        for (const Influence& set : influences.subspan(i * sets, sets)) {
            for (int k = 0; k < 4; ++k) {
                if (set.weights[k] != 0.0F) blend += set.weights[k] * joints[set.joints[k]];
            }
        }
        const float total_weight = blend[3][3];
        blend = total_weight == 0.0F ? joints.front() : blend * (1.0F / total_weight);

        Vertex& vertex = vertices[i];
        const glm::mat3 linear(blend);
        const float handedness = glm::determinant(linear) < 0.0F ? -1.0F : 1.0F;
        vertex.position = blend * glm::vec4(vertex.position, 1.0F);
        vertex.normal = vertex.normal * glm::inverse(linear);
        vertex.tangent = glm::vec4(linear * glm::vec3(vertex.tangent), handedness * vertex.tangent.w);
        mirrored += handedness < 0.0F ? 1 : 0;
    }
    return 2 * mirrored > vertices.size();
}

void finish_mesh(Mesh& mesh) {
    mesh.bounds = {};
    for (Vertex& vertex : mesh.vertices) {
        mesh.bounds.include(vertex.position);
        vertex.normal = unit_or_zero(vertex.normal);
        const glm::vec3 tangent = unit_or_zero(vertex.tangent);
        const float sign = vertex.tangent.w < 0.0F ? -1.0F : 1.0F;
        vertex.tangent = tangent == glm::vec3(0.0F) ? glm::vec4(0.0F) : glm::vec4(tangent, sign);
    }
}

}  // namespace viewer
