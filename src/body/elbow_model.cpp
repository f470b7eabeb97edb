#include "body/elbow_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <vergence/ik.hpp>

#include "body/directions.hpp"

namespace vergence::detail::body {

// Printed by tools/fit_elbow.cpp. The data used in this project was obtained from mocap.cs.cmu.edu. The database was
// created with funding from NSF EIA-0196217.
const ElbowWeights fitted_elbow_weights{0.793, -0.287, -0.567, 0.335, 0.100, -0.323, -1.361,
                                        1.773, 0.691,  2.184,  0.045, 0.733, 0.175};

namespace {

/// Where the neck meets the head, from the eyes, in arm lengths.
constexpr glm::dvec3 nape{0, -0.15, 0.15};

/// How far the chest is taken to turn from the head toward being square with the shoulder. In radians, at the most.
constexpr double shoulder_trust = 0.6;

/// Radians that the chest is turned to the left of the head, from the shoulder's place in the head's levelled space.
double chest_turn(const glm::dvec3& from_nape) {
    const double turn = -shoulder_trust * from_nape.z / std::hypot(from_nape.x, from_nape.z, 0.15);
    return std::isfinite(turn) ? turn : 0.0;
}

/// Where the angle is measured from: straight down for an arm held ahead and out, and carried from there by the least
/// turn. No such field is smooth everywhere; this one's only whorl is through the back, where a wrist cannot go.
glm::dvec3 zero_bend(const glm::dvec3& along) {
    constexpr glm::dvec3 ahead_and_out{std::numbers::sqrt2 / 2, 0, -std::numbers::sqrt2 / 2};
    constexpr glm::dvec3 down{0, -1, 0};
    return least_turn(ahead_and_out, along, down) * down;
}

/// The unit vector `bend`, swung about `along`. For an arm held ahead, a positive angle lifts the elbow outward.
glm::dvec3 swung(const glm::dvec3& bend, const glm::dvec3& along, double radians) {
    return bend * std::cos(radians) + glm::cross(bend, along) * std::sin(radians);
}

}  // namespace

ArmView view_arm(Hand hand, const Pose& head, glm::vec3 shoulder, const Pose& wrist, float arm_length) {
    glm::dmat3 mirror(1.0);
    if (hand == Hand::left) mirror[0].x = -1;

    ArmView arm{.to_world = mirror};
    if (is_valid(Pose{.orientation = head.orientation})) {
        const glm::quat look = glm::normalize(head.orientation);
        const glm::dmat3 facing = glm::mat3_cast(glm::dquat(heading_of(look))) * mirror;
        const glm::dvec3 from_eyes = (glm::dvec3(shoulder) - glm::dvec3(head.position)) / double{arm_length};
        const double turn = chest_turn(glm::transpose(facing) * (from_eyes - glm::dquat(look) * nape));
        arm.to_world = facing * glm::mat3_cast(glm::angleAxis(turn, glm::dvec3(0, 1, 0)));
    }
    const glm::dmat3 to_view = glm::transpose(arm.to_world);
    const glm::dvec3 offset = to_view * (glm::dvec3(wrist.position) - glm::dvec3(shoulder));
    arm.along = unit_or(offset, arm.along);
    const double reach = glm::length(offset) / arm_length;
    arm.reach = reach > 0 ? std::min(reach, 1.0) : 0.0;
    if (is_valid(Pose{.orientation = wrist.orientation})) {
        arm.hand = to_view * glm::mat3_cast(glm::normalize(glm::dquat(wrist.orientation))) * mirror;
    }
    return arm;
}

glm::dvec3 bend_direction(const ArmView& arm, const ElbowWeights& weights) {
    // First, the usual bend for a wrist in this place.
    const glm::dvec3& along = arm.along;
    const double fold = 0.75 - arm.reach;
    const std::array<double, place_terms> place{1,    along.x,           along.y,          along.z,
                                                fold, along.x * along.y, along.y * along.z};
    const glm::dvec3 usual =
        swung(zero_bend(along), along, std::inner_product(place.begin(), place.end(), weights.begin(), 0.0));

    // Then the hand pulls the elbow toward where the wrist would be least strained. The usual bend always keeps a
    // share, so the two never cancel, and no turn of the hand can flip the elbow. A pull straight against it, as
    // from a hand turned in a way that no arm can, fades out.
    const double* const hand = &weights[place_terms];
    const glm::dvec3 pull =
        arm.hand * (glm::dvec3(hand[0], hand[1], hand[2]) + fold * glm::dvec3(hand[3], hand[4], hand[5]));
    const double share = std::hypot(1 + glm::dot(pull, usual), 1.5);
    return swung(usual, along, std::atan(glm::dot(pull, glm::cross(usual, along)) / share));
}

}  // namespace vergence::detail::body

namespace vergence {

using namespace detail;

glm::vec3 estimate_elbow(Hand hand, Pose head, glm::vec3 shoulder, Pose wrist, float upper, float lower) {
    const body::ArmView arm = body::view_arm(hand, head, shoulder, wrist, upper + lower);
    const glm::vec3 bend(arm.to_world * body::bend_direction(arm));
    if (!is_finite(shoulder)) shoulder = glm::vec3(0.0F);
    // Solved about the shoulder, so that the pole keeps its direction however far that is from the origin.
    const glm::vec3 elbow = shoulder + solve_two_bone({}, wrist.position - shoulder, bend, upper, lower).joint;
    return is_finite(elbow) ? elbow : shoulder;
}

}  // namespace vergence
