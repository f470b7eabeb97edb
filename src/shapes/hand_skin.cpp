#include <algorithm>
#include <optional>

#include <glm/mat4x3.hpp>

#include "shapes/hand_skeleton.hpp"
#include "shapes/hand_surface.hpp"
#include "shapes/solids.hpp"

namespace vergence {

using namespace detail;

namespace {

constexpr glm::vec3 skin_color{0.50F, 0.53F, 0.58F};

/// A bone's axes, with -Z towards the next joint. Positions decide that, since runtimes differ on a metacarpal's turn.
struct Bone {
    Bone(const HandJoints& hand, std::size_t joint) : start(hand.joints[joint].pose) {
        const glm::vec3 way = hand.joints[joint + 1].pose.position - start.position;
        if (joint == 1 || !(glm::length(way) > 1e-4F)) return;
        length = glm::length(way);
        start.orientation = glm::normalize(glm::quat(start.orientation * -z_axis, way / *length) * start.orientation);
    }

    Pose start;
    std::optional<float> length;
};

float palm_length(const HandJoints& hand) {
    return glm::distance(hand.wrist().pose.position, hand.joints[first_joint(Finger::middle) + 1].pose.position);
}

/// From the rest hand to this one, for what moves with a bone. A left hand is the rest hand's mirror image.
glm::mat4x3 skinning(Hand side, const HandJoints& hand, std::size_t joint) {
    const Bone now(hand, joint);
    const Bone rest(rest_hand(), joint);
    const float size = std::clamp(palm_length(hand) / palm_length(rest_hand()), 0.5F, 1.5F);
    glm::mat4 stretch(1.0F);
    stretch[0].x = side == Hand::left ? -size : size;
    stretch[1].y = size;
    stretch[2].z = now.length && rest.length ? std::min(*now.length / *rest.length, 2.0F) : size;
    return to_matrix(now.start) * stretch * to_matrix(inverse(rest.start));
}

}  // namespace

void add_hand(TriangleMesh& mesh, Hand hand, const HandJoints& joints) {
    if (!std::ranges::all_of(joints.joints, [](const Joint& joint) { return is_valid(joint.pose); })) return;
    std::array<glm::mat4x3, HandJoints::count - 1> bones{};
    for (std::size_t joint = 1; joint < bones.size(); ++joint) bones[joint] = skinning(hand, joints, joint);

    const HandSurface& surface = hand_surface();
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const auto& [position, normal, its_bones, weights] : surface.vertices) {
        const glm::mat4x3 blend =
            bones[its_bones[0]] * weights[0] + bones[its_bones[1]] * weights[1] + bones[its_bones[2]] * weights[2];
        const glm::vec3 turned = glm::mat3(blend) * normal;
        mesh.vertices.push_back(
            {blend * glm::vec4(position, 1.0F), turned / std::max(glm::length(turned), 1e-6F), skin_color});
    }

    const std::size_t second = hand == Hand::left ? 2 : 1;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        for (const std::size_t corner : {i, i + second, i + 3 - second})
            mesh.indices.push_back(first + surface.indices[corner]);
    }
}

}  // namespace vergence
