#include "interaction/mechanism.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vergence::detail {
namespace {

using Kind = Mechanism::Kind;

/// Metres. A hand that is nearer to a hinge's axis has no angle round it to speak of.
constexpr float least_arm = 0.01F;

bool slides(const Mechanism& mechanism) { return mechanism.kind == Kind::button || mechanism.kind == Kind::slider; }

/// From one stop to the next. Without detents, the limits are the stops.
float pitch_of(const Mechanism& mechanism) {
    return (mechanism.most - mechanism.least) / static_cast<float>(std::max(mechanism.detents, 2) - 1);
}

/// Whether a stop lies on the way, its end included and its start not.
bool passes_stop(const Mechanism& mechanism, float from, float to) {
    constexpr float rounding = 1e-4F;
    const auto in_stops = [&](float value) {
        const float stops = (value - mechanism.least) / pitch_of(mechanism);
        return std::floor((to > from ? stops : -stops) + rounding);
    };
    return in_stops(to) != in_stops(from);
}

/// The change of value for a move of the grip, which is given relative to the rest pose.
float change_for(const Mechanism& mechanism, const Pose& from, const Pose& to, float metre) {
    const glm::vec3 axis = mechanism.axis;
    if (slides(mechanism)) return glm::dot(to.position - from.position, axis);
    if (mechanism.kind == Kind::knob) return glm::dot(turn_between(from.orientation, to.orientation), axis);

    const glm::vec3 before = glm::cross(axis, from.position / metre);
    const glm::vec3 now = glm::cross(axis, to.position / metre);
    if (std::min(glm::length(before), glm::length(now)) < least_arm) return 0.0F;
    return std::atan2(glm::dot(glm::cross(before, now), axis), glm::dot(before, now));
}

}  // namespace

std::optional<Pose> rest_of(const Mechanism& mechanism, const World& world) {
    if (mechanism.mount == 0) return mechanism.rest;
    const auto mount = world.pose_of(mechanism.mount);
    return mount ? std::optional(*mount * mechanism.rest) : std::nullopt;
}

std::optional<Pose> pose_at(const Mechanism& mechanism, float value, const World& world) {
    const auto rest = rest_of(mechanism, world);
    if (!rest) return std::nullopt;
    return *rest * (slides(mechanism) ? Pose{value * mechanism.axis}
                                      : Pose{.orientation = glm::angleAxis(value, mechanism.axis)});
}

void move_to(float value, ObjectId object, Thing& thing, Hand hand, const InteractionContext& context) {
    const Mechanism& mechanism = *thing.mechanism();
    value = std::clamp(value, mechanism.least, mechanism.most);
    if (value == thing.value || std::isnan(value)) return;
    const float before = std::exchange(thing.value, value);
    const auto pose = pose_at(mechanism, value, context.world);
    if (!pose) return;

    InteractionEvent event{InteractionEvent::Kind::moved, hand, object, {*pose}, false, value};
    context.events.push_back(event);
    if (thing.is_button() || !passes_stop(mechanism, before, value)) return;
    event.kind = InteractionEvent::Kind::detent;
    context.events.push_back(event);
    context.tick(hand, mechanism.tick);
}

float settled_value(const Thing& thing) {
    const Mechanism& mechanism = *thing.mechanism();
    if (mechanism.springs_back) return mechanism.value;
    if (mechanism.detents == 0) return thing.value;
    return mechanism.least + pitch_of(mechanism) * std::round((thing.value - mechanism.least) / pitch_of(mechanism));
}

float MechanismGrip::follow(const Thing& thing, const Pose& rest, const std::optional<Pose>& grip, float metre) {
    const auto before = std::exchange(last_, grip ? std::optional(inverse(rest) * *grip) : std::nullopt);
    if (!before || !last_) return thing.value;
    const Mechanism& mechanism = *thing.mechanism();
    const float wanted = thing.value + overshoot_ + change_for(mechanism, *before, *last_, metre);
    const float value = std::clamp(wanted, mechanism.least, mechanism.most);

    // Fingers slip on a knob, so it turns back at once. The others wait for the hand to return.
    overshoot_ = mechanism.kind == Kind::knob ? 0.0F : wanted - value;
    return value;
}

}  // namespace vergence::detail
