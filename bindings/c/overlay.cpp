#include "values.hpp"

namespace vergence::c {

VERGENCE_HANDLE(vg_overlay, Overlay, 7);

namespace {

static_assert(VG_MOUSE_LEAVE == static_cast<int>(MouseEvent::Kind::leave));

vg_overlay_options describe(const OverlayOptions& own) {
    return {0,
            to_c(own.anchor),
            to_c(own.device),
            own.pose.has_value(),
            to_c(own.pose.value_or(Pose{})),
            own.distance,
            own.width,
            own.alpha,
            to_c(own.uv_offset),
            to_c(own.uv_scale),
            to_c(own.eyes),
            to_c(own.projection),
            own.sort_order,
            own.above_fade,
            own.curved,
            own.mouse_input,
            to_c(own.mouse_scale),
            own.movable,
            own.modal};
}

OverlayOptions options_from(const vg_overlay_options& given) {
    return {.anchor = enumerator(given.anchor, Anchor::dashboard, "anchor"),
            .device = role(given.device),
            .pose = given.has_pose != 0 ? std::optional(from_c(given.pose)) : std::nullopt,
            .distance = given.distance,
            .width = given.width,
            .alpha = given.alpha,
            .uv_offset = from_c(given.uv_offset),
            .uv_scale = from_c(given.uv_scale),
            .eyes = enumerator(given.eyes, OverlayEyes::top_bottom, "choice of eyes"),
            .sort_order = given.sort_order,
            .above_fade = given.above_fade != 0,
            .curved = given.curved != 0,
            .mouse_input = given.mouse_input != 0,
            .mouse_scale = from_c(given.mouse_scale),
            .movable = given.movable != 0,
            .modal = given.modal != 0,
            .projection = enumerator(given.projection, OverlayProjection::sphere_360, "projection")};
}

AlphaKind alpha_from(vg_bool premultiplied) {
    return premultiplied != 0 ? AlphaKind::premultiplied : AlphaKind::straight;
}

}  // namespace
}  // namespace vergence::c

using namespace vergence;
using namespace vergence::c;

vg_result vg_default_overlay_options(vg_overlay_options* options) {
    return call(__func__, [&] { write(describe({}), options); });
}

vg_result vg_overlay_create(vg_session session, const char* key, const vg_overlay_options* options,
                            vg_overlay* overlay) {
    return call(__func__, [&] {
        create(overlay, [&] {
            return must(get(session)->add_overlay(text(key),
                                                  options != nullptr ? options_from(read(options)) : OverlayOptions{}));
        });
    });
}

vg_result vg_overlay_destroy(vg_overlay overlay) {
    return call(__func__, [&] { destroy(overlay); });
}

vg_result vg_overlay_get_options(vg_overlay overlay, vg_overlay_options* options) {
    return call(__func__, [&] { write(describe(get(overlay)->options()), options); });
}

vg_result vg_overlay_set_options(vg_overlay overlay, const vg_overlay_options* options) {
    return call(__func__, [&] { must(get(overlay)->set_options(options_from(read(options)))); });
}

vg_result vg_overlay_show_pixels(vg_overlay overlay, const vg_pixels* pixels, vg_bool premultiplied) {
    return call(__func__, [&] { must(get(overlay)->show(from_c(pixels), alpha_from(premultiplied))); });
}

vg_result vg_overlay_show_texture(vg_overlay overlay, vg_texture texture, vg_bool premultiplied) {
    return call(__func__, [&] { must(get(overlay)->show(*get(texture), alpha_from(premultiplied))); });
}

vg_result vg_overlay_hide(vg_overlay overlay) {
    return call(__func__, [&] { get(overlay)->hide(); });
}

vg_result vg_overlay_mouse_event(vg_overlay overlay, uint32_t index, vg_mouse_event* event) {
    return call(__func__, [&] {
        return write_if(item(get(overlay)->mouse_events(), index), event, [](const MouseEvent& own) {
            return vg_mouse_event{0, to_c(own.kind), to_c(own.pointer), to_c(own.position), own.scroll, own.cancelled};
        });
    });
}
