#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

#include <vergence/rig.hpp>

namespace vergence {
namespace {

constexpr glm::vec3 forward{0, 0, -1};
constexpr glm::vec3 up{0, 1, 0};

/// Metres from the middle of the head to an ear canal, for an average adult.
constexpr float ear_offset = 0.075F;

/// These keep a room's worth of world units, at any position, within the range of a float.
constexpr float smallest_scale = 1e-24F;
constexpr float largest_scale = 1e24F;
constexpr double farthest = 1e37;
constexpr float greatest_user_height = 1000.0F;

/// The same turn in other axes. Under a mirroring, the axis of a turn changes sign.
glm::quat in_basis(const glm::mat3& basis, glm::quat turn) {
    return {turn.w, glm::determinant(basis) * (basis * glm::vec3(turn.x, turn.y, turn.z))};
}

}  // namespace

Result<> Rig::become(Rig changed, std::optional<glm::vec3> pivot) {
    const float size = changed.world_per_metre();
    if (std::min({changed.scale_, changed.user_scale_, changed.units_per_metre_}) <= 0.0F ||
        !(size >= smallest_scale && size <= largest_scale)) {
        return fail(ErrorCode::invalid_argument,
                    "the rig's scale and units must be above zero, and make 1e-24 to 1e24 world units a metre");
    }
    if (pivot) changed.position_ += offset_to(*pivot) - changed.offset_to(*pivot);
    if (!(glm::length(changed.position_) + glm::length(changed.reference_) <= farthest) ||
        !is_valid({.orientation = changed.orientation_})) {
        return fail(ErrorCode::invalid_argument,
                    "the rig's position must be finite and within 1e37, and its orientation a unit quaternion");
    }
    *this = changed;
    return {};
}

Result<> Rig::set_convention(const Axes& axes, float units_per_metre) {
    Rig changed = *this;
    changed.basis_ = {axes.right, axes.up, -axes.forward};
    changed.units_per_metre_ = units_per_metre;
    const glm::mat3 excess = glm::transpose(changed.basis_) * changed.basis_ - glm::mat3(1.0F);
    if (!(glm::length(excess[0]) + glm::length(excess[1]) + glm::length(excess[2]) < 1e-3F)) {
        return fail(ErrorCode::invalid_argument, "the rig's axes must be unit vectors at right angles");
    }
    return become(changed);
}

Result<> Rig::set_origin(const Pose& origin) {
    Rig changed = *this;
    changed.position_ = reference_ + glm::dvec3(origin.position);
    changed.orientation_ = origin.orientation;
    return become(changed).map([this] { orientation_ = glm::normalize(orientation_); });
}

Result<> Rig::set_absolute_position(glm::dvec3 position) {
    Rig changed = *this;
    changed.position_ = position;
    return become(changed);
}

Result<> Rig::set_reference(glm::dvec3 point) {
    Rig changed = *this;
    changed.reference_ = point;
    return become(changed);
}

Result<> Rig::set_scale(float scale) { return set_scale(scale, -up * user_height_); }

Result<> Rig::set_scale(float scale, glm::vec3 pivot) {
    Rig changed = *this;
    changed.scale_ = scale;
    return become(changed, pivot);
}

Result<> Rig::set_user_scale(float scale) { return set_user_scale(scale, -up * user_height_); }

Result<> Rig::set_user_scale(float scale, glm::vec3 pivot) {
    Rig changed = *this;
    changed.user_scale_ = scale;
    return become(changed, pivot);
}

Result<> Rig::set_user_height(float metres) {
    if (!(std::abs(metres) <= greatest_user_height))
        return fail(ErrorCode::invalid_argument, "the user's height must be -1000 to 1000 metres");
    user_height_ = metres;
    return {};
}

Result<> Rig::move(glm::vec3 offset) { return set_absolute_position(position_ + glm::dvec3(offset)); }

Result<> Rig::turn(float radians, glm::vec3 pivot) {
    Rig changed = *this;
    changed.orientation_ = glm::normalize(orientation_ * in_basis(basis_, from_yaw(radians)));
    return become(changed, pivot);
}

Result<> Rig::set_velocity(glm::vec3 velocity, glm::vec3 angular_velocity) {
    if (!is_finite(velocity) || !is_finite(angular_velocity))
        return fail(ErrorCode::invalid_argument, "the rig's velocities must be finite");
    velocity_ = velocity;
    angular_velocity_ = angular_velocity;
    return {};
}

glm::vec3 Rig::direction_to_world(glm::vec3 direction) const { return orientation_ * (basis_ * direction); }

glm::dvec3 Rig::offset_to(glm::vec3 point) const {
    return glm::dvec3(direction_to_world(point + up * user_height_)) * double{world_per_metre()};
}

glm::mat4 Rig::matrix() const {
    glm::mat4 matrix(glm::mat3_cast(orientation_) * basis_ * world_per_metre());
    matrix[3] = glm::vec4(to_world(glm::vec3(0.0F)), 1.0F);
    return matrix;
}

glm::dvec3 Rig::to_absolute(glm::vec3 point) const { return position_ + offset_to(point); }

glm::vec3 Rig::to_world(glm::vec3 point) const { return position_ - reference_ + offset_to(point); }

Pose Rig::to_world(const Pose& pose) const {
    return {to_world(pose.position), orientation_ * in_basis(basis_, pose.orientation)};
}

WorldMotion Rig::to_world(const Motion& motion) const {
    WorldMotion world{to_world(motion.pose)};
    if (motion.velocity) {
        world.velocity = direction_to_world(*motion.velocity) * world_per_metre() + velocity_ +
                         glm::cross(angular_velocity_, glm::vec3(offset_to(motion.pose.position)));
    }
    if (motion.angular_velocity) {
        world.angular_velocity =
            direction_to_world(*motion.angular_velocity) * glm::determinant(basis_) + angular_velocity_;
    }
    return world;
}

Ray Rig::to_world(const Ray& ray) const { return {to_world(ray.origin), direction_to_world(ray.direction)}; }

Ray Rig::to_tracking(const Ray& ray) const {
    return {to_tracking(ray.origin), glm::transpose(basis_) * (glm::conjugate(orientation_) * ray.direction)};
}

DepthRange Rig::to_world(const DepthRange& metres) const {
    return {metres.nearest * world_per_metre(), metres.farthest * world_per_metre(), metres.reversed};
}

glm::vec3 Rig::to_tracking(glm::vec3 point) const {
    const glm::vec3 metres((glm::dvec3(point) - (position_ - reference_)) / double{world_per_metre()});
    return glm::transpose(basis_) * (glm::conjugate(orientation_) * metres) - up * user_height_;
}

Pose Rig::to_tracking(const Pose& pose) const {
    const glm::quat in_rig = glm::conjugate(orientation_) * pose.orientation;
    return {to_tracking(pose.position), in_basis(glm::transpose(basis_), in_rig)};
}

Ray Rig::ray(const Pose& pose) const { return to_world(Ray{pose.position, pose.orientation * forward}); }

Listener Rig::listener(const Motion& head) const {
    const WorldMotion world = to_world(head);
    return {
        .pose = world.pose,
        .forward = direction_to_world(head.pose.orientation * forward),
        .up = direction_to_world(head.pose.orientation * up),
        .velocity = world.velocity.value_or(glm::vec3(0.0F)),
        .ears = {to_world(head.pose * glm::vec3(-ear_offset, 0, 0)), to_world(head.pose * glm::vec3(ear_offset, 0, 0))},
    };
}

glm::dmat4 Rig::view_matrix_from(glm::dvec3 zero, const Pose& eye) const {
    const glm::dmat3 to_eye(glm::transpose(glm::mat3_cast(orientation_) * basis_ * glm::mat3_cast(eye.orientation)));
    glm::dmat4 matrix(to_eye);
    matrix[3] = glm::dvec4(to_eye * (zero - position_ - offset_to(eye.position)), 1.0);
    return matrix;
}

glm::mat4 Rig::view_matrix(const Pose& eye) const { return glm::mat4(view_matrix_from(reference_, eye)); }
glm::dmat4 Rig::absolute_view_matrix(const Pose& eye) const { return view_matrix_from(glm::dvec3(0.0), eye); }

}  // namespace vergence
