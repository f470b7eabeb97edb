#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>

#include <vergence/ik.hpp>

#include "body/directions.hpp"

namespace vergence {

using namespace detail;

namespace {

constexpr double largest_float = std::numeric_limits<float>::max();

/// The limb in its own plane, with the root at the origin.
struct Triangle {
    glm::dvec3 root;
    glm::dvec3 along;  ///< Unit, toward the target.
    glm::dvec3 out;    ///< Unit, at right angles to that, toward the pole.
    double span;       ///< The end is this far along.
    double foot;       ///< The joint is this far along,
    double height;     ///< and this far out.
    bool reached;
};

double usable_length(float length) { return length > 0 && length <= largest_float ? length : 0.0; }

// Inlined so that the triangle stays in registers.
[[gnu::always_inline]] inline Triangle solve_triangle(glm::dvec3 root, const glm::dvec3& target, const glm::dvec3& pole,
                                                      double upper, double lower) {
    const glm::dvec3 offset = target - root;
    double distance = glm::length(offset);
    const bool finite = std::isfinite(distance);
    if (!finite) {
        if (!std::isfinite(root.x + root.y + root.z)) root = glm::dvec3(0.0);
        distance = 0;
    }
    const glm::dvec3 along = distance > 0 ? offset * (1 / distance) : glm::dvec3(0, 0, -1);
    const double span = std::clamp(distance, std::abs(upper - lower), upper + lower);

    // The law of cosines. Equal bones that are fully folded stand straight out.
    const double foot =
        span > 0 ? std::clamp((span + (upper - lower) * (upper + lower) / span) / 2, -upper, upper) : 0.0;
    return {.root = root,
            .along = along,
            .out = body::across(along, pole - root),
            .span = span,
            .foot = foot,
            .height = std::sqrt((upper - foot) * (upper + foot)),
            .reached = finite && std::abs(span - distance) <= 1e-6 * (upper + lower)};
}

[[gnu::always_inline]] inline TwoBoneSolution points_of(const Triangle& limb) {
    glm::dvec3 joint = limb.root + limb.along * limb.foot + limb.out * limb.height;
    glm::dvec3 end = limb.root + limb.along * limb.span;
    if (glm::dot(joint, joint) + glm::dot(end, end) > largest_float * largest_float) [[unlikely]] {
        joint = glm::clamp(joint, -largest_float, largest_float);
        end = glm::clamp(end, -largest_float, largest_float);
    }
    return {glm::vec3(joint), glm::vec3(end), limb.reached};
}

/// `plane`, turned about its own +X until its -Z runs `forward` along the old -Z and `up` along the old +Y.
[[gnu::always_inline]] inline glm::quat pitched(const glm::dquat& plane, double forward, double up) {
    // Either pair is in proportion to the half angle's cosine and sine; each cancels where the other does not.
    const double length = std::sqrt(forward * forward + up * up);
    if (length == 0) return glm::quat(plane);
    double cosine = forward >= 0 ? length + forward : up;
    double sine = forward >= 0 ? up : length - forward;
    const double scale = 1 / std::sqrt(cosine * cosine + sine * sine);
    cosine *= scale;
    sine *= scale;
    return glm::quat(glm::dquat(plane.w * cosine - plane.x * sine, plane.x * cosine + plane.w * sine,
                                plane.y * cosine + plane.z * sine, plane.z * cosine - plane.y * sine));
}

}  // namespace

TwoBoneSolution solve_two_bone(glm::vec3 root, glm::vec3 target, glm::vec3 pole, float upper, float lower) {
    return points_of(solve_triangle(root, target, pole, usable_length(upper), usable_length(lower)));
}

[[gnu::flatten]] OrientedTwoBone orient_two_bone(glm::vec3 root, glm::vec3 target, glm::vec3 pole, float upper,
                                                 float lower) {
    const Triangle limb = solve_triangle(root, target, pole, usable_length(upper), usable_length(lower));
    const glm::dquat plane = glm::quat_cast(glm::dmat3(glm::cross(limb.out, limb.along), -limb.out, -limb.along));
    return {points_of(limb), pitched(plane, limb.foot, -limb.height),
            pitched(plane, limb.span - limb.foot, limb.height)};
}

}  // namespace vergence
