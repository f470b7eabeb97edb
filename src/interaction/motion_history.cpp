#include "interaction/motion_history.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace vergence::detail {
namespace {

/// Long enough to even out jitter and the flinch of letting go, short enough to follow a flick.
constexpr std::chrono::milliseconds window{40};

glm::vec3 median(glm::vec3 a, glm::vec3 b, glm::vec3 c) { return glm::clamp(c, glm::min(a, b), glm::max(a, b)); }

}  // namespace

glm::vec3 turn_between(glm::quat from, glm::quat to) {
    const glm::quat turn = to * glm::conjugate(from);
    const glm::vec3 axis = glm::vec3(turn.x, turn.y, turn.z) * std::copysign(1.0F, turn.w);
    const float sine = glm::length(axis);
    return sine > 0.0F ? axis / sine * 2.0F * std::atan2(sine, std::abs(turn.w)) : glm::vec3(0.0F);
}

void MotionHistory::add(Time time, const std::optional<Motion>& motion) {
    if (!motion || !is_valid(motion->pose)) return clear();
    const float elapsed = last_ ? Seconds(time - last_time_).count() : 0.0F;

    // The runtime's own rates come from its inertial sensors, and are better than any difference of poses.
    if (motion->velocity || elapsed > 0.0F) {
        const Pose before = last_.value_or(motion->pose);
        const float rate = elapsed > 0.0F ? 1.0F / elapsed : 0.0F;
        const Sample sample{
            time, motion->velocity.value_or((motion->pose.position - before.position) * rate),
            motion->angular_velocity.value_or(turn_between(before.orientation, motion->pose.orientation) * rate)};
        if (is_finite(sample.velocity) && is_finite(sample.spin)) samples_[count_++ % samples_.size()] = sample;
    }
    last_ = motion->pose;
    last_time_ = time;
}

/// A running median of three, which takes out a single wild sample and leaves a steady rise as it is. The newest has
/// only one neighbour, so a line through those before it stands in for the other.
glm::vec3 MotionHistory::filtered(glm::vec3 Sample::* rate, std::size_t age) const {
    const auto raw = [&](std::size_t at) { return at_age(at).*rate; };
    const auto inner = [&](std::size_t at) {
        at = std::min(at, size() - 2);
        return median(raw(at - 1), raw(at), raw(at + 1));
    };
    if (size() < 3) return raw(age);
    return age > 0 ? inner(age) : median(raw(0), inner(1), 3.0F * inner(1) - 2.0F * inner(2));
}

Motion MotionHistory::carried(const Pose& pose) const {
    Sample sum;
    float taken = 0.0F;
    for (std::size_t age = 0; age < size() && last_time_ - at_age(age).time < window; ++age) {
        sum.velocity += filtered(&Sample::velocity, age);
        sum.spin += filtered(&Sample::spin, age);
        ++taken;
    }
    if (taken == 0.0F) return {pose, glm::vec3(0.0F), glm::vec3(0.0F)};
    const glm::vec3 spin = sum.spin / taken;
    return {pose, sum.velocity / taken + glm::cross(spin, pose.position - last_->position), spin};
}

}  // namespace vergence::detail
