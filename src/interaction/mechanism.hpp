#pragma once

#include <optional>

#include "interaction/interaction_context.hpp"
#include "interaction/things.hpp"

/// Each `thing` here has a mechanism. Poses are in the world.
namespace vergence::detail {

/// Absent once its mount is gone.
std::optional<Pose> rest_of(const Mechanism& mechanism, const World& world);
std::optional<Pose> pose_at(const Mechanism& mechanism, float value, const World& world);

/// Gives it a value within its limits, with the events and the tick that go with that.
void move_to(float value, ObjectId object, Thing& thing, Hand hand, const InteractionContext& context);

/// Where it goes when it is let go.
float settled_value(const Thing& thing);

/// Turns a hand's motion into a mechanism's value.
class MechanismGrip {
public:
    /// Once a frame while it is held. With no `grip`, the mechanism waits, and goes on from where the hand is found.
    float follow(const Thing& thing, const Pose& rest, const std::optional<Pose>& grip, float metre);

private:
    std::optional<Pose> last_;  ///< The grip, relative to the rest pose.
    float overshoot_ = 0.0F;    ///< How far the hand has gone past a limit.
};

}  // namespace vergence::detail
