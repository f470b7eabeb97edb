#include <vergence/clutch.hpp>
#include <vergence/device_place.hpp>

#include "module.hpp"

namespace vergence::python {
namespace {

void bind_devices(nb::module_& module) {
    ENUMERATION(module, Control, "The one layout that every controller is mapped onto.", trigger, grip, pad, pad2,
                dpad_up, dpad_right, dpad_down, dpad_left, button_one, button_two, start_menu);
    ENUMERATION(module, Stage, "How far a control has gone.", touch, hairline, press, click);
    ENUMERATION(module, Role, "What a device is worn on or used as.", none, head, left_hand, right_hand,
                handheld_object, left_foot, right_foot, left_shoulder, right_shoulder, left_elbow, right_elbow,
                left_knee, right_knee, waist, chest, camera, keyboard, left_wrist, right_wrist, left_ankle,
                right_ankle);
    ENUMERATION(module, DeviceClass, "What a device is.", headset, controller, tracker, base_station);
    ENUMERATION(module, TrackingStatus, "What a device is doing.", running, initializing, calibrating, out_of_range);
    ENUMERATION(module, ProfileKind, "What a profile is of.", controller, bare_hand, gamepad, tracker);
    ENUMERATION(module, Place, "Which of several devices.", first, leftmost, rightmost, farthest_left, farthest_right);

    RECORD(module, RawControls, "What the hardware reports. `mask_of` makes the masks.", trigger, grip, pad, pad2,
           pressed, touched, inactive, grip_force);
    REPORT(module, Layout, "Which controls a controller has, as masks.", controls, touch_sensors, switches, sticks,
           haptics, grip_force);
    add_repr(REPORT(module, Profile, "A make of controller.", path, name, kind, layouts), {"path"});
    REPORT(module, Device, "One device in one frame, in tracking space.", id, kind, role, connected, tracked, status,
           motion, aim, palm, profile, controls, serial, model);

    module.def(
        "mask_of",
        [](const nb::args& controls) {
            ControlMask mask = 0;
            for (const nb::handle given : controls) {
                Control control{};
                if (!nb::try_cast(given, control, false)) throw nb::type_error("mask_of takes controls");
                mask |= mask_of(control);
            }
            return mask;
        },
        "A set of controls, one bit each.");
    module.def("contains", &contains, "mask"_a, "control"_a, "Whether a mask has a control.");
    module.def("role_of", &role_of, "hand"_a, "The role of a hand.");
    module.def("hand_of", &hand_of, "role"_a, "None for a role that is no hand.");
    module.def("profiles", &profiles, "Every make of controller that is known.");
    module.def(
        "find_profile",
        [](std::string_view path) {
            const Profile* const found = find_profile(path);
            return found != nullptr ? std::optional(*found) : std::nullopt;
        },
        "path"_a, "By its OpenXR path, such as 'valve/index_controller'.");

    const auto copy = [](const Device* device) { return device != nullptr ? std::optional(*device) : std::nullopt; };
    module.def(
        "find_device", [=](const std::vector<Device>& devices, Role role) { return copy(find_device(devices, role)); },
        "devices"_a, "role"_a, "The connected one that has this role.");
    module.def(
        "find_device",
        [=](const std::vector<Device>& devices, DeviceClass kind, Place place, Role seen_from) {
            return copy(find_device(devices, kind, place, seen_from));
        },
        "devices"_a, "kind"_a, "place"_a, "seen_from"_a = Role::head);
}

void bind_controller(nb::module_& module) {
    using Self = Controller;
    const auto staged = [](nb::class_<Self>& type, const char* name, bool (Self::*of_control)(Control, Stage) const,
                           bool (Self::*of_alias)(Alias) const, const char* doc) {
        type.def(name, of_control, "control"_a, "stage"_a = Stage::press, doc).def(name, of_alias, "alias"_a);
    };
    nb::class_<Self> type(module, "Controller", "A hand's or a tracker's controls in one frame.");
    staged(type, "held", &Self::held, &Self::held, "Whether it is down now.");
    staged(type, "just_pressed", &Self::just_pressed, &Self::just_pressed, "Since the frame before.");
    staged(type, "just_released", &Self::just_released, &Self::just_released, "Ask `cancelled` before acting on it.");
    type.def("cancelled", nb::overload_cast<Control>(&Self::cancelled, nb::const_), "control"_a,
             "It was taken away, and not let go.")
        .def("cancelled", nb::overload_cast<Alias>(&Self::cancelled, nb::const_), "alias"_a)
        .def_prop_ro("role", &Self::role)
        .def_prop_ro("connected", &Self::connected)
        .def_prop_ro("device", &Self::device)
        .def_prop_ro("profile",
                     [](const Self& self) { return self.connected() ? std::optional(*self.profile()) : std::nullopt; })
        .def_prop_ro("enabled", &Self::enabled)
        .def_prop_ro("model_shown", &Self::model_shown)
        .def("touched", &Self::touched, "control"_a)
        .def_prop_ro("any_button", &Self::any_button)
        .def("mask", &Self::mask, "stage"_a)
        .def_prop_ro("trigger", &Self::trigger, "0 to 1.")
        .def_prop_ro("grip", &Self::grip, "0 to 1.")
        .def_prop_ro("grip_force", &Self::grip_force)
        .def_prop_ro("pad", &Self::pad, "-1 to 1 each way, +y up.")
        .def_prop_ro("pad2", &Self::pad2)
        .def_prop_ro("pad_angle", &Self::pad_angle, "Degrees: 0 up, 90 right. None at the centre.")
        .def_prop_ro("push", &Self::push, "`pad` with a dead zone, for moving and scrolling.")
        .def_prop_ro("pad_on_interface", &Self::pad_on_interface)
        .def("axis_changed", &Self::axis_changed, "control"_a)
        .def("is_bound", &Self::is_bound, "alias"_a)
        .def("held_on_interface", &Self::held_on_interface, "alias"_a);
    add_repr(type, {"role", "connected", "trigger", "grip", "pad"});
}

void bind_input_class(nb::module_& module) {
    auto event = REPORT(module, InputEvent, "A change of a control, an alias or a controller.", kind, role, device,
                        control, alias, cancelled, value, pad);
    ENUMERATION(event, InputEvent::Kind, "What happened.", touch, hairline_on, press, click, unclick, release,
                hairline_off, untouch, axis, on, off, connected, disconnected, changed, enabled, disabled, model_shown,
                model_hidden);
    event.def_prop_ro("is_of_control", &InputEvent::is_of_control)
        .def_prop_ro("is_of_alias", &InputEvent::is_of_alias)
        .def_prop_ro("hand", &InputEvent::hand)
        .def_prop_ro("angle", &InputEvent::angle);
    RECORD(module, AliasSource, "What an alias follows.", control, stage, at_end);
    RECORD(module, Thresholds, "Where the stages of a trigger or a grip begin and end.", rest, touch_on, touch_off,
           hairline, press_on, press_off, click_on, click_off, zero_when_untouched);
    RECORD(module, Tuning, "Thresholds and dead zones.", trigger, grip, dead_zone, dpad_trackpad, dpad_stick_on,
           dpad_stick_off, fidelity, grip_force_on);
    RECORD(module, Vibration, "Seconds, 0 to 1, and Hz. In a pattern, an amplitude of 0 is a gap.", duration, amplitude,
           frequency);

    using Handler = Function<void(InputEvent)>;
    const auto on = [](Input& self, const Handler& handler, auto... filter) {
        return Listening::to<const InputEvent&>(handler,
                                                [&](const auto& converted) { return self.on(filter..., converted); });
    };
    nb::class_<Input>(module, "Input", "A session's controllers, aliases and haptics.")
        .def("controller", &Input::controller, "role"_a, nb::rv_policy::copy, in_turn)
        .def_prop_ro("left", &Input::left, nb::rv_policy::copy, in_turn)
        .def_prop_ro("right", &Input::right, nb::rv_policy::copy, in_turn)
        .def_prop_ro("roles", &Input::roles, in_turn)
        .def_prop_ro("events", &Input::events, in_turn)
        .def(
            "on", [=](Input& self, const Handler& handler) { return on(self, handler); }, "handler"_a, in_turn,
            "Handlers run inside `next_frame`, for as long as the result is kept.")
        .def(
            "on", [=](Input& self, Alias alias, const Handler& handler) { return on(self, handler, alias); }, "alias"_a,
            "handler"_a, in_turn)
        .def(
            "on",
            [=](Input& self, Control control, InputEvent::Kind kind, const Handler& handler) {
                return on(self, handler, control, kind);
            },
            "control"_a, "kind"_a, "handler"_a, in_turn)
        .def("set_enabled", &Input::set_enabled, "role"_a, "enabled"_a, in_turn)
        .def("set_model_shown", &Input::set_model_shown, "role"_a, "shown"_a, in_turn)
        .def("alias", &Input::alias, "name"_a, in_turn, "Finds an alias by name, or adds one that follows nothing yet.")
        .def("name", &Input::name, "alias"_a, in_turn)
        .def("bind", &Input::bind, "alias"_a, "source"_a.none(), in_turn, "A bindings file overrides this.")
        .def("set_tuning", &Input::set_tuning, "tuning"_a, in_turn)
        .def("load_bindings", &Input::load_bindings, "file"_a, in_turn)
        .def("vibrate", nb::overload_cast<Role, Duration, float, float>(&Input::vibrate), "role"_a, "duration"_a,
             "amplitude"_a = 1.0F, "frequency"_a = 0.0F, "For so many seconds. Any thread may call it.")
        .def(
            "vibrate",
            [](Input& self, Role role, const std::vector<Vibration>& pattern) { return self.vibrate(role, pattern); },
            "role"_a, "pattern"_a)
        .def("stop_vibrating", &Input::stop_vibrating, "role"_a);
}

void bind_clutch(nb::module_& module) {
    REPORT(module, Sample, "A device at one moment, in tracking space.", motion, measured, controls, controls_age,
           focused, recenterings, time);
    ENUMERATION(module, ClutchRelease, "Why a clutch is not engaged.", let_go, not_tracked, inferred, jumped,
                focus_lost, recentered, stale);
    const auto options =
        FIELDS(ClutchOptions, scale, control, longest_gap, top_speed, slack, top_turn_rate, turn_slack);
    bind_report(module, "ClutchOptions", "What a clutch was made with.", options);

    nb::class_<Clutch> type(module, "Clutch",
                            "Moves a target as a hand has moved since its grip closed. At any doubt it lets go, until "
                            "the grip is closed afresh.");
    def_with_fields<Clutch*, const Pose&>(
        type, "__init__", options,
        [](Clutch* self, const Pose& target, const ClutchOptions& given) {
            new (self) Clutch(must(Clutch::create(target, given)));
        },
        "target"_a = Pose{}, nb::kw_only());
    type.def("update", &Clutch::update, "hand"_a, "rig"_a = Rig{}, "Takes a sample, and gives `engaged`.")
        .def_prop_ro("engaged", &Clutch::engaged)
        .def_prop_ro("last_release", &Clutch::last_release)
        .def_prop_ro("target", &Clutch::target, nb::rv_policy::copy, "In the world.")
        .def("set_target", &Clutch::set_target, "target"_a)
        .def("set_scale", &Clutch::set_scale, "scale"_a)
        .def_prop_ro("options", &Clutch::options, nb::rv_policy::copy);
    add_repr(type, {"engaged", "target"});
}

}  // namespace

void bind_input(nb::module_& module) {
    bind_devices(module);
    bind_controller(module);
    bind_input_class(module);
    bind_clutch(module);
}

}  // namespace vergence::python
