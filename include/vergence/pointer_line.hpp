#pragma once

#include <optional>
#include <span>

#include <vergence/world_queries.hpp>

namespace vergence {

/// What to draw for one hand's pointer.
struct PointerLine {
    std::span<const glm::vec3> points;  ///< In the world, from the hand. Empty while the pointer is off.
    std::optional<SurfaceHit> hit;
    bool can_teleport = false;
    std::optional<glm::vec3> facing{};  ///< The way that the user will face, in the world, while a stick chooses it.
};

}  // namespace vergence
