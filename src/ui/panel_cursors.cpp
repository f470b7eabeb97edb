#include "ui/panel_cursors.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/try.hpp"
#include "graphics/canvas.hpp"
#include "ui/panel_shapes.hpp"

namespace vergence::detail {
namespace {

constexpr std::array pointers{Pointer::left_hand, Pointer::right_hand, Pointer::desktop};

/// A dot with a dark rim. `radius` is the dot's, in pixels.
Pixels paint_dot(float radius, PanelColor color) {
    const float rim = 1.3F * radius;
    const auto side = static_cast<std::uint32_t>(std::ceil(2 * rim)) + 2;
    const glm::vec2 middle(static_cast<float>(side) / 2);
    const PanelColor dark = theme::background;
    Canvas canvas({side, side}, {dark.r, dark.g, dark.b, 0});
    canvas.rounded_box(middle - rim, glm::vec2(2 * rim), rim, {dark.r, dark.g, dark.b, dark.a});
    canvas.rounded_box(middle - radius, glm::vec2(2 * radius), radius, {color.r, color.g, color.b, color.a});
    return canvas.pixels();
}

}  // namespace

Result<PanelCursors> PanelCursors::create(Session& session, const std::string& key, const PanelOptions& options) {
    PanelCursors cursors;
    for (const Pointer pointer : pointers) {
        auto overlay = session.add_overlay(fmt::format("vergence.laser.cursor.{}.{}", static_cast<int>(pointer), key));
        if (!overlay) return fail(overlay.error());
        cursors.cursors_.push_back({*overlay});
    }
    const float radius = options.text_size / 4;
    cursors.pictures_ = options.pictures.cursor.rgba.empty()
                            ? std::vector{paint_dot(radius, theme::accent), paint_dot(radius, theme::text)}
                            : std::vector{options.pictures.cursor};
    cursors.panel_pixels_ = static_cast<float>(cursors.pictures_.front().size.width);
    return cursors;
}

Result<> PanelCursors::update(const Overlay& panel, const PanelMouse& mouse) {
    const std::optional<PanelShape> shape = panel.shape();
    const OverlayOptions options = panel.options();
    const float pixels_across = std::abs(panel.pixel_at({1, 0}).x - panel.pixel_at({0, 0}).x);
    const Pixels* const picture = mouse.down() ? &pictures_.back() : &pictures_.front();
    for (const Pointer pointer : pointers) {
        Cursor& cursor = cursors_[static_cast<std::size_t>(pointer)];
        const std::optional<glm::vec2> uv = mouse.uv_of(pointer);
        if (!uv || !shape) {
            if (std::exchange(cursor.shown, nullptr) != nullptr) cursor.overlay.hide();
            continue;
        }
        const glm::quat bend = from_yaw((0.5F - uv->x) * shape->arc());
        VERGENCE_TRY(cursor.overlay.set_options({.pose = Pose{shape->point_at(*uv), shape->centre.orientation * bend},
                                                 .distance = 0.0F,
                                                 .width = shape->size.x * panel_pixels_ / pixels_across,
                                                 .alpha = options.alpha,
                                                 .sort_order = std::min(options.sort_order, INT_MAX - 1) + 1,
                                                 .above_fade = options.above_fade,
                                                 .curved = false,
                                                 .antialias = false}));
        if (std::exchange(cursor.shown, picture) != picture) VERGENCE_TRY(cursor.overlay.show(*picture));
    }
    return {};
}

void PanelCursors::hide() {
    for (Cursor& cursor : cursors_) {
        cursor.overlay.hide();
        cursor.shown = nullptr;
    }
}

}  // namespace vergence::detail
