#include <cmath>

#include <vergence/motion.hpp>
#include <vergence/pose.hpp>

namespace vergence {

Pose operator*(const Pose& parent, const Pose& child) {
    return {parent * child.position, parent.orientation * child.orientation};
}

glm::vec3 operator*(const Pose& pose, glm::vec3 point) { return pose.position + pose.orientation * point; }

Motion operator*(const Pose& space, const Motion& motion) {
    Motion moved{space * motion.pose};
    if (motion.velocity) moved.velocity = space.orientation * *motion.velocity;
    if (motion.angular_velocity) moved.angular_velocity = space.orientation * *motion.angular_velocity;
    return moved;
}

Pose inverse(const Pose& pose) {
    const glm::quat back = glm::conjugate(pose.orientation);
    return {back * -pose.position, back};
}

glm::mat4 to_matrix(const Pose& pose) {
    glm::mat4 matrix = glm::mat4_cast(pose.orientation);
    matrix[3] = glm::vec4(pose.position, 1.0F);
    return matrix;
}

bool is_finite(glm::vec3 vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

bool is_valid(const Pose& pose) {
    return is_finite(pose.position) && std::abs(glm::length(pose.orientation) - 1.0F) <= 0.01F;
}

float yaw_of(glm::quat orientation) {
    // Looking straight down, the top of the head points where the face did; looking up, the other way.
    const glm::vec3 forward = orientation * glm::vec3(0, 0, -1);
    const glm::vec3 up = orientation * glm::vec3(0, 1, 0);
    constexpr float steep = 0.95F;
    const float share_of_up = glm::clamp((std::abs(forward.y) - steep) / (1.0F - steep), 0.0F, 1.0F);
    const glm::vec3 heading = forward - up * std::copysign(share_of_up, forward.y);
    return std::atan2(-heading.x, -heading.z);
}

glm::quat from_yaw(float radians) { return glm::angleAxis(radians, glm::vec3(0, 1, 0)); }

Pose levelled(const Pose& pose) { return {pose.position, from_yaw(yaw_of(pose.orientation))}; }

}  // namespace vergence
