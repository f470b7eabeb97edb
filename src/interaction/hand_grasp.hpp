#pragma once

#include <optional>

#include "interaction/interaction_context.hpp"
#include "interaction/motion_history.hpp"

namespace vergence::detail {

/// What one hand touches, holds and uses. A held thing is kept in tracking space, so it comes along with the rig.
class HandGrasp {
public:
    explicit HandGrasp(Hand hand) : hand_(hand) {}

    ObjectId touched() const { return touched_.object; }
    std::optional<Held> held(const Rig& rig) const;

    void track(const Interaction::Moment& moment, const Device& device);
    void update(const Controller& controller, bool enabled, HandGrasp& other, const InteractionContext& context);

private:
    void feel(bool enabled, const InteractionContext& context);
    void grab(HandGrasp& other, const InteractionContext& context);
    void release(bool cancelled, const InteractionContext& context);
    void stop_using(bool cancelled, const InteractionContext& context);

    Hand hand_;
    MotionHistory history_;
    Pose grip_;  ///< The last that was known.
    bool has_grip_ = false;
    bool was_tracked_ = false;
    Contact touched_;
    ObjectId held_ = 0;
    Pose offset_;  ///< Of the held thing, from the grip.
    ObjectId used_ = 0;
};

}  // namespace vergence::detail
