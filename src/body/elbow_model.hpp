#pragma once

#include <array>
#include <cstddef>

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <vergence/pose.hpp>
#include <vergence/sides.hpp>

// An elbow lies on a circle about the line from shoulder to wrist, so the model gives one angle. Every term of it is
// bounded and smooth. tools/fit_elbow.cpp fits the weights.
namespace vergence::detail::body {

/// What the model sees of an arm: mirrored to be a right arm, turned so that the chest faces -Z, and in arm lengths.
struct ArmView {
    glm::dvec3 along{0, 0, -1};  ///< Unit, from the shoulder to the wrist.
    double reach = 0;            ///< From 0, folded, to 1.
    glm::dmat3 hand{0.0};        ///< The wrist's axes. Zero if unknown.
    glm::dmat3 to_world{1.0};    ///< For directions. It mirrors for a left arm.
};

inline constexpr std::size_t place_terms = 7;
inline constexpr std::size_t hand_terms = 6;

/// The weights for where the wrist is, then those for how it is turned.
using ElbowWeights = std::array<double, place_terms + hand_terms>;

extern const ElbowWeights fitted_elbow_weights;

ArmView view_arm(Hand hand, const Pose& head, glm::vec3 shoulder, const Pose& wrist, float arm_length);

/// The unit vector from the shoulder-to-wrist line to the elbow, in the view's space.
glm::dvec3 bend_direction(const ArmView& arm, const ElbowWeights& weights = fitted_elbow_weights);

}  // namespace vergence::detail::body
