#pragma once

#include "interaction/interaction_context.hpp"
#include "interaction/things.hpp"

namespace vergence::detail {

/// Whether an arm would have to go through a wall to bring its `hand`, a point of tracking space, to a thing.
bool is_out_of_reach(ObjectId object, glm::vec3 hand, const InteractionContext& context);

/// The nearest thing at a hand's grip, unless it is out of reach.
Contact find_touched(Hand hand, const InteractionContext& context);

/// The first thing in a narrow cone along a hand's aim that may be grabbed from so far, or 0.
ObjectId find_distant(Hand hand, Things& things, const InteractionContext& context);

}  // namespace vergence::detail
