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
        snapped,    ///< After `released`, when the thing has gone into a place.
        unsnapped,  ///< Before `grabbed`.
        moved,      ///< A mechanism has a new value, and so a new pose.
        detent,     ///< It has come to a detent, or to a limit.
        pressed,    ///< These two are for buttons.
        unpressed,
    };

    Kind kind = Kind::select;
    Hand hand = Hand::right;
    ObjectId object = 0;

    /// For `released`, the thing's pose and the velocities to throw it with. For the pointer's events and
    /// `teleported`, the position is the point that was hit. For a mechanism's events and `snapped`, its pose.
    WorldMotion motion;

    /// For `released`, `unused` and `unpressed`: the input was lost, the thing is gone, or the other hand has it.
    /// Nothing is thrown.
    bool cancelled = false;

    float value = 0.0F;  ///< A mechanism's.
    ObjectId place = 0;  ///< For `snapped` and `unsnapped`.
};

/// The enumerator's own name.
std::string_view name(InteractionEvent::Kind kind);

}  // namespace vergence
