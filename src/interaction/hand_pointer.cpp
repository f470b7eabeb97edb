#include "interaction/hand_pointer.hpp"

#include <algorithm>
#include <cmath>

#include "interaction/ground.hpp"

namespace vergence::detail {
namespace {

using Kind = InteractionEvent::Kind;

constexpr float gravity = 9.81F;

// Seconds of flight. The far part falls 490 m, for the way down from a roof.
constexpr float near_time = 2.0F;
constexpr float far_time = 8.0F;

/// Metres. A second ray this far aside finds planks and gratings where the first slips through.
constexpr glm::vec3 beside{0.027F, 0, 0.019F};

/// A stick within this angle of forward keeps the way the user faces. Radians.
constexpr float straight_ahead = 0.26F;

/// A stick that is pushed less far is on its way back, and its angle means nothing.
constexpr float firm_push = 0.8F;

/// Of the grip's travel. A pinch also ends when the hand closes to a fist, which is not letting go.
constexpr float closing_fist = 0.2F;

}  // namespace

PointerLine HandPointer::line() const {
    const bool shows_facing = source_ == Source::stick && target_;
    return {std::span(points_).first(count_), hit_, target_.has_value(),
            shows_facing ? std::optional(facing_) : std::nullopt};
}

void HandPointer::begin(Starts starts, const Controller& controller) {
    turn_ = 0.0F;
    first_grip_ = controller.grip();
    if (starts.alias && controller.just_pressed(Alias::pointer) && controller.held(Alias::pointer)) {
        source_ = Source::alias;
    } else if (starts.stick && controller.just_pressed(Control::dpad_up)) {
        source_ = Source::stick;
    } else if (starts.pinch && controller.just_pressed(Alias::use) && !controller.is_bound(Alias::pointer)) {
        source_ = Source::pinch;
    }
}

std::optional<Leap> HandPointer::follow(Starts starts, bool allowed, const InteractionContext& context) {
    const Controller& controller = context.controller(hand_);
    bool goes_on = false;
    bool chooses = false;
    switch (source_) {
    case Source::none:
        if (allowed) begin(starts, controller);
        return std::nullopt;
    case Source::alias:
        goes_on = controller.held(Alias::pointer);
        chooses = controller.just_pressed(Alias::pointer_set);
        break;
    case Source::stick:
        goes_on = (controller.mask(Stage::press) & dpad_controls) != 0;
        chooses = !goes_on && !controller.cancelled(Control::pad);
        if (const glm::vec2 pad = controller.pad(); glm::length(pad) > firm_push) {
            const float angle = std::atan2(-pad.x, pad.y);
            turn_ = std::abs(angle) > straight_ahead ? angle : 0.0F;
        }
        break;
    case Source::pinch:
        goes_on = controller.held(Alias::use);
        chooses = !goes_on && !controller.cancelled(Alias::use) && controller.grip() < first_grip_ + closing_fist;
    }
    if (!goes_on || !allowed) source_ = Source::none;

    // What is chosen is what the user saw, and not where letting go has jerked the hand to.
    if (!chooses || !allowed || !hit_) return std::nullopt;
    context.events.push_back({Kind::select, hand_, hit_->object, {{hit_->point}}});
    if (!target_ || context.moment.recentered) return std::nullopt;
    return Leap{hand_, *target_, turn_};
}

std::optional<SurfaceHit> HandPointer::cast_segment(glm::vec3 from, glm::vec3 to,
                                                    const InteractionContext& context) const {
    const auto hit = context.cast(from, to);
    if (to.y >= from.y || !context.options.teleport || (hit && hit->object != 0)) return hit;
    const auto second = context.cast(from + beside, to + beside);
    if (!second) return hit;
    const float step = context.options.step_height;
    const glm::vec3 spot = context.surface(*second).origin;
    const bool is_higher = !hit || spot.y > context.surface(*hit).origin.y + step;

    // On a slope the first ray may only be late, and meet the same ground in the next segment.
    const auto has_gap = [&] { return !context.cast(spot - beside + step * upward, spot - beside - step * upward); };
    const auto slipped = [&] { return hit || !context.cast(to, to - step * upward) || has_gap(); };
    return is_higher && ground_at(spot, step, context) && slipped() ? second : hit;
}

void HandPointer::lay_out(const Pose& aim, const InteractionContext& context) {
    const InteractionOptions& options = context.options;
    const bool is_arc = options.pointer == PointerShape::arc;
    const glm::vec3 way = aim.orientation * glm::vec3(0, 0, -1);

    glm::vec3 from = aim.position;
    points_[count_++] = context.rig.to_world(from);
    while (!hit_ && count_ < (is_arc ? points_.size() : 2)) {
        const std::size_t near_count = std::min(count_, near_segments);
        const float time = near_time * static_cast<float>(near_count) / near_segments +
                           far_time * static_cast<float>(count_ - near_count) / far_segments;
        const glm::vec3 to = aim.position + (is_arc ? (way * options.arc_speed - upward * gravity * time / 2.0F) * time
                                                    : way * options.laser_reach);
        hit_ = cast_segment(from, to, context);
        points_[count_++] = hit_ ? hit_->point : context.rig.to_world(to);
        from = to;
    }
    if (!hit_) count_ = std::min(count_, near_segments + 1);
}

void HandPointer::trace(bool may_teleport, const InteractionContext& context) {
    const SurfaceHit before = hit_.value_or(SurfaceHit{});
    const std::optional<Pose>& aim = context.hands[hand_].aim;
    const unsigned failures = context.world.failed_casts();
    count_ = 0;
    hit_.reset();
    target_.reset();
    if (is_on() && aim) lay_out(*aim, context);

    // A hand that is poked through a wall must not take its owner along.
    if (hit_ && context.head && may_teleport && can_stand_on(*hit_, context) &&
        !context.cast(context.head->position, aim->position) && context.world.failed_casts() == failures) {
        target_ = context.rig.to_tracking(hit_->point);
        facing_ = context.rig.ray({.orientation = from_yaw(yaw_of(context.head->orientation) + turn_)}).direction;
    }

    const SurfaceHit now = hit_.value_or(SurfaceHit{});
    if (now.object == before.object) return;
    if (before.object != 0) context.events.push_back({Kind::pointer_leave, hand_, before.object, {{before.point}}});
    if (now.object != 0) context.events.push_back({Kind::pointer_enter, hand_, now.object, {{now.point}}});
}

void HandPointer::carry(const Rig& from, const Rig& to) {
    for (glm::vec3& point : std::span(points_).first(count_)) point = to.to_world(from.to_tracking(point));
    if (!hit_) return;
    const Ray surface = to.to_world(from.to_tracking(Ray{hit_->point, hit_->normal}));
    hit_->point = surface.origin;
    hit_->normal = surface.direction;
    facing_ = to.to_world(from.to_tracking(Ray{.direction = facing_})).direction;
}

}  // namespace vergence::detail
