#pragma once

#include <cmath>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

// In doubles, where no finite float overflows when squared, and a difference of floats loses nothing that matters.
namespace vergence::detail::body {

/// `vector` at unit length, or `fallback` if it is zero or not finite.
inline glm::dvec3 unit_or(const glm::dvec3& vector, const glm::dvec3& fallback) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : fallback;
}

/// Some unit vector at right angles to the unit vector `axis`: downward, unless `axis` is steep.
inline glm::dvec3 any_across(const glm::dvec3& axis) {
    return glm::normalize(std::abs(axis.y) < 0.9 ? axis * axis.y - glm::dvec3(0, 1, 0)
                                                 : glm::dvec3(0, 0, 1) - axis * axis.z);
}

/// Whether `vector` is finite and more than `sine` out of line with the unit vector `axis`.
inline bool is_across(const glm::dvec3& axis, const glm::dvec3& vector, double sine) {
    return glm::length(glm::cross(axis, vector)) > sine * glm::length(vector);
}

/// The unit vector at right angles to the unit vector `axis` that is nearest `toward`; any, if that is in line.
inline glm::dvec3 across(const glm::dvec3& axis, const glm::dvec3& toward) {
    const glm::dvec3 rest = toward - axis * glm::dot(axis, toward);
    const double squared = glm::dot(rest, rest);
    // Below a sine of 1e-7, the direction is only the rounding of the caller's floats. NaN fails the test too.
    return squared > 1e-14 * glm::dot(toward, toward) ? rest * (1 / std::sqrt(squared)) : any_across(axis);
}

/// The least rotation from one unit vector to another. Between opposites, it is about the axis nearest `hinge`.
inline glm::dquat least_turn(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& hinge) {
    const glm::dvec3 between = from + to;
    const double squared = glm::dot(between, between);
    if (squared < 1e-14) return {0.0, across(from, hinge)};
    return glm::normalize(glm::dquat(squared / 2, glm::cross(from, between)));
}

/// The part of a head's rotation that is about +Y. Unlike the bearing of the gaze, it stays put when the head bows
/// past straight down; it is singular only upside down.
inline glm::quat heading_of(glm::quat look) { return glm::normalize(glm::quat(look.w, 0, look.y, 0)); }

}  // namespace vergence::detail::body
