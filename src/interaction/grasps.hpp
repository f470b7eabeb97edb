#pragma once

#include <optional>

#include "interaction/carry.hpp"
#include "interaction/mechanism.hpp"

namespace vergence::detail {

/// What the two hands touch, hold and use.
class Grasps {
public:
    /// `walking` is the user's own velocity in tracking space, which a throw keeps.
    void update(Things& things, glm::vec3 walking, const InteractionContext& context);

    /// Works out where held things are, for this rig.
    void place(Things& things, const World& world, const PerHand<TrackedHand>& hands, const Rig& rig);

    Contact touched(Hand hand) const { return grasps_[hand].touched; }
    ObjectId distant(Hand hand) const { return grasps_[hand].distant; }
    ObjectId used(Hand hand) const { return grasps_[hand].used; }
    const std::optional<Held>& held(Hand hand) const { return grasps_[hand].held; }

private:
    struct Grasp {
        Contact touched;
        ObjectId distant = 0;
        ObjectId used = 0;
        std::optional<Time> closed_at;  ///< While the hand is closed on nothing.

        std::optional<Held> held;
        std::uint64_t revision = 0;  ///< Of the held thing's `Handling`, or 0 for a plain one.
        Carry carry;
        MechanismGrip mechanism;
        glm::vec3 taken_at{0.0F};  ///< The grip, in the thing's own space.
    };

    struct BothHands {
        Hand first;
        TwoHandedCarry carry;
    };

    void feel(Hand hand, Things& things, const InteractionContext& context);
    void keep_hold(Hand hand, Things& things, const InteractionContext& context);
    void grab(Hand hand, Things& things, const InteractionContext& context);
    void release(Hand hand, bool cancelled, Things& things, const InteractionContext& context);
    void stop_using(Hand hand, bool cancelled, const InteractionContext& context);
    Thing* thing_in(Hand hand, Things& things) const;

    PerHand<Grasp> grasps_;
    std::optional<BothHands> both_;
    glm::vec3 walking_{0.0F};
};

}  // namespace vergence::detail
