#include "input/bare_hands.hpp"

#include <vergence/profile.hpp>

namespace vergence::detail {

bool is_controller(const Device* device) {
    return device != nullptr && device->profile != nullptr && device->profile->kind != ProfileKind::bare_hand;
}

void describe_bare_hand(Hand hand, const HandJoints& joints, Device& device) {
    static const Profile* const bare_hand = find_profile("ext/hand_interaction_ext");
    device.connected = device.tracked = true;
    device.motion = Motion{joints.grip(hand)};
    device.aim = joints.aim();
    device.profile = bare_hand;
    device.controls = {joints.pinch(), joints.fist()};
}

}  // namespace vergence::detail
