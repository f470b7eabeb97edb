#include "demo/solids.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <vergence/interaction.hpp>

namespace viewer {
namespace {

/// Tests for one ray: far more than a sound scene needs, and few enough that a heap of triangles stalls no frame.
constexpr std::uint64_t ray_budget = 20'000;

}  // namespace

Solids::Solids(const Scene& scene, std::size_t door_parts)
    : caster_(scene), first_of_door_(scene.instances.size() - door_parts) {}

std::optional<vergence::SurfaceHit> Solids::cast(const vergence::Ray& ray, float reach) const {
    std::uint64_t budget = ray_budget;
    const auto hit = caster_.cast(ray, reach, budget);

    // What is too thick to search may hold a wall, so it counts as one.
    if (budget == 0) return vergence::SurfaceHit{.point = ray.origin, .normal = -ray.direction, .walkable = false};
    if (!hit) return std::nullopt;
    const bool is_door = hit->instance >= first_of_door_;
    return vergence::SurfaceHit{hit->point, hit->normal, is_door ? door : 0, !is_door};
}

bool has_ground(const Scene& scene) {
    const float least_rise = std::cos(vergence::InteractionOptions{}.steepest_ground);
    return std::ranges::any_of(scene.instances, [&](const Instance& instance) {
        const Mesh& mesh = scene.meshes[instance.mesh];
        if (mesh.topology != Topology::triangles) return false;
        const glm::mat3 axes(instance.transform);
        const auto corner = [&](std::size_t i) { return axes * mesh.vertices[mesh.indices[i]].position; };
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const glm::vec3 normal = glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i));
            if (std::abs(normal.y) > least_rise * glm::length(normal)) return true;
        }
        return false;
    });
}

}  // namespace viewer
