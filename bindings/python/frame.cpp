#include "module.hpp"

namespace vergence::python {
namespace {

template <class T>
std::optional<T> copy_of(const T* value) {
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

void bind_views(nb::module_& module) {
    ENUMERATION(module, MirrorEyes, "What a mirror shows.", left, right, both);
    REPORT(module, Camera, "For renderers that take no matrices. All is in the world.", position, forward, up, frustum);
    auto view = REPORT(module, View, "All that is needed to draw one eye. The matrices act on column vectors.", eye,
                       pose, frustum, view_matrix, projection, target, absolute_position, absolute_view_matrix, narrow);
    view.def_prop_ro("camera", &View::camera);
    add_repr(view, {"eye", "narrow", "pose", "frustum"});
    REPORT(module, Stereo, "A pair of views of one scene layer.", views, depth_range, culler, target_generation)
        .def_prop_ro("hidden_area", [](const Stereo& self) { return *self.hidden_area; });

    const auto event = REPORT(module, SessionEvent, "Something changed.", kind, device);
    ENUMERATION(event, SessionEvent::Kind, "What happened.", device_connected, device_disconnected, device_status,
                focus_gained, focus_lost, paused, resumed, recentered, exit_requested, runtime_lost, runtime_restored,
                user_left, user_returned, seat_moved);
}

void bind_drawing(nb::class_<FrameObject>& type) {
    using Self = FrameObject;
    const auto copy_pixels = [](Self& self, const View& view, nb::handle pixels, std::optional<PixelLayout> layout) {
        const PixelArray array(pixels, layout);
        return without_gil([&] { return self.copy_into(view, array.view()); });
    };
    const auto submit = [](Self& self) {
        self.is_ended = true;
        return without_gil([&] { return self.submit(); });
    };
    type.def_prop_ro("graphics",
                     [](const Self& self) { return self.graphics() ? std::optional(self.graphics()) : std::nullopt; })
        .def_prop_ro("views", &Self::views, in_turn, "All that is to be drawn: none, two or, foveated, four.")
        .def_prop_ro(
            "stereo", [](const Self& self) { return copy_of(self.stereo()); }, in_turn, "The bottom scene layer's.")
        .def_prop_ro(
            "narrow_stereo", [](const Self& self) { return copy_of(self.narrow_stereo()); }, in_turn)
        .def(
            "stereo_of",
            [](const Self& self, const SceneLayer& layer, bool narrow) {
                return copy_of(narrow ? self.narrow_stereo(layer) : self.stereo(layer));
            },
            "layer"_a, "narrow"_a = false, in_turn, "Any scene layer's.")
        .def_prop_ro("hand_mesh", &Self::hand_mesh, nb::rv_policy::copy, in_turn, "What `draw_hands` would draw.")
        .def("refresh_views", &Self::refresh_views, in_turn, "Takes the head's pose again. Read `views` afterwards.")
        .def("copy_into", nb::overload_cast<const View&, const Texture&>(&Self::copy_into, nb::const_), "view"_a,
             "texture"_a, in_turn)
        .def("copy_into", copy_pixels, "view"_a, "pixels"_a, "layout"_a = nb::none(), in_turn,
             nb::sig("def copy_into(self, view: View, pixels: numpy.typing.ArrayLike, layout: PixelLayout | None = "
                     "None) -> None"),
             "Stretches a picture over a view, in place of drawing that.")
        .def("mirror", &Self::mirror, "target"_a, "eyes"_a = MirrorEyes::left, in_turn,
             "After drawing, and before the frame ends.")
        .def("submit", submit, in_turn, "Hands the pictures to the runtime. A `for` loop and a `with` block do this.")
        .def(
            "__enter__", [](Self& self) -> Self& { return self; }, nb::rv_policy::none)
        .def("__exit__", [](Self& self, const nb::args&) { return without_gil([&] { return self.end(); }); }, in_turn);
}

}  // namespace

void bind_frame(nb::module_& module) {
    using Self = FrameObject;
    constexpr auto copy = nb::rv_policy::copy;
    bind_views(module);
    nb::class_<Self> type(module, "Frame",
                          "One turn of the loop. It keeps its values. What has no valid pose is None.");
    type.def_prop_ro("index", &Self::index)
        .def_prop_ro("display_time", &Self::display_time,
                     "When it will be seen, in seconds on the clock of `Session.now`.")
        .def_prop_ro("delta", &Self::delta, "Seconds since the frame before.")
        .def_prop_ro("focused", &Self::focused)
        .def_prop_ro("user_present", &Self::user_present)
        .def_prop_ro("events", &Self::events)
        .def_prop_ro("transition_events", &Self::transition_events)
        .def_prop_ro("input_events", &Self::input_events)
        .def_prop_ro("devices", &Self::devices, "In tracking space.")
        .def(
            "joints", [](const Self& self, Hand hand) { return copy_of(self.joints(hand)); }, "hand"_a,
            "In tracking space.")
        .def("controller", &Self::controller, "role"_a, copy)
        .def_prop_ro("left", &Self::left, copy)
        .def_prop_ro("right", &Self::right, copy)
        .def("sample", &Self::sample, "role"_a, "For a `Clutch`.")
        .def_prop_ro("rig", &Self::rig, copy, "As this frame saw it. The poses below are in its world.")
        .def("motion", &Self::motion, "role"_a)
        .def_prop_ro("head", &Self::head)
        .def("aim", &Self::aim, "hand"_a)
        .def("palm", &Self::palm, "hand"_a)
        .def_prop_ro("gaze", &Self::gaze, "The head's.")
        .def_prop_ro("eye_gaze", &Self::eye_gaze)
        .def_prop_ro("listener", &Self::listener);
    bind_drawing(type);
    add_repr(type, {"index", "display_time", "focused"});
}

}  // namespace vergence::python
