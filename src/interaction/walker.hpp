#pragma once

#include "interaction/interaction_context.hpp"

namespace vergence::detail {

/// Moves the user over the ground: up stairs and slopes, along walls, and not over an edge.
class Walker {
public:
    /// `velocity` is level, in m/s of tracking space. It gives the part that the user could go. It needs a head.
    glm::vec3 update(glm::vec3 velocity, const InteractionContext& context);

    /// The user has been put somewhere else.
    void reset() { rise_ = 0.0F; }

private:
    float rise_ = 0.0F;  ///< Metres from the rig's floor up to the ground, while it catches up with a step.
};

}  // namespace vergence::detail
