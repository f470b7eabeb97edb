#pragma once

#include <map>

#include <vergence/interaction.hpp>

namespace test {

/// A floor at y = 0, a wall at z = -8 that is thing 9, and balls. It is modelled Y-up in metres, and seen through
/// `convention`, so that one test serves for any axes and units.
struct Yard {
    static constexpr vergence::ObjectId wall = 9;

    vergence::Rig convention;
    std::map<vergence::ObjectId, vergence::Pose> balls;  ///< In the program's world.
    float wall_z = -8.0F;
    glm::vec3 floor_normal{0, 1, 0};
    bool walkable = true;

    std::optional<vergence::SurfaceHit> cast(const vergence::Ray& in_world, float reach) const {
        const vergence::Ray ray = convention.to_tracking(in_world);
        std::optional<vergence::SurfaceHit> nearest;
        reach /= convention.world_per_metre();
        const auto meet = [&](float distance, glm::vec3 normal, vergence::ObjectId object) {
            if (!(distance >= 0.0F && distance <= reach)) return;
            reach = distance;
            const vergence::Ray out = convention.to_world(vergence::Ray{ray.origin + ray.direction * distance, normal});
            nearest = {out.origin, out.direction, object, walkable};
        };
        meet(-ray.origin.y / ray.direction.y, floor_normal, 0);
        meet((wall_z - ray.origin.z) / ray.direction.z, {0, 0, 1}, wall);
        return nearest;
    }

    vergence::WorldQueries queries() {
        return {
            .cast = [this](const vergence::Ray& ray, float reach) { return cast(ray, reach); },
            .overlap = [this](glm::vec3 centre, float radius) -> std::optional<vergence::Contact> {
                for (const auto& [id, pose] : balls) {
                    if (glm::distance(pose.position, centre) < 2 * radius) return vergence::Contact{id, true};
                }
                return std::nullopt;
            },
            .pose_of =
                [this](vergence::ObjectId id) {
                    return balls.contains(id) ? std::optional(balls.at(id)) : std::nullopt;
                },
        };
    }
};

}  // namespace test
