#pragma once

#include <array>
#include <cstddef>

#include <vergence/pose.hpp>
#include <vergence/sides.hpp>

namespace vergence {

enum class Finger { thumb, index, middle, ring, little };

/// Its -Z is along the bone towards the fingertip, and its +Y out of the back of the hand.
struct Joint {
    Pose pose;
    float radius = 0.0F;  ///< Metres to the skin.

    bool operator==(const Joint&) const = default;
};

enum class JointSource {
    unknown,
    measured,  ///< Cameras see the fingers.
    inferred,  ///< From a controller that the hand holds.
};

/// A tracked hand, in OpenXR's order: palm, wrist, then each finger from its metacarpal to its tip.
struct HandJoints {
    static constexpr std::size_t count = 26;
    std::array<Joint, count> joints;
    JointSource source = JointSource::unknown;

    /// The thumb has four joints, and the others five.
    static constexpr std::size_t tip_index(Finger finger) { return 5 + 5 * static_cast<std::size_t>(finger); }

    const Joint& palm() const { return joints[0]; }
    const Joint& wrist() const { return joints[1]; }
    const Joint& tip(Finger finger) const { return joints[tip_index(finger)]; }

    /// 0 to 1. A fist is no pinch, though thumb and finger meet in it.
    float pinch() const;
    float fist() const;

    /// Where a controller in this hand would be held, and would point.
    Pose grip(Hand hand) const;
    Pose aim() const;

    bool operator==(const HandJoints&) const = default;
};

}  // namespace vergence
