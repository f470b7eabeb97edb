#include "interaction/motion_history.hpp"

#include <algorithm>
#include <cmath>

namespace vergence::detail {
namespace {

/// Long enough to even out jitter and the flinch of letting go, short enough to follow a flick.
constexpr std::chrono::milliseconds window{40};

/// The shortest turn from one to the other, as its axis times its angle.
glm::vec3 turn_between(glm::quat from, glm::quat to) {
    const glm::quat turn = to * glm::conjugate(from);
    const glm::vec3 axis = glm::vec3(turn.x, turn.y, turn.z) * std::copysign(1.0F, turn.w);
    const float sine = glm::length(axis);
    return sine > 0.0F ? axis / sine * 2.0F * std::atan2(sine, std::abs(turn.w)) : glm::vec3(0.0F);
}

}  // namespace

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

Motion MotionHistory::carried(const Pose& pose) const {
    Sample sum;
    float taken = 0.0F;
    for (std::size_t age = 0; age < std::min(count_, samples_.size()); ++age) {
        const Sample& sample = samples_[(count_ - 1 - age) % samples_.size()];
        if (last_time_ - sample.time >= window) break;
        sum.velocity += sample.velocity;
        sum.spin += sample.spin;
        ++taken;
    }
    if (taken == 0.0F) return {pose, glm::vec3(0.0F), glm::vec3(0.0F)};
    const glm::vec3 spin = sum.spin / taken;
    return {pose, sum.velocity / taken + glm::cross(spin, pose.position - last_->position), spin};
}

}  // namespace vergence::detail
