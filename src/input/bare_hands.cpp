#include "input/bare_hands.hpp"

#include <utility>

#include <vergence/profile.hpp>

namespace vergence::detail {
namespace {

/// Cameras lose a hand for a moment whenever the other passes over it.
constexpr std::chrono::milliseconds longest_gap{500};

/// A controller whose pose is only estimated for this long has been put down.
constexpr std::chrono::seconds longest_estimate{1};

/// The cosine of 35 degrees.
constexpr float facing = 0.82F;

/// A pinch is its trigger, and a fist its grip.
void describe(Hand hand, const HandJoints& joints, Device& device) {
    static const Profile* const bare_hand = find_profile("ext/hand_interaction_ext");
    device.connected = device.tracked = true;
    device.motion = Motion{joints.grip(hand)};
    device.aim = joints.aim();
    device.profile = bare_hand;
    device.controls = {joints.pinch(), joints.fist()};
}

bool is_worked(const RawControls& controls) {
    return controls.pressed != 0 || controls.trigger > 0.1F || controls.grip > 0.1F;
}

}  // namespace

bool is_bare_hand(const Profile* profile) { return profile != nullptr && profile->kind == ProfileKind::bare_hand; }

bool shows_palm(const Device& hand, std::span<const Device> devices) {
    if (!is_bare_hand(hand.profile) || !hand.motion) return false;
    const Device* const head = find_device(devices, Role::head);
    if (head == nullptr || !head->motion) return false;
    const Pose& grip = hand.motion->pose;
    const glm::vec3 to_eyes = glm::normalize(head->motion->pose.position - grip.position);
    const glm::vec3 out_of_palm = grip.orientation * glm::vec3(hand.role == Role::left_hand ? 1 : -1, 0, 0);
    return glm::dot(out_of_palm, to_eyes) > facing &&
           glm::dot(head->motion->pose.orientation * glm::vec3(0, 0, 1), to_eyes) > facing;
}

std::optional<glm::vec3> tip_of(const Device& hand, const HandJoints* joints) {
    if (!hand.aim) return std::nullopt;
    glm::vec3 tip = hand.aim->position;
    if (joints != nullptr && is_bare_hand(hand.profile)) tip = joints->tip(Finger::index).pose.position;
    return is_finite(tip) ? std::optional(tip) : std::nullopt;
}

/// Some runtimes keep a controller connected while it lies on the desk.
bool BareHand::gives_way(const Device& controller, const HandJoints& joints, Time now) const {
    if (controller.tracked || joints.source == JointSource::inferred || is_worked(controller.controls)) return false;
    return !controller.motion || now - controller_seen_ > longest_estimate;
}

void BareHand::update(const std::optional<HandJoints>& joints, Time now, Device& device) {
    bool has_controller = device.connected && device.profile != nullptr && !is_bare_hand(device.profile);
    if (has_controller && device.tracked) controller_seen_ = now;

    // One that has just gone gets a frame in which to be disconnected.
    if (std::exchange(had_controller_, has_controller) && !has_controller && !device.connected && !last_) return;

    const bool is_bridging = last_ && now - seen_ < longest_gap;
    if (joints && (!device.connected || (has_controller && gives_way(device, *joints, now)))) {
        describe(hand_, *joints, device);
        has_controller = false;
    }
    if (device.connected && device.tracked) {
        last_ = is_bare_hand(device.profile) ? std::optional(device) : std::nullopt;
        seen_ = now;
        had_joints_ = joints.has_value();
    } else if (is_bridging && (had_joints_ || (device.connected && !has_controller))) {
        const bool is_silent = !device.connected || has_controller || device.controls.inactive != 0;
        if (is_silent) device.controls = last_->controls;
        device.connected = true;
        device.profile = last_->profile;
    } else {
        last_.reset();
    }
}

}  // namespace vergence::detail
