#include "interaction/hand_grasp.hpp"

#include <utility>

namespace vergence::detail {
namespace {

using Kind = InteractionEvent::Kind;

std::optional<Pose> pose_of(ObjectId object, const WorldQueries& world) {
    const auto pose = world.pose_of ? world.pose_of(object) : std::nullopt;
    return pose && is_valid(*pose) ? pose : std::nullopt;
}

}  // namespace

std::optional<Held> HandGrasp::held(const Rig& rig) const {
    return held_ != 0 ? std::optional(Held{held_, rig.to_world(grip_ * offset_)}) : std::nullopt;
}

void HandGrasp::track(const Interaction::Moment& moment, const Device& device) {
    // An estimated pose snaps to the true one when the hand is seen again.
    if (std::exchange(was_tracked_, device.tracked) != device.tracked || moment.recentered) history_.clear();
    const std::optional<Motion>& grip = device.motion;
    history_.add(moment.time, grip);
    has_grip_ = grip && is_valid(grip->pose);
    if (has_grip_) grip_ = grip->pose;
}

void HandGrasp::update(const Controller& controller, bool enabled, HandGrasp& other,
                       const InteractionContext& context) {
    if (used_ != 0 && (!enabled || !controller.held(Alias::use)))
        stop_using(!enabled || controller.cancelled(Alias::use), context);
    if (held_ != 0) {
        const bool taken_away = !enabled || controller.cancelled(Alias::grab) || !pose_of(held_, context.world);
        if (taken_away || !controller.held(Alias::grab)) release(taken_away, context);
    }

    feel(enabled, context);
    if (controller.just_pressed(Alias::grab) && touched_.grabbable && held_ == 0) grab(other, context);
    if (controller.just_pressed(Alias::use) && touched_.object != 0 && used_ == 0) {
        used_ = touched_.object;
        context.events.push_back({Kind::used, hand_, used_});
    }
}

/// A hand that holds something touches that, and nothing else.
void HandGrasp::feel(bool enabled, const InteractionContext& context) {
    if (held_ != 0) return;
    const ObjectId before = std::exchange(touched_, {}).object;
    if (enabled && has_grip_ && context.world.overlap) {
        const float radius = context.options.touch_radius * context.rig.world_per_metre();
        touched_ = context.world.overlap(context.rig.to_world(grip_.position), radius).value_or(Contact{});
    }
    if (touched_.object == before) return;
    if (before != 0) context.events.push_back({Kind::untouched, hand_, before});
    if (touched_.object != 0) context.events.push_back({Kind::touched, hand_, touched_.object});
}

void HandGrasp::grab(HandGrasp& other, const InteractionContext& context) {
    auto pose = touched_.object != 0 ? pose_of(touched_.object, context.world) : std::nullopt;
    if (!pose) return;
    if (other.held_ == touched_.object) {
        pose = other.held(context.rig)->pose;
        other.release(true, context);
    }
    held_ = touched_.object;
    offset_ = inverse(grip_) * context.rig.to_tracking(*pose);
    context.events.push_back({Kind::grabbed, hand_, held_, {*pose}});
}

void HandGrasp::release(bool cancelled, const InteractionContext& context) {
    if (used_ == held_) stop_using(cancelled, context);
    const Pose pose = grip_ * offset_;
    const Motion motion = cancelled ? Motion{pose, glm::vec3(0.0F), glm::vec3(0.0F)} : history_.carried(pose);
    context.events.push_back({Kind::released, hand_, std::exchange(held_, 0), context.rig.to_world(motion), cancelled});
}

void HandGrasp::stop_using(bool cancelled, const InteractionContext& context) {
    context.events.push_back(
        {.kind = Kind::unused, .hand = hand_, .object = std::exchange(used_, 0), .cancelled = cancelled});
}

}  // namespace vergence::detail
