#include "shapes/solids.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace vergence::detail {

TriangleMesh lathe(std::span<const glm::vec2> profile, std::uint32_t sides) {
    TriangleMesh mesh;
    for (std::size_t ring = 0; ring < profile.size(); ++ring) {
        const glm::vec2 point = profile[ring];
        const glm::vec2 slope =
            profile[std::min(ring + 1, profile.size() - 1)] - profile[std::max<std::size_t>(ring, 1) - 1];
        const glm::vec2 normal = point.x == 0.0F ? glm::vec2(0, -std::copysign(1.0F, slope.x))
                                                 : glm::normalize(glm::vec2(slope.y, -slope.x));
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (std::uint32_t side = 0; side < sides; ++side) {
            const glm::vec3 out =
                from_yaw(2 * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(sides)) * z_axis;
            mesh.vertices.push_back({point.x * out + point.y * y_axis, normal.x * out + normal.y * y_axis});
            if (ring == 0) continue;
            const std::uint32_t here = first + side;
            const std::uint32_t next = first + (side + 1) % sides;
            if (profile[ring - 1].x != 0.0F)
                mesh.indices.insert(mesh.indices.end(), {here - sides, next - sides, next});
            if (point.x != 0.0F) mesh.indices.insert(mesh.indices.end(), {here - sides, next, here});
        }
    }
    return mesh;
}

const TriangleMesh& ball() {
    static const auto* const mesh = new TriangleMesh(
        lathe({{0, -1}, {0.5F, -0.866F}, {0.866F, -0.5F}, {1, 0}, {0.866F, 0.5F}, {0.5F, 0.866F}, {0, 1}}, 12));
    return *mesh;
}

const TriangleMesh& rod() {
    static const auto* const mesh = new TriangleMesh(lathe({{1, 0}, {1, 1}}, 6));
    return *mesh;
}

Placing between(glm::vec3 from, glm::vec3 to, float radius) {
    const float length = glm::distance(from, to);
    if (!(length > 1e-6F)) return {{from}, {radius, 1e-6F, radius}};
    return {{from, glm::quat(y_axis, (to - from) / length)}, {radius, length, radius}};
}

void add_part(TriangleMesh& mesh, const TriangleMesh& part, const Placing& placing, Paint paint) {
    if (!is_valid(placing.pose) || !is_finite(placing.scale)) return;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const glm::mat3 turn = glm::mat3_cast(placing.pose.orientation);
    const glm::vec3 inverse_scale = 1.0F / placing.scale;
    for (const TriangleMesh::Vertex& vertex : part.vertices) {
        const glm::vec3 normal = paint.glows ? glm::vec3(0.0F) : turn * glm::normalize(vertex.normal * inverse_scale);
        mesh.vertices.push_back(
            {placing.pose.position + turn * (vertex.position * placing.scale), normal, paint.color});
    }
    for (const std::uint32_t index : part.indices) mesh.indices.push_back(first + index);
}

}  // namespace vergence::detail
