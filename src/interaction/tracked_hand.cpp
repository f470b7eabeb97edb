#include "interaction/tracked_hand.hpp"

#include <utility>

#include "input/bare_hands.hpp"

namespace vergence::detail {

void TrackedHand::update(const Device* device, const HandJoints* joints, Time time, bool recentered) {
    static const Device absent;
    const Device& now = device != nullptr ? *device : absent;

    // An estimated pose snaps to the true one when the hand is seen again.
    const bool jumps = std::exchange(is_measured, now.tracked) != now.tracked || recentered;
    if (jumps) history.clear();
    history.add(time, now.motion);

    const bool had_grip = std::exchange(has_grip, now.motion && is_valid(now.motion->pose));
    grip_before = had_grip && has_grip && !jumps ? std::optional(grip) : std::nullopt;
    if (has_grip) grip = now.motion->pose;
    aim = now.aim && is_valid(*now.aim) ? now.aim : std::nullopt;
    tip = tip_of(now, joints);
}

}  // namespace vergence::detail
