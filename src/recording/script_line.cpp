#include "recording/script_line.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text_file.hpp"
#include "input/bindings_file.hpp"
#include "space/headset_file.hpp"

namespace vergence::detail {
namespace {

using json::Field;

bool apply_pose_key(std::string_view key, const Field& value, Pose& pose) {
    if (key == "position") {
        pose.position = value.vec3(max_script_metres);
    } else if (key == "orientation") {
        pose.orientation = value.quaternion();
    } else {
        return false;
    }
    return true;
}

Pose changed_pose(const Field& field, Pose pose) {
    field.each([&](std::string_view key, const Field& value) { return apply_pose_key(key, value, pose); });
    return pose;
}

std::optional<Pose> changed_or_none(const Field& field, const Pose& pose) {
    return field.is_null() ? std::nullopt : std::optional(changed_pose(field, pose));
}

std::optional<glm::vec3> read_rate(const Field& field) {
    return field.is_null() ? std::nullopt : std::optional(field.vec3(max_script_rate));
}

ControlMask read_controls(const Field& field, ControlMask allowed) {
    ControlMask mask = 0;
    for (std::size_t i = 0; i < field.size(); ++i) {
        const Control control = read_control(field[i]);
        if (contains(dpad_controls, control)) field[i].refuse("the d-pad follows from \"pad\"; move that");
        if (!contains(allowed, control))
            field[i].refuse(fmt::format("give its travel instead: \"{}\": 1", name(control)));
        mask |= mask_of(control);
    }
    return mask;
}

bool apply_control_key(std::string_view key, const Field& value, SimulatedDevice& device) {
    constexpr ControlMask digital = pad_controls | button_controls;
    RawControls& controls = device.controls;
    if (key == "profile") {
        device.profile = &read_profile(value);
    } else if (key == "trigger" || key == "grip") {
        (key == "trigger" ? controls.trigger : controls.grip) = value.real(0.0F, 1.0F);
    } else if (key == "grip_force") {
        controls.grip_force = value.is_null() ? std::nullopt : std::optional(value.real(0.0F, 1.0F));
    } else if (key == "pad" || key == "pad2") {
        (key == "pad" ? controls.pad : controls.pad2) = value.vec2(1.0F);
    } else if (key == "pressed") {
        controls.pressed = read_controls(value, digital);
    } else if (key == "touched" || key == "inactive") {
        (key == "touched" ? controls.touched : controls.inactive) = read_controls(value, digital | analog_controls);
    } else {
        return false;
    }
    return true;
}

void apply_device(const Field& field, SimulatedDevice& device) {
    const bool is_hand = device_for(device.role).kind == DeviceClass::controller;
    field.each([&](std::string_view key, const Field& value) {
        if (key == "velocity") {
            device.motion.velocity = read_rate(value);
        } else if (key == "angular_velocity") {
            device.motion.angular_velocity = read_rate(value);
        } else if (key == "tracked") {
            device.has_pose = device.tracked = value.boolean();
        } else if (key == "connected") {
            device.connected = value.boolean();
        } else if (key == "palm_valid" && is_hand) {
            device.has_palm = value.boolean();
        } else if (key == "status") {
            device.status = json::enumerator<TrackingStatus>(value, 4, "status");
        } else {
            return key == "valid" || ((key == "aim" || key == "palm") && is_hand) ||
                   apply_pose_key(key, value, device.motion.pose) ||
                   (device.role != Role::head && apply_control_key(key, value, device));
        }
        return true;
    });

    // These build on the keys above, whatever the order in the line.
    if (field.has("valid")) device.has_pose = field["valid"].boolean();
    if (field.has("aim")) device.aim = changed_or_none(field["aim"], device.aim.value_or(device.motion.pose));
    if (field.has("palm")) {
        const Pose usual = palm_beside(device.motion.pose, device.role == Role::left_hand ? Hand::left : Hand::right);
        device.palm = changed_or_none(field["palm"], device.palm.value_or(usual));
    }
}

void apply_trackers(const Field& field, SimulatedState& state) {
    field.each([&](std::string_view key, const Field& value) {
        for (auto index = static_cast<std::size_t>(Role::handheld_object); index < role_count; ++index) {
            const auto role = static_cast<Role>(index);
            if (key != name(role)) continue;
            apply_device(value, state.device(role));
            return true;
        }
        field.refuse(fmt::format("unknown tracker {}; name it by its role, such as waist, left_foot or camera",
                                 json::quoted(shortened(key))));
    });
}

std::optional<HandJoints> read_joints(const Field& field) {
    if (field.is_null()) return std::nullopt;
    field.expect_size(HandJoints::count, "joints");
    HandJoints hand;
    for (std::size_t i = 0; i < HandJoints::count; ++i) {
        const Field joint = field[i];
        joint.expect_size(3, "parts: position, orientation, radius");
        hand.joints[i] = {{joint[0].vec3(max_script_metres), joint[1].quaternion()}, joint[2].real(0.0F, 1.0F)};
    }
    return hand;
}

JointSource read_joint_source(const Field& field) {
    const auto found = std::ranges::find(joint_source_names, field.name());
    if (found == joint_source_names.end()) field.refuse_unknown("source", "unknown, measured, inferred");
    return static_cast<JointSource>(found - joint_source_names.data());
}

void apply_eyes(const Field& field, SimulatedState& state) {
    field.expect_size(2, "eyes: left, right");
    for (const Eye side : both_eyes) {
        const Field eye = field[static_cast<std::size_t>(side)];
        eye.allow_only({"tangents", "position", "orientation", "hidden_triangles"});
        state.headset.eyes[side] = read_eye(eye);
        if (!eye.has("hidden_triangles")) continue;
        state.headset.hidden_triangles[side] = read_triangles(eye["hidden_triangles"]);
        ++state.hidden_area_revision;
    }
}

/// The keys that are about the runtime and the room, and not a device.
bool apply_circumstance(std::string_view key, const Field& value, SimulatedState& state) {
    if (key == "time") {
        state.time = std::chrono::round<Duration>(std::chrono::duration<double>(value.number(0, max_script_seconds)));
    } else if (key == "focus") {
        state.focus = value.boolean();
    } else if (key == "worn") {
        state.worn = value.boolean();
    } else if (key == "present") {
        state.set_present(value.is_null() ? std::nullopt : std::optional(value.boolean()));
    } else if (key == "running") {
        state.running = value.boolean();
    } else if (key == "exit") {
        state.exit_requested = value.boolean();
    } else if (key == "room_moved") {
        state.standing_moved = value.boolean();
    } else if (key == "eye_distance") {
        state.set_eye_distance(value.real(0.0F, max_eye_distance));
    } else if (key == "left_joints" || key == "right_joints") {
        state.hands[key == "left_joints" ? Hand::left : Hand::right] = read_joints(value);
    } else if (key == "left_joints_source" || key == "right_joints_source") {
        state.joint_sources[key.starts_with("left") ? Hand::left : Hand::right] = read_joint_source(value);
    } else if (key == "eyes") {
        apply_eyes(value, state);
    } else {
        return false;
    }
    return true;
}

}  // namespace

void apply_script_line(const Field& line, SimulatedState& state) {
    line.each([&](std::string_view key, const Field& value) {
        if (key == "head") {
            apply_device(value, state.device(Role::head));
        } else if (key == "left") {
            apply_device(value, state.device(Role::left_hand));
        } else if (key == "right") {
            apply_device(value, state.device(Role::right_hand));
        } else if (key == "devices") {
            apply_trackers(value, state);
        } else {
            return key == "frame" || key == "recenter" || key == "seated_origin" || key == "eye_gaze" ||
                   apply_circumstance(key, value, state);
        }
        return true;
    });

    // These come once the head has moved.
    if (line.has("recenter") && line["recenter"].boolean()) state.recenter();
    if (line.has("eye_gaze"))
        state.eye_gaze =
            changed_or_none(line["eye_gaze"], state.eye_gaze.value_or(state.device(Role::head).motion.pose));
    if (line.has("seated_origin")) state.seated_origin = changed_pose(line["seated_origin"], state.seated_origin);
}

}  // namespace vergence::detail
