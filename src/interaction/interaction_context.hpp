#pragma once

#include <vector>

#include <vergence/interaction.hpp>

namespace vergence::detail {

/// What each part of interaction works with in one frame.
struct InteractionContext {
    const WorldQueries& world;
    const InteractionOptions& options;
    const Rig& rig;
    std::vector<InteractionEvent>& events;
    float eye_height = 0.0F;  ///< Metres above the ground.

    /// The first surface between two points of tracking space. One that is not finite is none.
    std::optional<SurfaceHit> cast(glm::vec3 from, glm::vec3 to) const {
        const float length = glm::distance(from, to);
        if (!world.cast || !(length > 0.0F)) return std::nullopt;
        const auto hit = world.cast(rig.to_world(Ray{from, (to - from) / length}), length * rig.world_per_metre());
        return hit && is_finite(hit->point) && is_finite(hit->normal) ? hit : std::nullopt;
    }
};

}  // namespace vergence::detail
