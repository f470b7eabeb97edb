#pragma once

#include <vergence/device.hpp>
#include <vergence/hand_joints.hpp>

namespace vergence::detail {

/// Whether the device is connected, and is no bare hand.
bool is_controller(const Device* device);

/// Makes a device of a hand that has tracked fingers: a pinch is its trigger, and a fist its grip.
void describe_bare_hand(Hand hand, const HandJoints& joints, Device& device);

}  // namespace vergence::detail
