#include <algorithm>

#include <vergence/hand_joints.hpp>

namespace vergence {
namespace {

/// Metres between the skins of thumb and finger. Tracking rarely shows them closer than the first.
constexpr float closed_gap = 0.008F;
constexpr float open_gap = 0.05F;

/// From the wrist to a fingertip, as a share of the way along the bones.
constexpr float closed_reach = 0.5F;
constexpr float open_reach = 0.85F;

float closure(float value, float closed, float open) {
    return value < open ? std::min((open - value) / (open - closed), 1.0F) : 0.0F;
}

float reach_of(const HandJoints& hand, Finger finger) {
    const std::size_t tip = HandJoints::tip_index(finger);
    glm::vec3 at = hand.wrist().pose.position;
    float along = 0.0F;
    for (std::size_t joint = tip - 3; joint <= tip; ++joint) {
        along += glm::distance(at, hand.joints[joint].pose.position);
        at = hand.joints[joint].pose.position;
    }
    return along > 0.0F ? glm::distance(hand.wrist().pose.position, at) / along : 1.0F;
}

}  // namespace

float HandJoints::fist() const {
    // The index finger is left out, since it is busy pointing and pinching.
    const float reach =
        (reach_of(*this, Finger::middle) + reach_of(*this, Finger::ring) + reach_of(*this, Finger::little)) / 3;
    return closure(reach, closed_reach, open_reach);
}

float HandJoints::pinch() const {
    const Joint& thumb = tip(Finger::thumb);
    const Joint& index = tip(Finger::index);
    const float gap = glm::distance(thumb.pose.position, index.pose.position) - thumb.radius - index.radius;
    const float tucked_in = std::min(fist(), closure(reach_of(*this, Finger::index), closed_reach, open_reach));
    return closure(gap, closed_gap, open_gap) * (1.0F - tucked_in);
}

Pose HandJoints::grip(Hand hand) const {
    // A grip's -Z runs through the fist towards the thumb, and its +Y towards the wrist.
    const float side = hand == Hand::right ? 1.0F : -1.0F;
    const glm::mat3 axes({0, side, 0}, {0, 0, 1}, {side, 0, 0});
    return palm().pose * Pose{{0, -0.03F, 0}, glm::quat_cast(axes)};
}

/// From the index finger's knuckle, which a pinch hardly moves.
Pose HandJoints::aim() const { return {joints[tip_index(Finger::index) - 3].pose.position, palm().pose.orientation}; }

}  // namespace vergence
