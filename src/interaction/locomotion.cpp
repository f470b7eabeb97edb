#include "interaction/locomotion.hpp"

#include <algorithm>
#include <cmath>

#include "input/bare_hands.hpp"

namespace vergence::detail {
namespace {

using Kind = InteractionEvent::Kind;

constexpr Seconds vignette_time{0.2F};

/// A stick turns the user smoothly once it is this far to the side, so that pushing it forward does not.
constexpr float turning_push = 0.3F;

/// Takes a value from 0 to 1 towards one of its ends. All the way takes `time`.
float approach(float value, bool rises, Seconds time, float elapsed) {
    const float step = time.count() > 0.0F ? elapsed / time.count() : 1.0F;
    return std::clamp(value + (rises ? step : -step), 0.0F, 1.0F);
}

bool has_stick(Hand hand, const Controller& controller) {
    return controller.connected() && contains(controller.profile()->layouts[hand].sticks, Control::pad);
}

/// In tracking space.
glm::vec3 wanted_velocity(Hand hand, Moving moving, const InteractionContext& context) {
    const glm::vec2 push = context.controller(hand).push();
    const std::optional<Pose>& facing = moving == Moving::by_hand ? context.hands[hand].aim : context.head;
    if (!facing) return {};
    return from_yaw(yaw_of(facing->orientation)) * glm::vec3(push.x, 0, -push.y) *
           (context.options.walking_speed / std::max(glm::length(push), 1.0F));
}

}  // namespace

/// Once for each push. A flick from one side to the other may pass the centre between two frames.
bool Locomotion::snap(Hand hand, bool may_turn, const InteractionContext& context) {
    const Controller& controller = context.controller(hand);
    const bool left = controller.just_pressed(Control::dpad_left);
    const bool right = controller.just_pressed(Control::dpad_right);
    if ((controller.mask(Stage::press) & dpad_controls) == 0 ||
        (left && controller.just_released(Control::dpad_right)) ||
        (right && controller.just_released(Control::dpad_left)))
        has_turned_[hand] = false;

    const float angle = (static_cast<float>(left) - static_cast<float>(right)) * context.options.snap_turn;
    if (!may_turn || has_turned_[hand] || angle == 0.0F || !context.rig.turn(angle, context.head->position))
        return false;
    context.events.push_back({Kind::turned, hand});
    return has_turned_[hand] = true;
}

bool Locomotion::turn_smoothly(Hand hand, const InteractionContext& context) {
    const Controller& controller = context.controller(hand);
    const glm::vec2 push = controller.push();
    const float share = (std::abs(push.x) - turning_push) / (1.0F - turning_push);
    const bool is_meant =
        std::abs(push.x) > std::abs(push.y) && (has_stick(hand, controller) || controller.held(Control::pad));
    const float angle = std::copysign(share, -push.x) * context.options.turn_speed * context.elapsed;
    return is_meant && share > 0.0F && context.rig.turn(angle, context.head->position);
}

void Locomotion::land_if_dark(const InteractionContext& context) {
    blink_.advance(context.moment.time);
    const bool can_land = context.enabled && !context.moment.recentered;
    if (!leap_ || (can_land && !blink_.arrived())) return;
    const glm::vec3 target = context.rig.to_world(leap_->target);
    if (can_land && context.head && teleport(context.rig, context.feet(), target, leap_->turn)) {
        context.events.push_back({Kind::teleported, leap_->hand, 0, {{target}}});
        head_guard_.reset();
        walker_.reset();
    }
    leap_.reset();
    blink_.go_to(0.0F, context.options.blink_in);
}

void Locomotion::update(PerHand<bool> is_free, const InteractionContext& context) {
    const InteractionOptions& options = context.options;
    const Comfort comfort = context.moment.choices.over(options.comfort);
    const bool may_point = context.enabled && !context.moment.menu_is_open;
    head_guard_.update(context);
    const bool may_move = may_point && context.head && !head_guard_.is_in_wall();

    bool is_gliding = false;
    glm::vec3 velocity(0.0F);
    for (const Hand hand : both_hands) {
        const Controller& controller = context.controller(hand);
        const bool has_pad = may_move && !leap_ && !controller.pad_on_interface() && !pointers_[hand].is_on();
        const bool walks = comfort.moving != Moving::teleport && hand != comfort.dominant_hand;
        if (has_pad && walks) velocity = wanted_velocity(hand, comfort.moving, context);

        // On a trackpad one press is both the d-pad's and the pointer's. At the sides it turns.
        const bool is_smooth = comfort.turning == Turning::smooth;
        const bool snaps = snap(hand, has_pad && !walks && !is_smooth, context);
        const bool glides = has_pad && !walks && is_smooth && turn_smoothly(hand, context);
        is_gliding |= glides;

        const bool stick_aims = options.stick_teleport && has_pad && !walks && has_stick(hand, controller);
        const HandPointer::Starts starts{
            .alias = !snaps && !glides,
            .stick = stick_aims && !has_turned_[hand],
            .pinch = options.pinch_teleport && is_free[hand] && is_bare_hand(controller.profile())};
        const auto leap = pointers_[hand].follow(starts, may_point, context);
        if (!leap || leap_) continue;
        leap_ = leap;
        blink_.go_to(1.0F, options.blink_out);
    }
    land_if_dark(context);

    if (!context.enabled) walker_.reset();
    const bool may_walk = context.head && context.moment.focused && !leap_ && !head_guard_.is_in_wall();
    walking_velocity_ = may_walk ? walker_.update(velocity, context) : glm::vec3(0.0F);
    const bool may_drag = may_move && options.drag_world && !leap_;
    const bool is_dragged = drag_.update({may_drag && is_free.left, may_drag && is_free.right}, context);
    if (is_dragged) walker_.reset();

    is_gliding |= is_dragged || walking_velocity_ != glm::vec3(0.0F);
    vignette_ = approach(vignette_, comfort.vignette && is_gliding, vignette_time, context.elapsed);
    const bool in_wall = head_guard_.is_in_wall();
    in_wall_ = approach(in_wall_, in_wall, in_wall ? options.blink_out : options.blink_in, context.elapsed);

    // Last, so that the lines are where this frame's views are.
    for (const Hand hand : both_hands) pointers_[hand].trace(options.teleport && !in_wall, context);
}

}  // namespace vergence::detail
