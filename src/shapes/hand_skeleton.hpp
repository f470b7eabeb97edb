#pragma once

#include <array>

#include <vergence/hand_joints.hpp>

namespace vergence::detail {

/// Radians, by finger. A thumb's three bones begin at its metacarpal, and the others' at their knuckles.
struct HandPosture {
    std::array<float, 5> spread{};     ///< Towards the thumb's side.
    std::array<glm::vec3, 5> curls{};  ///< Of each bone, towards the palm.
};

/// An adult's right hand, with its wrist at the origin.
HandJoints right_hand(const HandPosture& posture);

/// Flat, with the fingers well apart. The surface is modelled on it.
const HandJoints& rest_hand();

/// The thumb has four joints, and the others five.
constexpr std::size_t first_joint(Finger finger) {
    return HandJoints::tip_index(finger) - (finger == Finger::thumb ? 3 : 4);
}

inline constexpr std::array all_fingers{Finger::thumb, Finger::index, Finger::middle, Finger::ring, Finger::little};

}  // namespace vergence::detail
