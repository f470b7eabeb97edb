#pragma once

#include <optional>

#include "interaction/interaction_context.hpp"

/// Points are in tracking space.
namespace vergence::detail {

/// The y at which feet would rest at `spot`, looking from a step above it to `depth` below. Several rays decide, so
/// that a crack or a pebble does not, and the top of a rail is no ground.
std::optional<float> ground_at(glm::vec3 spot, float depth, const InteractionContext& context);

/// Whether there is ground at the hit, and room for the user. It needs a head.
bool can_stand_on(const SurfaceHit& hit, const InteractionContext& context);

}  // namespace vergence::detail
