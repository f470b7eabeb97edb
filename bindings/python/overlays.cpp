#include "module.hpp"
#include "overlay_fields.hpp"

namespace vergence::python {

void bind_overlays(nb::module_& module) {
    ENUMERATION(module, Anchor, "What an overlay is fixed to.", room, world, head, device, dashboard);
    ENUMERATION(module, AlphaKind, "Whether a picture's colour is multiplied by its alpha.", straight, premultiplied);
    ENUMERATION(module, OverlayEyes, "Which eye sees what.", both, left, right, side_by_side, top_bottom);
    ENUMERATION(module, OverlayProjection, "A sphere's picture is equirectangular.", panel, sphere_180, sphere_360);
    ENUMERATION(module, LaserMode, "When a hand's laser is shown.", never, on_hit, always);
    ENUMERATION(module, Pointer, "What points at an overlay.", left_hand, right_hand, desktop);
    bind_record(module, "OverlayOptions", "Where an overlay is, and how it looks. Lengths are metres.",
                overlay_fields());
    RECORD(module, DesktopPointer, "A desktop mouse. Its ray is in tracking space.", ray, pressed, scroll);
    const auto event = REPORT(module, MouseEvent, "The position is from the top left, times the overlay's mouse scale.",
                              kind, pointer, position, scroll, cancelled);
    ENUMERATION(event, MouseEvent::Kind, "What happened.", enter, move, button_down, button_up, scroll, leave);

    const auto show = [](Overlay& self, nb::handle pixels, AlphaKind alpha, std::optional<PixelLayout> layout) {
        const PixelArray array(pixels, layout);
        return without_gil([&] { return self.show(array.view(), alpha); });
    };
    nb::class_<Overlay> type(module, "Overlay",
                             "A picture that the compositor shows as a layer. It lasts while it is kept.");
    type.def_prop_ro("key", &Overlay::key)
        .def_prop_ro("options", &Overlay::options)
        .def(
            "set_options",
            [](Overlay& self, const std::optional<OverlayOptions>& options, const nb::kwargs& changes) {
                return self.set_options(changed(self.options(), options, changes));
            },
            "options"_a = nb::none(), "changes"_a, "What is not named stays.")
        .def("show", nb::overload_cast<Texture, AlphaKind>(&Overlay::show), "texture"_a,
             "alpha"_a = AlphaKind::straight)
        .def("show", show, "pixels"_a, "alpha"_a = AlphaKind::straight, "layout"_a = nb::none(),
             nb::sig("def show(self, pixels: numpy.typing.ArrayLike, alpha: AlphaKind = ..., "
                     "layout: PixelLayout | None = None) -> None"),
             "An array of uint8, height by width by 1, 3 or 4, top row first. Any thread may call it, and the newest "
             "wins.")
        .def("hide", &Overlay::hide)
        .def("set_tab", &Overlay::set_tab, "title"_a, "icon"_a = nb::none(), in_turn, "For the system's dashboard.")
        .def_prop_ro("shape", &Overlay::shape, "In tracking space. None while it is hidden.")
        .def("hit", &Overlay::hit, "ray"_a, "In the world.")
        .def("pixel_at", &Overlay::pixel_at, "uv"_a)
        .def_prop_ro("left_out", &Overlay::left_out, "The runtime had no room for it.")
        .def_prop_ro("mouse_events", &Overlay::mouse_events, in_turn)
        .def(
            "on_mouse",
            [](Overlay& self, const Function<void(MouseEvent)>& handler) {
                return Listening::to<const MouseEvent&>(
                    handler, [&](const auto& converted) { return self.on_mouse(converted); });
            },
            "handler"_a, in_turn);
    add_repr(type, {"key", "shape"});
}

}  // namespace vergence::python
