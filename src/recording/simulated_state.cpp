#include "recording/simulated_state.hpp"

#include <algorithm>
#include <cmath>

namespace vergence::detail {
namespace {

glm::vec3 resting_place(Role role) {
    if (role == Role::left_hand) return {-0.2F, 1.3F, -0.4F};
    if (role == Role::right_hand) return {0.2F, 1.3F, -0.4F};
    return glm::vec3(0.0F);
}

/// What a controller of this layout can report of them.
RawControls limited_to(const Layout& layout, const RawControls& all) {
    const auto travel = [&](Control control, float value) {
        if (!contains(layout.controls, control)) return 0.0F;
        return contains(layout.switches, control) ? std::round(value) : value;
    };
    const auto place = [&](Control control, glm::vec2 value) {
        return contains(layout.controls, control) ? value : glm::vec2(0.0F);
    };
    return {travel(Control::trigger, all.trigger), travel(Control::grip, all.grip),
            place(Control::pad, all.pad),          place(Control::pad2, all.pad2),
            all.pressed & layout.controls,         all.touched & layout.touch_sensors,
            all.inactive & layout.controls,        layout.grip_force ? all.grip_force : std::nullopt};
}

}  // namespace

Pose palm_beside(const Pose& grip, Hand hand) {
    // The two share their X, and the grip's +Y is the palm's +Z.
    const glm::mat3 axes({1, 0, 0}, {0, 0, -1}, {0, 1, 0});
    return grip * Pose{{hand == Hand::left ? -0.02F : 0.02F, 0, 0}, glm::quat_cast(axes)};
}

SimulatedDevice& SimulatedState::device(Role role) {
    const auto place = std::ranges::lower_bound(devices, role, {}, &SimulatedDevice::role);
    if (place != devices.end() && place->role == role) return *place;
    return *devices.insert(
        place, {.role = role,
                .motion = {{resting_place(role)}},
                .profile = find_profile(hand_of(role) ? "valve/index_controller" : "htc/vive_tracker_htcx")});
}

void SimulatedState::recenter() {
    seated_origin = levelled(device(Role::head).motion.pose);
    seated_moved = true;
}

void SimulatedState::set_eye_distance(float metres) {
    headset.eyes.left.pose.position.x = -metres / 2;
    headset.eyes.right.pose.position.x = metres / 2;
}

void SimulatedState::set_present(std::optional<bool> is_present) {
    names_presence = true;
    present = is_present;
}

std::optional<bool> SimulatedState::user_present() const {
    if (names_presence) return present;
    return worn ? std::optional(true) : std::nullopt;
}

void SimulatedState::describe(Snapshot& snapshot) const {
    snapshot.paused = !worn;
    snapshot.focused = focus && worn;
    snapshot.exit_requested = exit_requested;
    snapshot.seated_origin = seated_origin;
    snapshot.floor_known = true;
    snapshot.seated_moved = seated_moved;
    snapshot.standing_moved = standing_moved;
    snapshot.eyes = headset.eyes;
    snapshot.hidden_area_revision = hidden_area_revision;
    snapshot.user_present = user_present();

    if (snapshot.focused) {
        snapshot.eye_gaze = eye_gaze;
        snapshot.hands = hands;
        for (const Hand hand : both_hands) {
            if (snapshot.hands[hand]) snapshot.hands[hand]->source = joint_sources[hand];
        }
    }

    snapshot.devices.resize(devices.size());
    for (std::size_t i = 0; i < devices.size(); ++i) {
        const SimulatedDevice& simulated = devices[i];
        Device& device = snapshot.devices[i] = device_for(simulated.role);
        device.connected = simulated.connected;
        device.status = simulated.status;
        device.profile = simulated.profile;

        // As on real runtimes, a program without focus is told where the head is and no more.
        const bool may_know = worn && (focus || simulated.role == Role::head);
        if (!simulated.connected || !may_know) continue;
        if (const Profile* profile = simulated.profile) {
            device.controls =
                limited_to(profile->layouts[hand_of(simulated.role).value_or(Hand::left)], simulated.controls);
            if (profile->kind == ProfileKind::gamepad) continue;
        }
        if (!simulated.has_pose) continue;
        device.tracked = simulated.tracked;
        device.motion = simulated.motion;
        if (device.kind == DeviceClass::controller) device.aim = simulated.aim.value_or(simulated.motion.pose);
        if (const auto hand = hand_of(device.role); hand && simulated.has_palm)
            device.palm = simulated.palm.value_or(palm_beside(simulated.motion.pose, *hand));
        if (device.kind == DeviceClass::headset) snapshot.viewpoint = simulated.motion.pose;
    }
}

}  // namespace vergence::detail
