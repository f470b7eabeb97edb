#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>

#include <vergence/ik.hpp>
#include <vergence/pose.hpp>

#include "body/directions.hpp"

namespace vergence {

using namespace detail;

namespace {

using body::across;
using body::is_across;
using body::least_turn;
using body::unit_or;

/// Directions less than this sine apart are too nearly in line to define a twist.
constexpr double least_bend = 1e-3;

bool is_usable(const LimbJoint& joint) {
    return is_valid(Pose{joint.translation, joint.rotation}) && is_finite(joint.scale);
}

bool is_usable(const Limb& limb, const LimbGoal& goal) {
    const glm::vec3 scale = limb.root.scale;
    return is_usable(limb.root) && is_usable(limb.middle) && is_usable(limb.end) && scale.x != 0 && scale.y != 0 &&
           scale.z != 0 && is_valid(goal.target) && is_finite(goal.pole) && std::isfinite(goal.blend) &&
           (!goal.up || (is_finite(*goal.up) && is_finite(goal.up_axis)));
}

glm::dquat unit(glm::quat rotation) { return glm::normalize(glm::dquat(rotation)); }

/// The rotation that takes +X to the unit vector `bone`, and +Y as near to `side` as it can.
glm::dquat frame(const glm::dvec3& bone, const glm::dvec3& side) {
    const glm::dvec3 y = across(bone, side);
    return glm::quat_cast(glm::dmat3(bone, y, glm::cross(bone, y)));
}

/// `rotation` as it appears from the other side of a scale, which may mirror.
glm::dquat through(glm::vec3 scale, const glm::dquat& rotation) {
    const glm::dvec3 signs(std::copysign(1.0F, scale.x), std::copysign(1.0F, scale.y), std::copysign(1.0F, scale.z));
    return {rotation.w, glm::dvec3(rotation.x, rotation.y, rotation.z) * signs * (signs.x * signs.y * signs.z)};
}

/// The root's new rotation. `upper` and `lower` are the incoming bones, in the root's rotated space.
glm::dquat aim_root(const glm::dquat& incoming, const glm::dvec3& upper, const glm::dvec3& lower,
                    const glm::dquat& solved, const LimbGoal& goal) {
    const glm::dvec3 from = unit_or(upper, {0, 0, -1});
    const glm::dvec3 to = solved * glm::dvec3(0, 0, -1);
    if (goal.up && is_across(to, *goal.up, least_bend) && is_across(from, goal.up_axis, least_bend)) {
        return frame(to, *goal.up) * glm::conjugate(frame(from, goal.up_axis));
    }
    const glm::dvec3 hinge = solved * glm::dvec3(1, 0, 0);
    if (is_across(from, lower, least_bend)) {
        return frame(to, hinge) * glm::conjugate(frame(from, glm::cross(from, lower)));
    }
    return least_turn(incoming * from, to, hinge) * incoming;
}

void blend_into(LimbJoint& joint, const glm::dquat& rotation, float blend) {
    if (blend <= 0) return;
    joint.rotation = glm::quat(glm::normalize(glm::slerp(unit(joint.rotation), rotation, std::min<double>(blend, 1))));
}

}  // namespace

bool apply_two_bone(Limb& limb, const LimbGoal& goal) {
    if (!is_usable(limb, goal)) return false;
    const glm::dvec3 root_scale = limb.root.scale;
    const glm::dquat incoming_middle = unit(limb.middle.rotation);
    const glm::dvec3 lower_in_middle = glm::dvec3(limb.middle.scale) * glm::dvec3(limb.end.translation);
    const glm::dvec3 lower_in_root = incoming_middle * lower_in_middle;
    const glm::dvec3 upper = root_scale * glm::dvec3(limb.middle.translation);
    const glm::dvec3 lower = root_scale * lower_in_root;
    const OrientedTwoBone solved =
        orient_two_bone(limb.root.translation, goal.target.position, goal.pole, static_cast<float>(glm::length(upper)),
                        static_cast<float>(glm::length(lower)));

    const glm::dquat root = aim_root(unit(limb.root.rotation), upper, lower, unit(solved.upper), goal);
    const glm::dquat solved_lower = glm::conjugate(root) * unit(solved.lower);
    const glm::dvec3 aim = glm::normalize(solved_lower * glm::dvec3(0, 0, -1) / root_scale);
    const glm::dquat middle =
        least_turn(unit_or(lower_in_root, aim), aim, solved_lower * glm::dvec3(1, 0, 0) / root_scale) * incoming_middle;
    const glm::dquat end_in_root = through(limb.root.scale, glm::conjugate(root) * unit(goal.target.orientation));
    const glm::dquat end = through(limb.middle.scale, glm::conjugate(middle) * end_in_root);

    blend_into(limb.root, root, goal.blend);
    blend_into(limb.middle, middle, goal.blend);
    blend_into(limb.end, end, goal.blend);

    const double stretch = glm::length(root_scale * (middle * lower_in_middle)) - glm::length(lower);
    return solved.reached && std::abs(stretch) <= 1e-5 * glm::length(lower);
}

}  // namespace vergence
