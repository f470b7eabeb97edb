#pragma once

#include <string_view>

#include <vergence/rig.hpp>
#include <vergence/sides.hpp>
#include <vergence/world_queries.hpp>

namespace vergence {

struct InteractionEvent {
    enum class Kind {
        pointer_enter,  ///< These two are for things with an id.
        pointer_leave,
        select,      ///< At `pointer_set`, with whatever the pointer was on.
        teleported,  ///< When the view is darkest.
        turned,
        touched,
        untouched,
        grabbed,
        released,
        used,
        unused,
    };

    Kind kind = Kind::select;
    Hand hand = Hand::right;
    ObjectId object = 0;

    /// For `released`, the thing's pose and the velocities to throw it with. For the pointer's events and
    /// `teleported`, the position is the point that was hit.
    WorldMotion motion;

    /// For `released` and `unused`: the input was lost, the thing is gone, or the other hand took it. Nothing is
    /// thrown.
    bool cancelled = false;
};

/// The enumerator's own name.
std::string_view name(InteractionEvent::Kind kind);

}  // namespace vergence
