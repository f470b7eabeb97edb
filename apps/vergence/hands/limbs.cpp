#include "hands/limbs.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include <glm/ext/matrix_transform.hpp>

#include "demo/shapes.hpp"

namespace viewer {
namespace {

using namespace vergence;

/// The order of `Limbs::meshes`.
enum MeshIndex : std::size_t { upper_sleeve, lower_sleeve, left_glove, right_glove, bone, knuckle };

constexpr glm::vec3 sleeve_color{0.03F, 0.11F, 0.2F};
constexpr glm::vec3 cuff_color{0.75F, 0.72F, 0.64F};
constexpr glm::vec3 glove_color{0.42F, 0.24F, 0.12F};

/// A forearm nearer to the eyes than this would fill the view, or be cut open by the near plane.
constexpr float eye_clearance = 0.2F;

Scene cloth(const Shape& shape) { return scene_of(shape, {.metallic = 0.0F, .roughness = 0.8F}); }

/// From the elbow up along Y.
Shape upper_sleeve_shape(float length) {
    Shape sleeve = lathe({{0.043F, 0.0F}, {0.049F, 0.45F * length}, {0.05F, length}}, 20);
    sleeve += sphere(0.044F, 20);
    sleeve += sphere(0.05F, 20).moved(length * y_axis);
    return sleeve.painted(sleeve_color);
}

/// From the wrist up along Y.
Shape lower_sleeve_shape(float length) {
    Shape arm = capsule(0.024F, 0.05F, 20).moved(0.025F * y_axis).painted(glove_color);
    arm += cylinder(0.031F, 0.03F, 0.005F, 20).moved(0.022F * y_axis).painted(cuff_color);
    arm += lathe({{0.028F, 0.048F}, {0.034F, 0.054F}, {0.037F, 0.09F}, {0.044F, 0.7F * length}, {0.043F, length}}, 20)
               .painted(sleeve_color);
    return arm;
}

/// In grip space, closed round the handle. It is drawn for a right hand, and `side` mirrors it.
Shape glove_shape(float side) {
    Shape glove = sphere(1.0F, 20).scaled({0.017F, 0.056F, 0.041F}).turned(0.4F, x_axis);
    glove = glove.moved({side * 0.027F, 0.02F, 0.012F});
    const auto add_finger = [&](float radius, std::initializer_list<glm::vec3> joints) {
        const glm::vec3 mirror(side, 1.0F, 1.0F);
        for (const glm::vec3* joint = joints.begin(); joint + 1 != joints.end(); ++joint) {
            const glm::vec3 way = (joint[1] - joint[0]) * mirror;
            const glm::quat turn(y_axis, glm::normalize(way));
            glove += capsule(radius, glm::length(way), 10)
                         .turned(glm::angle(turn), glm::axis(turn))
                         .moved(joint[0] * mirror + 0.5F * way);
        }
    };
    for (const float z : {-0.008F, 0.011F, 0.029F}) {
        add_finger(
            0.0095F,
            {{0.028F, 0.0F, z}, {0.025F, -0.02F, z}, {0.0F, -0.028F, z}, {-0.02F, -0.017F, z}, {-0.025F, -0.002F, z}});
    }
    add_finger(
        0.0095F,
        {{0.028F, 0.005F, -0.016F}, {0.028F, -0.018F, -0.045F}, {0.018F, -0.026F, -0.078F}, {0.0F, -0.024F, -0.096F}});
    add_finger(0.016F, {{0.022F, 0.052F, 0.026F}, {0.004F, 0.035F, 0.002F}});
    add_finger(0.0115F, {{0.004F, 0.035F, 0.002F}, {-0.012F, 0.03F, -0.018F}, {-0.014F, 0.03F, -0.04F}});
    return glove.painted(glove_color);
}

/// Puts a shape's origin at `from`, with its Y towards `to`.
glm::mat4 pointing(glm::vec3 from, glm::vec3 to) {
    return to_matrix({from, glm::quat(y_axis, glm::normalize(to - from))});
}

float distance_to_segment(glm::vec3 point, glm::vec3 from, glm::vec3 to) {
    const glm::vec3 way = to - from;
    return glm::distance(point, from + way * std::clamp(glm::dot(point - from, way) / glm::dot(way, way), 0.0F, 1.0F));
}

bool holds_controller(const Device& device) {
    return device.profile == nullptr || device.profile->kind != ProfileKind::bare_hand;
}

/// Null unless it has a pose, and is to be shown.
const Device* shown_device(const Frame& frame, Hand hand) {
    const Device* device = find_device(frame.devices(), role_of(hand));
    const bool has_pose = device != nullptr && device->connected && device->motion;
    return has_pose && frame.controller(device->role).model_shown() ? device : nullptr;
}

/// Calls `add` with each ball and each bone. The metacarpals are stout, and so run together into a palm.
void lay_out_fingers(const HandJoints& hand, const auto& add) {
    std::size_t first = 2;
    for (const Finger finger : {Finger::thumb, Finger::index, Finger::middle, Finger::ring, Finger::little}) {
        const std::size_t tip = HandJoints::tip_index(finger);
        glm::vec3 from = hand.wrist().pose.position;
        for (std::size_t i = first; i <= tip; ++i) {
            const glm::vec3 at = hand.joints[i].pose.position;
            const float radius = i <= first + 1 ? 0.013F : std::clamp(hand.joints[i].radius, 0.007F, 0.012F);
            add(knuckle, glm::scale(to_matrix({at}), glm::vec3(radius)));
            add(bone, span_of(from, at, radius));
            from = at;
        }
        first = tip + 1;
    }
}

}  // namespace

std::vector<Scene> Limbs::meshes() {
    const BodySize size = BodySize::from_height();
    return {cloth(upper_sleeve_shape(size.upper_arm)),
            cloth(lower_sleeve_shape(size.forearm)),
            cloth(glove_shape(-1.0F)),
            cloth(glove_shape(1.0F)),
            cloth(lathe({{1.0F, 0.0F}, {1.0F, 1.0F}}, 12).painted(glove_color)),
            cloth(sphere(1.0F, 12).painted(glove_color))};
}

void Limbs::update(const Frame& frame) {
    wrists_ = {};
    const Device* head = find_device(frame.devices(), Role::head);
    if (head == nullptr || !head->motion) return;
    for (const Hand hand : both_hands) {
        const Device* device = shown_device(frame, hand);
        if (device == nullptr) continue;
        const HandJoints* joints = holds_controller(*device) ? nullptr : frame.joints(hand);
        wrists_[hand] = joints != nullptr ? joints->wrist().pose : wrist_from_grip(hand, device->motion->pose);
    }
    eyes_ = head->motion->pose.position;
    arms_.update(head->motion->pose, wrists_, frame.delta());
}

void Limbs::place(const Frame& frame, std::vector<Placed>& models) const {
    const glm::mat4 to_world = frame.rig().matrix();
    const auto add = [&](MeshIndex mesh, const glm::mat4& in_room) {
        models.push_back({&meshes_[mesh], to_world * in_room});
    };
    for (const Hand hand : both_hands) {
        const Device* device = shown_device(frame, hand);
        const std::optional<Pose>& wrist = wrists_[hand];
        if (device == nullptr || !wrist) continue;
        const bool is_bare = !holds_controller(*device);
        if (is_bare && frame.joints(hand) != nullptr) lay_out_fingers(*frame.joints(hand), add);

        // Out of reach, the arm goes with the hand: a gap at the wrist would be seen, and one at the shoulder is not.
        const Arm& arm = arms_[hand];
        const glm::vec3 shortfall = wrist->position - arm.wrist.position;
        const glm::vec3 elbow = arm.elbow + shortfall;
        if (distance_to_segment(eyes_, wrist->position, elbow) < eye_clearance) continue;
        if (!is_bare) add(hand == Hand::left ? left_glove : right_glove, to_matrix(device->motion->pose));
        add(lower_sleeve, pointing(wrist->position, elbow));
        add(upper_sleeve, pointing(elbow, arm.shoulder + shortfall));
    }
}

}  // namespace viewer
