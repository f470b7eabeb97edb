#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <vergence/device.hpp>
#include <vergence/frustum.hpp>
#include <vergence/hand_joints.hpp>
#include <vergence/mouse_event.hpp>
#include <vergence/time.hpp>

namespace vergence::detail {

/// Metres from the floor to the eyes, where nothing better is known.
inline constexpr float default_eye_height = 1.6F;

/// The system's own laser on a tab of its dashboard.
struct TabPointer {
    std::uint64_t overlay = 0;  ///< A `PanelLabel::id`.
    Pointer pointer = Pointer::desktop;
    std::optional<glm::vec2> uv;  ///< Absent while it points elsewhere.
    bool pressed = false;
    float scroll = 0.0F;  ///< Notches in this frame.
};

/// All that a runtime says about one frame, in standing space. It holds states, not changes: the session finds those.
struct Snapshot {
    Time display_time;
    bool connected = false;  ///< Set by the session. While it is false, only `display_time` is news.
    bool paused = false;
    bool focused = false;
    bool should_render = false;
    bool exit_requested = false;

    Pose seated_origin{{0, default_eye_height, 0}};
    bool floor_known = false;
    bool seated_moved = false;  ///< In this frame, the runtime put that space somewhere else in the room.
    bool standing_moved = false;

    /// The head to draw from. Where only the head's position is lost, this keeps turning where it last was.
    std::optional<Pose> viewpoint;
    std::optional<PerEye<EyeGeometry>> eyes;
    std::uint64_t hidden_area_revision = 0;

    /// In the order of their ids; none is ever removed. Before `sample`, poses and controls are cleared.
    std::vector<Device> devices;
    PerHand<std::optional<HandJoints>> hands;
    std::vector<TabPointer> tab_pointers;

    std::optional<Pose> eye_gaze;  ///< Along its -Z. Only with `RuntimeOptions::eye_gaze`. Cleared before `sample`.
    std::optional<bool> user_present;
    bool panels_always_on_top = false;  ///< The compositor lets no projection layer cover a panel.
};

/// A disconnected device, for runtimes that know devices by role alone.
inline Device device_for(Role role) {
    const bool is_hand = role == Role::left_hand || role == Role::right_hand;
    return {
        .id = static_cast<DeviceId>(static_cast<int>(role) - 1),
        .kind = role == Role::head ? DeviceClass::headset : (is_hand ? DeviceClass::controller : DeviceClass::tracker),
        .role = role};
}

/// Adds it, in its place, if the snapshot does not have it yet.
inline Device& device_in(std::vector<Device>& devices, Role role) {
    const auto place = std::ranges::lower_bound(devices, role, {}, &Device::role);
    return place != devices.end() && place->role == role ? *place : *devices.insert(place, device_for(role));
}

}  // namespace vergence::detail
