#pragma once

#include <utility>
#include <vector>

#include "interaction/interaction_context.hpp"
#include "interaction/things.hpp"

namespace vergence::detail {

/// Pushes the things that are buttons by the hands' tips, and by `use`.
class Buttons {
public:
    Buttons() { down_.reserve(8); }

    /// `used` is what each hand is using.
    void update(Things& things, PerHand<ObjectId> used, const InteractionContext& context);

private:
    struct Press {
        ObjectId object;
        Hand hand;
    };

    void push(ObjectId object, Thing& button, PerHand<ObjectId> used, const InteractionContext& context);

    std::vector<Press> down_;  ///< It outlasts a button that is forgotten, so that each press has its end.
};

}  // namespace vergence::detail
