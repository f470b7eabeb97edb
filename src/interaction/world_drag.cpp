#include "interaction/world_drag.hpp"

#include <algorithm>
#include <cmath>

namespace vergence::detail {
namespace {

/// Metres. Between hands that are closer, a tremor would be a large turn or a large factor.
constexpr float least_span = 0.05F;

/// By how the line between the hands has changed.
void turn_and_scale(glm::vec3 before, glm::vec3 now, const InteractionOptions& options, Rig& rig) {
    const auto is_wide = [](glm::vec3 line) { return std::hypot(line.x, line.z) > least_span; };
    if (is_wide(before) && is_wide(now))
        std::ignore = rig.turn(std::atan2(before.x, before.z) - std::atan2(now.x, now.z));
    if (std::min(glm::length(before), glm::length(now)) <= least_span) return;
    const float wanted = rig.scale() * glm::length(before) / glm::length(now);
    std::ignore = rig.set_scale(
        std::clamp(wanted, std::min(options.least_scale, rig.scale()), std::max(options.most_scale, rig.scale())));
}

}  // namespace

bool WorldDrag::update(PerHand<bool> may_grip, const InteractionContext& context) {
    glm::vec3 before(0.0F);
    glm::vec3 now(0.0F);
    float count = 0;
    for (const Hand hand : both_hands) {
        const Controller& controller = context.controller(hand);
        const TrackedHand& tracked = context.hands[hand];
        const bool gripped = grips_[hand];
        grips_[hand] =
            may_grip[hand] && controller.held(Alias::grab) && (gripped || controller.just_pressed(Alias::grab));
        if (!gripped || !grips_[hand] || !tracked.grip_before) continue;
        before += tracked.grip_before->position;
        now += tracked.grip.position;
        ++count;
    }
    if (count == 0) return false;

    Rig& rig = context.rig;
    const glm::dvec3 gripped = rig.to_absolute(before / count);
    if (const auto& [left, right] = context.hands; count == 2) {
        turn_and_scale(right.grip_before->position - left.grip_before->position,
                       right.grip.position - left.grip.position, context.options, rig);
    }
    return rig.set_absolute_position(rig.absolute_position() + (gripped - rig.to_absolute(now / count))).has_value();
}

}  // namespace vergence::detail
