#include "scene/ray_caster.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace viewer {
namespace {

using Triangle = std::array<glm::vec3, 3>;

/// Absent if the transform leaves no area. One that flattens a single axis, as for a decal, is given a little depth.
std::optional<glm::mat3> invert(const glm::mat4& transform) {
    glm::dmat3 axes(transform);
    for (int axis = 0; axis < 3; ++axis) {
        if (axes[axis] != glm::dvec3(0.0)) continue;
        const glm::dvec3 normal = glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        axes[axis] = 1e-5 * normal / std::sqrt(glm::length(normal));
    }
    const glm::dmat3 inverse = glm::inverse(axes);
    for (int axis = 0; axis < 3; ++axis) {
        const bool usable = glm::length(inverse[axis]) < 1e18;  // false for NaN
        if (!usable) return std::nullopt;
    }
    return glm::mat3(inverse);
}

struct Meeting {
    double distance;    ///< In lengths of the ray's direction.
    glm::vec3 weights;  ///< Of the triangle's corners.
};

/// Where a ray meets a triangle, after Möller and Trumbore. In double precision and with a
/// hair of overlap, so that no ray slips between neighbours.
std::optional<Meeting> meet(const Triangle& triangle, glm::dvec3 origin, glm::dvec3 direction) {
    const glm::dvec3 corner(triangle[0]);
    const glm::dvec3 edge_u = glm::dvec3(triangle[1]) - corner;
    const glm::dvec3 edge_v = glm::dvec3(triangle[2]) - corner;
    const glm::dvec3 normal = glm::cross(edge_u, edge_v);
    const double approach = -glm::dot(direction, normal);
    if (approach == 0.0) return std::nullopt;

    const glm::dvec3 offset = origin - corner;
    const glm::dvec3 moment = glm::cross(offset, direction);
    const double u = glm::dot(edge_v, moment) / approach;
    const double v = -glm::dot(edge_u, moment) / approach;
    const double distance = glm::dot(offset, normal) / approach;
    constexpr double overlap = 1e-7;
    const bool inside = u >= -overlap && v >= -overlap && u + v <= 1.0 + overlap;
    return inside && distance >= 0.0 ? std::optional(Meeting{distance, glm::dvec3(1.0 - u - v, u, v)}) : std::nullopt;
}

}  // namespace

RayCaster::Surface::Surface(const Mesh& mesh) {
    if (mesh.topology != Topology::triangles) return;
    positions.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) positions.push_back(vertex.position);
    indices = mesh.indices;

    std::vector<Bounds> boxes(indices.size() / 3);
    for (std::size_t number = 0; number < boxes.size(); ++number) {
        for (const glm::vec3& corner : triangle(number)) boxes[number].include(corner);
    }
    tree = BoxTree(boxes);
}

Triangle RayCaster::Surface::triangle(std::size_t number) const {
    return {positions[indices[3 * number]], positions[indices[3 * number + 1]], positions[indices[3 * number + 2]]};
}

RayCaster::RayCaster(const Scene& scene) : surfaces_(scene.meshes.begin(), scene.meshes.end()) {
    Cutout::Alphas alphas(scene.images.size());
    for (std::size_t i = 0; i < surfaces_.size(); ++i) {
        const Mesh& mesh = scene.meshes[i];
        if (scene.materials[mesh.material].alpha_mode != AlphaMode::opaque)
            surfaces_[i].cutout.emplace(scene, mesh, alphas);
    }
    std::vector<Bounds> boxes;
    for (std::uint32_t number = 0; number < scene.instances.size(); ++number) {
        const Instance& instance = scene.instances[number];
        const Mesh& mesh = scene.meshes[instance.mesh];
        const std::optional<glm::mat3> to_mesh = invert(instance.transform);
        if (mesh.topology != Topology::triangles || !to_mesh) continue;
        targets_.push_back({number, instance.mesh, instance.transform[3], *to_mesh});
        boxes.push_back(scene.bounds_of(instance));
    }
    target_tree_ = BoxTree(boxes);
}

std::optional<RayHit> RayCaster::cast(const vergence::Ray& ray, float reach) const {
    std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();
    return cast(ray, reach, unlimited);
}

std::optional<RayHit> RayCaster::cast(const vergence::Ray& ray, float reach, std::uint64_t& budget) const {
    if (!vergence::is_finite(ray.origin) || !vergence::is_finite(ray.direction)) return std::nullopt;
    const auto spend = [&] {
        if (budget > 0) --budget;
        if (budget == 0) reach = -1.0F;  // ends both walks
    };
    const Target* nearest = nullptr;
    Triangle nearest_triangle{};
    target_tree_.walk(ray.origin, ray.direction, reach, [&](std::uint32_t target_number) {
        spend();
        const Target& target = targets_[target_number];
        const Surface& surface = surfaces_[target.surface];
        // The direction is left stretched, so that distances along it stay the world's.
        const glm::vec3 origin = target.to_mesh * (ray.origin - target.origin);
        const glm::vec3 direction = target.to_mesh * ray.direction;
        surface.tree.walk(origin, direction, reach, [&](std::uint32_t number) {
            spend();
            const Triangle triangle = surface.triangle(number);
            const std::optional<Meeting> met = meet(triangle, origin, direction);
            if (!met || met->distance > reach) return;
            const std::uint32_t* corners = &surface.indices[std::size_t{3} * number];
            if (surface.cutout && surface.cutout->is_clear({corners[0], corners[1], corners[2]}, met->weights)) return;
            reach = static_cast<float>(met->distance);
            nearest = &target;
            nearest_triangle = triangle;
        });
    });
    if (!nearest || budget == 0) return std::nullopt;

    // The inverse transpose keeps a normal on the front side, in a mirrored instance too.
    const glm::dvec3 corner(nearest_triangle[0]);
    const glm::dvec3 in_mesh =
        glm::cross(glm::dvec3(nearest_triangle[1]) - corner, glm::dvec3(nearest_triangle[2]) - corner);
    const glm::vec3 normal = glm::normalize(in_mesh * glm::dmat3(nearest->to_mesh));
    const bool front = glm::dot(normal, ray.direction) < 0.0F;
    return RayHit{.point = ray.origin + reach * ray.direction,
                  .normal = front ? normal : -normal,
                  .distance = reach,
                  .instance = nearest->instance,
                  .front = front};
}

}  // namespace viewer
