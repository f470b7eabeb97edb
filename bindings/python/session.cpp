#include <set>

#include <vergence/simulator.hpp>

#include "interaction_object.hpp"
#include "module.hpp"
#include "overlay_fields.hpp"

namespace vergence::python {
namespace {

/// With the GIL.
std::set<SessionObject*>& all_sessions() {
    static auto* const sessions = new std::set<SessionObject*>;
    return *sessions;
}

void open(SessionObject* self, SessionOptions&& options) {
    std::optional<nb::python_error> interrupt;
    options.keep_waiting = [&] {
        const WithGil held;
        if (PyErr_CheckSignals() < 0) interrupt.emplace();
        return !interrupt;
    };
    Result<Session> session = without_gil([&] { return Session::open(options); });
    if (interrupt) throw nb::python_error(std::move(*interrupt));
    new (self) SessionObject(must(std::move(session)));
}

/// It ends the frame before, if there is one, in the same wait.
std::optional<FrameObject> next_frame(SessionObject& session, FrameObject* before = nullptr) {
    Result<> ended;
    std::optional<Frame> frame = without_gil([&] {
        if (before != nullptr) ended = before->end();
        return ended ? session.next_frame() : std::nullopt;
    });
    must(std::move(ended));
    return frame ? std::optional(FrameObject(std::move(*frame))) : std::nullopt;
}

/// A `for` loop over a session. Python drops it at a `break` or an exception, and it then ends the frame.
class FrameIterator {
public:
    explicit FrameIterator(SessionObject& session) : session_(&session) {}
    FrameIterator(FrameIterator&&) = default;
    FrameIterator& operator=(FrameIterator&&) = delete;

    ~FrameIterator() {
        if (FrameObject* const frame = current()) without_gil([&] { warn_if_failed(frame->end()); });
    }

    nb::typed<nb::object, FrameObject> next() {
        const nb::object before = current_;  // A handler may use this very iterator.
        std::optional<FrameObject> frame = next_frame(*session_, current());
        if (!frame) throw nb::stop_iteration();
        current_ = nb::cast(std::move(*frame));
        return nb::borrow<nb::typed<nb::object, FrameObject>>(current_);
    }

private:
    FrameObject* current() const { return current_ ? nb::inst_ptr<FrameObject>(current_) : nullptr; }

    SessionObject* session_;
    nb::object current_;
};

void bind_timing(nb::module_& module) {
    ENUMERATION(module, TrackingSpace, "Where the origin of the user's room is.", standing, seated, local_floor);
    REPORT(module, FrameTiming, "What one frame cost, in seconds.", index, period, cpu, gpu, missed, viewport_scale);
    REPORT(module, TimeSummary, "Seconds.", frames, mean, worst);
    REPORT(module, Timing, "How a session has kept up.", cpu, gpu, missed)
        .def_prop_ro("recent", [](const Timing& self) { return self.recent(); }, "The last frames, oldest first.");
    RECORD(module, AdaptiveResolution, "Shrinks the viewports while the reported GPU time is too long.", enabled,
           min_scale, max_scale, gpu_share, user_can_switch);
}

void bind_loop(nb::module_& module, nb::class_<SessionObject>& type) {
    using Self = SessionObject;
    nb::class_<FrameIterator>(module, "FrameIterator", "Going round, `break` and an exception all end the frame.")
        .def(
            "__iter__", [](FrameIterator& self) -> FrameIterator& { return self; }, nb::rv_policy::none)
        .def("__next__", &FrameIterator::next, in_turn);

    def_with_fields<Self*>(type, "__init__",
                           FIELDS(SessionOptions, name, graphics, runtime, simulator, stereo, space, overlay_only,
                                  reconnect, eye_gaze, open_timeout, draw_hands),
                           open, nb::kw_only());
    type.def("close", &Self::close_and_wait, in_turn, "Leaves VR. No handler runs afterwards.")
        .def(
            "__enter__", [](Self& self) -> Self& { return self; }, nb::rv_policy::none)
        .def(
            "__exit__", [](Self& self, const nb::args&) { self.close_and_wait(); }, in_turn)
        .def(
            "__iter__", [](Self& self) { return FrameIterator(self); }, nb::keep_alive<0, 1>())
        .def(
            "next_frame", [](Self& self) { return next_frame(self); }, in_turn,
            "Waits for the headset. None once the user or the program has asked to exit. Submit the frame yourself.")
        .def("request_exit", &Self::request_exit, "The next frame is the last.")
        .def_prop_ro("is_open", &Self::is_open)
        .def_prop_ro("connected", &Self::connected, in_turn)
        .def_prop_ro("info", &Self::info, nb::rv_policy::copy, in_turn)
        .def_prop_ro("simulator",
                     [](const Self& self) { return self.simulator() ? std::optional(self.simulator()) : std::nullopt; })
        .def(
            "on_event",
            [](Self& self, const Function<void(SessionEvent)>& handler) {
                return Listening::to<const SessionEvent&>(
                    handler, [&](const auto& converted) { return self.on_event(converted); });
            },
            "handler"_a, in_turn, "Handlers run inside `next_frame`, for as long as the result is kept.")
        .def(
            "on_poses",
            [](Self& self, const Function<void(std::vector<Device>)>& handler) {
                return Listening::to<std::span<const Device>>(
                    handler, [&](const auto& converted) { return self.on_poses(converted); });
            },
            "handler"_a, in_turn, "Once a frame, while the rig can still be moved for it.")
        .def("start_recording", &Self::start_recording, "file"_a, in_turn, "As a script that the simulator can play.")
        .def("stop_recording", &Self::stop_recording)
        .def_prop_ro("timing", &Self::timing)
        .def("report_gpu_time", &Self::report_gpu_time, "index"_a, "time"_a)
        .def_prop_ro("adaptive_resolution", &Self::adaptive_resolution)
        .def(
            "set_adaptive_resolution",
            [](Self& self, const std::optional<AdaptiveResolution>& options, const nb::kwargs& changes) {
                return self.set_adaptive_resolution(changed(self.adaptive_resolution(), options, changes));
            },
            "options"_a = nb::none(), "changes"_a, in_turn);
}

void bind_tracking(nb::class_<SessionObject>& type) {
    using Self = SessionObject;
    type.def_prop_ro("now", &Self::now, "Seconds, on the clock of `Frame.display_time` and `locate`.")
        .def_prop_ro("input", &Self::input)
        .def(
            "locate",
            [](const Self& self, Role role, Time time) { return without_gil([&] { return self.locate(role, time); }); },
            "role"_a, "time"_a, "In tracking space. Any thread may ask, at any rate.")
        .def(
            "sample",
            [](const Self& self, Role role, Time time) { return without_gil([&] { return self.sample(role, time); }); },
            "role"_a, "time"_a, "`locate`, with the controls and all that a `Clutch` needs.")
        .def_prop_ro("space", &Self::space, in_turn)
        .def("set_space", &Self::set_space, "space"_a, in_turn)
        .def("recenter", &Self::recenter, in_turn)
        .def_prop_ro("seat", &Self::seat, in_turn)
        .def_prop_ro("floor_height", &Self::floor_height, in_turn)
        .def_prop_ro("ground_height", &Self::ground_height, in_turn)
        .def("set_ground_height", &Self::set_ground_height, "height"_a.none(), in_turn)
        .def_prop_ro("play_area", &Self::play_area, in_turn, "Its corners, in tracking space.");
}

void bind_content(nb::class_<SessionObject>& type) {
    using Self = SessionObject;
    def_with_fields<Self&, std::string>(
        type, "add_overlay", overlay_fields(),
        [](Self& self, std::string key, const OverlayOptions& options) {
            return self.add_overlay(std::move(key), options);
        },
        in_turn, "It lasts while the result is kept.", "key"_a, nb::kw_only());
    type.def("find_overlay", &Self::find_overlay, "key"_a)
        .def("set_desktop_pointer", &Self::set_desktop_pointer, "pointer"_a, in_turn)
        .def_prop_ro("scene", &Self::scene, "The bottom scene layer.")
        .def_prop_ro("rig", &Self::rig)
        .def(
            "add_scene",
            [](Self& self, const std::optional<StereoOptions>& options, const nb::kwargs& changes) {
                return must(self.add_scene(changed({}, options, changes)));
            },
            "options"_a = nb::none(), "changes"_a, nb::rv_policy::reference_internal, in_turn,
            "A further layer, above the others.")
        .def("remove_scene", &Self::remove_scene, "layer"_a, in_turn)
        .def_prop_ro(
            "transitions", [](Self& self) { return TransitionsObject{&self}; }, nb::keep_alive<0, 1>())
        .def(
            "drive",
            [](Self& self, nb::pointer_and_handle<InteractionObject> interaction) {
                Listening listening;
                listening.callbacks.hold(interaction.h);
                listening.subscription = self.drive(*interaction.p);
                return listening;
            },
            "interaction"_a, in_turn, "Updates it in every frame, for as long as the result is kept.")
        .def_prop_ro("comfort", &Self::comfort, in_turn)
        .def("set_comfort_choices", &Self::set_comfort_choices, "choices"_a, in_turn)
        .def("set_hand_look", &Self::set_hand_look, "look"_a, in_turn)
        .def("set_hint", &Self::set_hint, "hand"_a, "control"_a, "text"_a, in_turn, "A label on a drawn controller.")
        .def_prop_ro("passthrough", &Self::passthrough, in_turn)
        .def("set_passthrough", &Self::set_passthrough, "on"_a, in_turn)
        .def("request_refresh_rate", &Self::request_refresh_rate, "hertz"_a, in_turn);
}

}  // namespace

SessionObject::SessionObject(Session&& session) : Session(std::move(session)) { all_sessions().insert(this); }

SessionObject::~SessionObject() {
    all_sessions().erase(this);
    close_and_wait();
}

void SessionObject::close_and_wait() {
    without_gil([this] { close(); });
}

void SessionObject::close_all() {
    while (!all_sessions().empty()) {
        SessionObject* const session = all_sessions().extract(all_sessions().begin()).value();
        const nb::object kept = nb::find(session);
        session->close_and_wait();
    }
}

void bind_session(nb::module_& module) {
    bind_timing(module);
    nb::class_<SessionObject> type(
        module, "Session", collected<SessionObject>(), nb::is_weak_referenceable(),
        "A program's stay in VR. Loop over it for its frames. It outlives a runtime that dies.");
    bind_loop(module, type);
    bind_tracking(type);
    bind_content(type);
    add_repr(type, {"is_open", "connected"});
}

}  // namespace vergence::python
