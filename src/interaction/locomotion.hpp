#pragma once

#include "base/ramp.hpp"
#include "interaction/hand_pointer.hpp"
#include "interaction/head_guard.hpp"
#include "interaction/walker.hpp"
#include "interaction/world_drag.hpp"

namespace vergence::detail {

/// All that moves the user, and which control does which.
class Locomotion {
public:
    /// `is_free` is for each hand that neither touches nor holds anything.
    void update(PerHand<bool> is_free, const InteractionContext& context);

    PerHand<HandPointer>& pointers() { return pointers_; }
    float darkness() const { return std::max(blink_.value(), in_wall_); }
    float vignette() const { return vignette_; }
    glm::vec3 walking_velocity() const { return walking_velocity_; }  ///< In tracking space.

private:
    /// Each gives whether the user was turned.
    bool snap(Hand hand, bool may_turn, const InteractionContext& context);
    static bool turn_smoothly(Hand hand, const InteractionContext& context);

    void land_if_dark(const InteractionContext& context);

    PerHand<HandPointer> pointers_{HandPointer(Hand::left), HandPointer(Hand::right)};
    PerHand<bool> has_turned_;  ///< In this push of the stick.
    std::optional<Leap> leap_;
    HeadGuard head_guard_;
    Walker walker_;
    WorldDrag drag_;
    glm::vec3 walking_velocity_{0.0F};

    // 0 to 1.
    Ramp<float> blink_{0.0F};
    float in_wall_ = 0.0F;
    float vignette_ = 0.0F;
};

}  // namespace vergence::detail
