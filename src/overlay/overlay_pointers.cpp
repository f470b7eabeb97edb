#include "overlay/overlay_pointers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vergence::detail {
namespace {

/// With a stick pushed all the way.
constexpr float notches_a_second = 8.0F;

/// In one frame. No wheel turns further, and sums of these stay finite.
constexpr float most_notches = 1000.0F;

Role role_of(Pointer pointer) { return pointer == Pointer::left_hand ? Role::left_hand : Role::right_hand; }

std::optional<Ray> ray_of(std::span<const Device> devices, Role role) {
    const Device* device = find_device(devices, role);
    if (device == nullptr || !device->aim) return std::nullopt;
    return Ray{device->aim->position, device->aim->orientation * glm::vec3(0, 0, -1)};
}

PointerInput input_of(const Controller& hand, Seconds elapsed) {
    return {hand.held(Alias::ui_click), hand.just_pressed(Alias::ui_click), hand.cancelled(Alias::ui_click),
            hand.pad().y * notches_a_second * elapsed.count()};
}

void follow_laser(const PlacedOverlay& tab, std::span<const TabPointer> lasers) {
    OverlayState& state = *tab.state;
    const auto found = std::ranges::find(lasers, tab.label->id, &TabPointer::overlay);
    const TabPointer laser = tab.shape && tab.options.mouse_input && found != lasers.end() ? *found : TabPointer{};
    const bool was_pressed = std::exchange(state.laser_was_pressed, laser.pressed);
    for (std::size_t i = 0; i < all_pointers.size(); ++i) {
        const bool holds_it = all_pointers[i] == laser.pointer;
        const auto position = holds_it && laser.uv ? std::optional(*laser.uv * tab.options.mouse_scale) : std::nullopt;
        const PointerInput button{holds_it && laser.pressed, laser.pressed && !was_pressed, false, laser.scroll};
        state.trackers[i].update(all_pointers[i], position, button, state.mouse_events);
    }
}

}  // namespace

void OverlayPointers::set_desktop_pointer(const DesktopPointer& pointer) {
    desktop_ = pointer;
    desktop_.scroll = std::isfinite(pointer.scroll) ? std::clamp(pointer.scroll, -most_notches, most_notches) : 0.0F;
    if (pointer.ray && !(is_finite(pointer.ray->origin) && is_finite(pointer.ray->direction))) desktop_.ray.reset();
}

void OverlayPointers::aim(OverlayRegistry& overlays, std::span<const Device> devices, bool focused, Input& input) {
    overlays.place_all(placed_);
    for (const Pointer pointer : all_pointers) {
        const bool is_hand = pointer != Pointer::desktop;
        const Role role = role_of(pointer);
        std::optional<Ray> ray = desktop_.ray;
        if (is_hand) ray = focused && input.controller(role).enabled() ? ray_of(devices, role) : std::nullopt;

        Aim& aim = aims_[static_cast<std::size_t>(pointer)] = {};
        for (const PlacedOverlay& overlay : placed_) {
            if (!ray || !overlay.shape || !overlay.options.mouse_input || overlay.state->left_out ||
                overlay.in_dashboard)
                continue;
            if (const auto hit = overlay.shape->hit(*ray))
                aim = {overlay.label->id, hit->uv * overlay.options.mouse_scale};
        }
        if (is_hand) input.set_on_interface(role, aim.overlay != 0);
    }
    placed_.clear();
}

void OverlayPointers::forget_events(OverlayRegistry& overlays) {
    overlays.place_all(placed_);
    for (const PlacedOverlay& overlay : placed_) {
        overlay.state->mouse_events.clear();
        overlay.state->events_handled = 0;
    }
    placed_.clear();
}

void OverlayPointers::point(OverlayRegistry& overlays, const Input& input, std::span<const TabPointer> lasers,
                            Seconds elapsed) {
    const std::array<PointerInput, all_pointers.size()> inputs{
        input_of(input.left(), elapsed), input_of(input.right(), elapsed),
        PointerInput{desktop_.pressed, desktop_.pressed && !desktop_was_pressed_, false,
                     std::exchange(desktop_.scroll, 0.0F)}};
    desktop_was_pressed_ = desktop_.pressed;

    overlays.place_all(placed_);
    for (const PlacedOverlay& overlay : placed_) {
        OverlayState& state = *overlay.state;
        if (overlay.in_dashboard) {
            follow_laser(overlay, lasers);
            continue;
        }
        for (std::size_t i = 0; i < all_pointers.size(); ++i) {
            const auto position =
                aims_[i].overlay == overlay.label->id ? std::optional(aims_[i].position) : std::nullopt;
            const PointerInput& button = overlay.shape ? inputs[i] : PointerInput{};
            state.trackers[i].update(all_pointers[i], position, button, state.mouse_events);
        }
    }
    for (const PlacedOverlay& overlay : placed_) {
        OverlayState& state = *overlay.state;
        const std::size_t handled = std::exchange(state.events_handled, state.mouse_events.size());
        state.mouse_handlers.emit_each(std::span(state.mouse_events).subspan(handled));
    }
    placed_.clear();
}

}  // namespace vergence::detail
