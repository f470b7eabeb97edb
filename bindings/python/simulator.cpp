#include <vergence/simulator.hpp>

#include "module.hpp"

namespace vergence::python {

void bind_simulator(nb::module_& module) {
    using Self = Simulator;
    ENUMERATION(module, SimulatorClock, "A stepped clock never waits, and a run repeats exactly.", stepped, real_time);

    const auto create = [](std::optional<Headset> headset, std::optional<Extent> eye_size, bool hidden_area,
                           SimulatorClock clock, const std::optional<std::filesystem::path>& script) {
        const SimulatorOptions options{std::move(headset), eye_size, hidden_area, clock, script.value_or("")};
        return must(without_gil([&] { return Self::create(options); }));
    };
    using Aim = std::optional<Pose>;
    nb::class_<Self>(module, "Simulator",
                     "A pretend headset, room and user. Poses are in standing space. A change shows in the next frame.")
        .def(nb::new_(create), nb::kw_only(), "headset"_a = nb::none(), "eye_size"_a = nb::none(),
             "hidden_area"_a = true, "clock"_a = SimulatorClock::stepped, "script"_a = nb::none())
        .def(
            "move",
            [](Self& self, Role device, const Pose& pose, const Aim& aim) {
                return self.move(device, Motion{pose}, aim);
            },
            "device"_a, "pose"_a, "aim"_a = nb::none(), "A device connects when it is first moved.")
        .def("move", nb::overload_cast<Role, const Motion&, const Aim&>(&Self::move), "device"_a, "motion"_a,
             "aim"_a = nb::none())
        .def("pose", &Self::pose, "device"_a)
        .def("set_palm", &Self::set_palm, "hand"_a, "palm"_a)
        .def("set_eye_gaze", &Self::set_eye_gaze, "gaze"_a.none())
        .def("set_connected", &Self::set_connected, "device"_a, "connected"_a)
        .def("set_profile", &Self::set_profile, "device"_a, "profile"_a, "By its path.")
        .def(
            "profile",
            [](const Self& self, Role device) {
                const Profile* const profile = self.profile(device);
                return profile != nullptr ? std::optional(*profile) : std::nullopt;
            },
            "device"_a)
        .def("press", &Self::press, "device"_a, "control"_a, "A trigger or a grip goes all the way.")
        .def("release", &Self::release, "device"_a, "control"_a)
        .def(
            "set_controls",
            [](Self& self, Role device, const std::optional<RawControls>& controls, const nb::kwargs& changes) {
                return self.set_controls(device, changed(self.controls(device), controls, changes));
            },
            "device"_a, "controls"_a = nb::none(), "changes"_a,
            "What is not named stays, as in `set_controls(role, trigger=0.3)`.")
        .def("controls", &Self::controls, "device"_a)
        .def("set_joints", &Self::set_joints, "hand"_a, "joints"_a.none(), "Tracks a hand's fingers, or stops.")
        .def("vibration", &Self::vibration, "device"_a, "What its motor was last told, while that lasts.")
        .def("set_tracked", &Self::set_tracked, "device"_a, "tracked"_a)
        .def("set_inferred", &Self::set_inferred, "device"_a, "inferred"_a)
        .def("set_status", &Self::set_status, "device"_a, "status"_a)
        .def("set_focus", &Self::set_focus, "focus"_a)
        .def("set_worn", &Self::set_worn, "worn"_a, "Taking the headset off pauses the session.")
        .def("set_user_present", &Self::set_user_present, "present"_a)
        .def("send_message", &Self::send_message, "level"_a, "message"_a)
        .def("set_running", &Self::set_running, "running"_a, "Kills the runtime, or starts it again.")
        .def("recenter", &Self::recenter)
        .def("request_exit", &Self::request_exit)
        .def("set_eye_distance", &Self::set_eye_distance, "metres"_a)
        .def("set_hidden_area", &Self::set_hidden_area, "eye"_a, "triangles"_a)
        .def_prop_ro("headset", &Self::headset)
        .def_prop_ro("last_script_frame", &Self::last_script_frame)
        .def(
            "screenshot",
            [](Self& self, std::optional<Extent> eye_size) {
                return without_gil([&] { return self.screenshot(eye_size); });
            },
            "eye_size"_a = nb::none(), in_turn, "The last frame, left eye then right, as height by width by RGBA.")
        .def("mirror", &Self::mirror, "target"_a, in_turn);
}

}  // namespace vergence::python
