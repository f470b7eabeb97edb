#include "interaction/hand_pointer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace vergence::detail {
namespace {

using Kind = InteractionEvent::Kind;

constexpr glm::vec3 up{0, 1, 0};
constexpr float above_the_eyes = 0.1F;
constexpr float gravity = 9.81F;
constexpr float flight_time = 2.0F;  // Seconds.
constexpr float step_height = 0.3F;  // What is lower is stepped over, not stood in.

bool can_stand_on(const SurfaceHit& hit, const InteractionContext& context) {
    const InteractionOptions& options = context.options;
    const Ray ground = context.rig.to_tracking(Ray{hit.point, hit.normal});
    if (!hit.walkable || ground.direction.y < std::cos(options.steepest_ground)) return false;
    const float headroom = std::max(options.headroom, context.eye_height + above_the_eyes);
    if (context.cast(ground.origin + 0.02F * up, ground.origin + headroom * up)) return false;

    constexpr int ways = 8;
    for (int way = 0; way < ways; ++way) {
        const glm::vec3 aside = from_yaw(2 * std::numbers::pi_v<float> * static_cast<float>(way) / ways) *
                                glm::vec3(options.elbow_room, 0, 0);
        // Outward for walls, and upward for table tops and rails.
        if (context.cast(ground.origin + step_height * up + aside, ground.origin + headroom * up + aside)) return false;
        for (const float height : {step_height, headroom}) {
            if (context.cast(ground.origin + height * up, ground.origin + height * up + aside)) return false;
        }
    }
    return true;
}

}  // namespace

std::optional<glm::vec3> HandPointer::follow(const Controller& controller, bool may_begin, bool enabled,
                                             const InteractionContext& context) {
    // What is chosen is what the user saw, and not where letting go has jerked the hand to.
    const bool chooses = on_ && enabled && hit_ && controller.just_pressed(Alias::pointer_set);
    on_ = enabled && controller.held(Alias::pointer) && (on_ || (may_begin && controller.just_pressed(Alias::pointer)));
    if (!chooses) return std::nullopt;
    context.events.push_back({Kind::select, hand_, hit_->object, {{hit_->point}}});
    return can_teleport_ ? std::optional(hit_->point) : std::nullopt;
}

void HandPointer::lay_out(const Pose& aim, const InteractionContext& context) {
    const InteractionOptions& options = context.options;
    const bool is_arc = options.pointer == PointerShape::arc;
    const glm::vec3 way = aim.orientation * glm::vec3(0, 0, -1);

    glm::vec3 from = aim.position;
    points_[count_++] = context.rig.to_world(from);
    while (!hit_ && count_ < (is_arc ? points_.size() : 2)) {
        const float time = flight_time * static_cast<float>(count_) / arc_segments;
        const glm::vec3 to = aim.position + (is_arc ? (way * options.arc_speed - up * gravity * time / 2.0F) * time
                                                    : way * options.laser_reach);
        hit_ = context.cast(from, to);
        points_[count_++] = hit_ ? hit_->point : context.rig.to_world(to);
        from = to;
    }
}

void HandPointer::trace(const std::optional<Pose>& aim, const std::optional<Pose>& head,
                        const InteractionContext& context) {
    const SurfaceHit before = hit_.value_or(SurfaceHit{});
    count_ = 0;
    hit_.reset();
    if (on_ && aim) lay_out(*aim, context);

    // A hand that is poked through a wall must not take its owner along.
    can_teleport_ = hit_ && head && context.options.teleport && can_stand_on(*hit_, context) &&
                    !context.cast(head->position, aim->position);

    const SurfaceHit now = hit_.value_or(SurfaceHit{});
    if (now.object == before.object) return;
    if (before.object != 0) context.events.push_back({Kind::pointer_leave, hand_, before.object, {{before.point}}});
    if (now.object != 0) context.events.push_back({Kind::pointer_enter, hand_, now.object, {{now.point}}});
}

}  // namespace vergence::detail
