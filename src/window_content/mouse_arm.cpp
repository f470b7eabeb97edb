#include "window_content/mouse_arm.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace vergence::detail {
namespace {

// In metres. The shoulder is higher and farther forward than a real one, to keep the hand in view.
constexpr glm::vec3 right_shoulder{0.17F, -0.22F, -0.05F};
constexpr float target_distance = 2.0F;
constexpr float usual_reach = 0.38F;
constexpr float shortest_reach = 0.18F;
constexpr float longest_reach = 1.48F;
constexpr float reach_per_notch = 0.05F;

constexpr Seconds glide{0.04F};  // The time constant.

/// A controller points from its nose, 40° below the line of its handle.
Pose grip_for(const Pose& aim) {
    const Pose aim_in_grip{{0.0F, 0.0F, -0.1F}, glm::angleAxis(glm::radians(-40.0F), glm::vec3(1, 0, 0))};
    return aim * inverse(aim_in_grip);
}

/// With no roll. `direction` is of unit length.
glm::quat facing(glm::vec3 direction) {
    const float pitch = std::asin(std::clamp(direction.y, -1.0F, 1.0F));
    return from_yaw(std::atan2(-direction.x, -direction.z)) * glm::angleAxis(pitch, glm::vec3(1, 0, 0));
}

Motion motion_between(const Pose& from, const Pose& to, Seconds elapsed) {
    if (from == to || elapsed <= Seconds::zero()) return {to, glm::vec3(0.0F), glm::vec3(0.0F)};
    glm::quat turn = to.orientation * glm::conjugate(from.orientation);
    if (turn.w < 0.0F) turn = -turn;

    // Not `glm::angle`, whose arc cosine loses the small turns of one frame.
    const glm::vec3 axis(turn.x, turn.y, turn.z);
    const float sine = glm::length(axis);
    const glm::vec3 rotation = sine > 0.0F ? axis * (2.0F * std::atan2(sine, turn.w) / sine) : axis;
    return {to, (to.position - from.position) / elapsed.count(), rotation / elapsed.count()};
}

}  // namespace

MouseArm::MouseArm(Hand hand)
    : shoulder_(right_shoulder * glm::vec3(hand == Hand::right ? 1 : -1, 1, 1)),
      wanted_{{0.0F, 0.0F, -target_distance}, usual_reach},
      posture_(wanted_) {}

void MouseArm::point_along(const Ray& sight) { wanted_.target = sight.origin + target_distance * sight.direction; }

void MouseArm::reach(float notches) {
    wanted_.reach = std::clamp(wanted_.reach + notches * reach_per_notch, shortest_reach, longest_reach);
}

void MouseArm::roll(float radians) {
    roll_ = std::clamp(roll_ + radians, -std::numbers::pi_v<float>, std::numbers::pi_v<float>);
}

std::optional<MouseArm::Placement> MouseArm::step(const Pose& head, Seconds elapsed) {
    // What is left of the way. The last hair is skipped, so that a hand comes to a true rest.
    const Posture gap{posture_.target - wanted_.target, posture_.reach - wanted_.reach};
    const float left = glm::length(gap.target) + std::abs(gap.reach) < 1e-4F ? 0.0F : std::exp(-elapsed / glide);
    posture_ = {wanted_.target + left * gap.target, wanted_.reach + left * gap.reach};

    const glm::vec3 direction = glm::normalize(posture_.target - shoulder_);
    const Pose aim = head * Pose{shoulder_ + posture_.reach * direction,
                                 facing(direction) * glm::angleAxis(roll_, glm::vec3(0, 0, -1))};
    const Pose grip = grip_for(aim);
    const Placement now{motion_between(placement_ ? placement_->grip.pose : grip, grip, elapsed), aim};
    return std::exchange(placement_, now) == now ? std::nullopt : placement_;
}

}  // namespace vergence::detail
