#pragma once

#include "interaction/interaction_context.hpp"

namespace vergence::detail {

/// Moves, turns and scales the rig so that the world stays in the hands that grip it.
class WorldDrag {
public:
    /// `may_grip` is false for a hand that has something else to do. It gives whether the user was moved.
    bool update(PerHand<bool> may_grip, const InteractionContext& context);

private:
    PerHand<bool> grips_;
};

}  // namespace vergence::detail
