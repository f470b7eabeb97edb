#include "overlay/overlay_pointers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <vergence/log.hpp>

#include "input/bare_hands.hpp"

namespace vergence::detail {
namespace {

/// With a stick pushed all the way.
constexpr float notches_a_second = 8.0F;

/// In one frame. No wheel turns further, and sums of these stay finite.
constexpr float most_notches = 1000.0F;

// Metres.
constexpr float stray_beam = 0.5F;
constexpr float lift_off = 0.005F;  // A tip presses until it is this far back in front.
constexpr float least_slide = 0.02F;

constexpr std::size_t index_of(Hand hand) {
    return static_cast<std::size_t>(hand == Hand::left ? Pointer::left_hand : Pointer::right_hand);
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

/// Follows a tip's press, and gives where its pointer is.
std::optional<OverlayTarget> OverlayPointers::touch(HandState& state, std::optional<OverlayTarget> target) {
    std::optional<Press>& press = state.press;
    if (press && (!target || target->overlay->label->id != press->overlay)) press.reset();
    if (!target) return std::nullopt;
    const float distance = target->hit.distance;
    if (press) {
        press->is_new = false;
        press->has_slid |= glm::distance(press->first.point, target->hit.point) > least_slide;
        if (!press->has_slid) target->hit = press->first;
        if (distance > lift_off) press.reset();
    } else if (distance <= 0.0F) {
        press = {target->overlay->label->id, target->hit};
    }
    return target;
}

void OverlayPointers::show_laser(Laser& laser, OverlayRegistry& overlays, const Pose& aim,
                                 const std::optional<OverlayTarget>& target, glm::vec3 eyes,
                                 const OverlayTargets& targets) {
    const PlacedOverlay* panel = target ? target->overlay : nullptr;
    for (const PlacedOverlay& overlay : placed_) {
        if (!target && overlay.options.laser == LaserMode::always && targets.takes_pointers(overlay)) panel = &overlay;
    }
    if (panel == nullptr || panel->options.laser == LaserMode::never) return laser.hide();
    const glm::vec3 end = target ? target->hit.point : aim * glm::vec3(0, 0, -stray_beam);
    warn_if_failed(laser.show(overlays, aim.position, end, eyes, panel->options));
}

void OverlayPointers::aim_hand(Hand hand, OverlayRegistry& overlays, const Moment& moment, Input& input) {
    static const Device absent;
    const Role role = role_of(hand);
    const Device* const found =
        moment.focused && input.controller(role).enabled() ? find_device(moment.devices, role) : nullptr;
    const Device& device = found != nullptr ? *found : absent;
    const Device* const head = find_device(moment.devices, Role::head);
    HandState& state = hands_[hand];

    const auto last_aim = std::exchange(state.aim, device.aim);
    const auto last_tip =
        std::exchange(state.tip, state.carried == 0 ? tip_of(device, moment.joints[hand]) : std::nullopt);
    const bool has_moved = last_aim && state.aim && !moment.recentered;
    state.motion = has_moved ? std::optional(*state.aim * inverse(*last_aim)) : std::nullopt;
    const auto aim = state.steadier.update(device.aim, device.controls, moment.elapsed);

    const OverlayTargets targets(placed_, moment.is_faded);
    const bool has_head = head != nullptr && head->motion;
    const glm::vec3 eyes = has_head ? head->motion->pose.position : aim.value_or(Pose{}).position;
    const std::uint64_t pressing = state.press ? state.press->overlay : 0;
    auto target = touch(
        state, state.tip ? targets.under_tip(*state.tip, has_moved ? last_tip : std::nullopt, pressing, eyes, role)
                         : std::nullopt);
    if (target || !aim) {
        state.laser.hide();
    } else {
        // A press that has slid off the edge or gone too deep must not end as the laser's click.
        if (pressing == 0) target = targets.along({aim->position, aim->orientation * glm::vec3(0, 0, -1)}, eyes, role);
        show_laser(state.laser, overlays, *aim, target, eyes, targets);
    }

    const bool has_mouse = target && target->overlay->options.mouse_input;
    const bool may_grab = target && target->overlay->options.movable && !moment.touches[hand];
    aims_[index_of(hand)] =
        target ? Aim{target->overlay->label->id, target->hit.uv * target->overlay->options.mouse_scale} : Aim{};
    input.set_claim(role, {has_mouse, has_mouse || has_modal_, may_grab});
}

void OverlayPointers::aim(OverlayRegistry& overlays, const Moment& moment, Input& input) {
    overlays.place_all(placed_);
    const OverlayTargets targets(placed_, moment.is_faded);
    has_modal_ = std::ranges::any_of(placed_, [&](const PlacedOverlay& overlay) {
        return overlay.options.modal && targets.takes_pointers(overlay);
    });
    for (const Hand hand : both_hands) aim_hand(hand, overlays, moment, input);

    const auto target = desktop_.ray ? targets.along(*desktop_.ray, desktop_.ray->origin) : std::nullopt;
    aims_[static_cast<std::size_t>(Pointer::desktop)] =
        target ? Aim{target->overlay->label->id, target->hit.uv * target->overlay->options.mouse_scale} : Aim{};
    placed_.clear();
}

void OverlayPointers::carry(Hand hand, OverlayRegistry& overlays, const Controller& controller) {
    HandState& state = hands_[hand];
    const bool is_grabbing = controller.held_on_interface(Alias::grab);
    if (std::exchange(state.was_grabbing, is_grabbing) != is_grabbing) {
        state.carried = is_grabbing ? aims_[index_of(hand)].overlay : 0;
        HandState& other = hands_[hand == Hand::left ? Hand::right : Hand::left];
        if (other.carried == state.carried) other.carried = 0;
        return;
    }
    for (const PlacedOverlay& overlay : placed_) {
        if (overlay.label->id != state.carried) continue;
        if (!overlay.shape || !overlay.options.movable) state.carried = 0;
        if (state.carried != 0 && state.motion) overlays.move(*overlay.state, *state.motion);
    }
}

PointerInput OverlayPointers::input_of(Hand hand, const Controller& controller, Seconds elapsed) const {
    const std::optional<Press>& press = hands_[hand].press;
    return {controller.held(Alias::ui_click) || press,
            controller.just_pressed(Alias::ui_click) || (press && press->is_new), controller.cancelled(Alias::ui_click),
            controller.pad_on_interface() ? controller.push().y * notches_a_second * elapsed.count() : 0.0F};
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
        input_of(Hand::left, input.left(), elapsed), input_of(Hand::right, input.right(), elapsed),
        PointerInput{desktop_.pressed, desktop_.pressed && !desktop_was_pressed_, false,
                     std::exchange(desktop_.scroll, 0.0F)}};
    desktop_was_pressed_ = desktop_.pressed;

    overlays.place_all(placed_);
    for (const Hand hand : both_hands) carry(hand, overlays, input.controller(role_of(hand)));
    for (const PlacedOverlay& overlay : placed_) {
        OverlayState& state = *overlay.state;
        if (overlay.in_dashboard) {
            follow_laser(overlay, lasers);
            continue;
        }
        for (std::size_t i = 0; i < all_pointers.size(); ++i) {
            const bool is_on_it = aims_[i].overlay == overlay.label->id && overlay.options.mouse_input;
            const auto position = is_on_it ? std::optional(aims_[i].position) : std::nullopt;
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
