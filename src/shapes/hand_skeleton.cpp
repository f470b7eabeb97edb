#include "shapes/hand_skeleton.hpp"

#include <glm/common.hpp>

#include "input/bare_hands.hpp"
#include "shapes/solids.hpp"

namespace vergence::detail {
namespace {

/// Metres, in the wrist's space.
struct FingerShape {
    glm::vec3 base;     ///< Of the metacarpal.
    glm::vec3 knuckle;  ///< Where the first bone that moves begins.
    glm::vec3 lengths;
    glm::vec4 radii;  ///< From the knuckle to the tip.
};

// clang-format off
constexpr std::array<FingerShape, 5> fingers{{
    {{},                          {-0.015F, -0.008F, -0.020F}, {0.041F, 0.032F, 0.021F}, {0.0170F, 0.0122F, 0.0106F, 0.0088F}},
    {{-0.011F,  0.000F, -0.018F}, {-0.025F,  0.002F, -0.088F}, {0.042F, 0.025F, 0.017F}, {0.0112F, 0.0095F, 0.0084F, 0.0074F}},
    {{-0.002F,  0.002F, -0.018F}, {-0.004F,  0.004F, -0.091F}, {0.046F, 0.028F, 0.018F}, {0.0112F, 0.0096F, 0.0085F, 0.0075F}},
    {{ 0.007F,  0.000F, -0.017F}, { 0.016F,  0.001F, -0.086F}, {0.042F, 0.027F, 0.017F}, {0.0106F, 0.0090F, 0.0080F, 0.0072F}},
    {{ 0.015F, -0.003F, -0.016F}, { 0.033F, -0.004F, -0.077F}, {0.033F, 0.020F, 0.015F}, {0.0100F, 0.0082F, 0.0074F, 0.0066F}},
}};
// clang-format on

constexpr float metacarpal_radius = 0.015F;

/// A thumb points down out of the palm's plane, and its nail faces sideways.
glm::quat thumb_set() { return glm::angleAxis(-0.3F, x_axis) * glm::angleAxis(1.0F, z_axis); }

HandPosture holding_controller(const Controller& controls) {
    const float pull = controls.trigger();
    const float squeeze = 0.12F * controls.grip();
    const float thumb = (controls.mask(Stage::touch) & (pad_controls | button_controls)) != 0 ? 0.12F : 0.0F;
    return {{0.72F, 0.30F, 0.1F, 0.05F, 0.0F},
            {{{0.12F, 0.1F + thumb, 0.15F + thumb},
              glm::mix(glm::vec3(0.1F, 0.65F, 0.45F), glm::vec3(0.2F, 1.0F, 0.65F), pull),
              glm::vec3(0.85F, 1.2F, 0.6F) + squeeze,
              glm::vec3(0.95F, 1.2F, 0.6F) + squeeze,
              glm::vec3(1.0F, 1.1F, 0.6F) + squeeze}}};
}

HandPosture pinching_and_grasping(const Controller& controls) {
    constexpr glm::vec3 relaxed(0.2F, 0.25F, 0.15F);
    const glm::vec3 others = glm::mix(relaxed, glm::vec3(1.35F, 1.6F, 0.9F), controls.grip());
    const float pinch = controls.trigger();
    return {{std::lerp(0.7F, 0.42F, pinch), 0.08F, 0.0F, -0.08F, -0.2F},
            {{glm::mix(glm::vec3(0.0F, 0.15F, 0.15F), glm::vec3(0.32F, 0.2F, 0.3F), pinch),
              glm::mix(relaxed, glm::vec3(0.8F, 0.85F, 0.5F), pinch), others, others, others}}};
}

}  // namespace

HandJoints right_hand(const HandPosture& posture) {
    HandJoints hand;
    hand.joints[0] = {{{-0.003F, 0.003F, -0.055F}}, 0.02F};
    hand.joints[1] = {{}, 0.02F};
    for (std::size_t finger = 0; finger < fingers.size(); ++finger) {
        const FingerShape& shape = fingers[finger];
        const std::size_t knuckle = HandJoints::tip_index(all_fingers[finger]) - 3;
        Pose pose{shape.knuckle, from_yaw(posture.spread[finger])};
        if (finger == 0) {
            pose.orientation *= thumb_set();
        } else {
            hand.joints[knuckle - 1] = {{shape.base}, metacarpal_radius};
        }
        for (int bone = 0; bone < 3; ++bone) {
            pose.orientation *= glm::angleAxis(-posture.curls[finger][bone], x_axis);
            hand.joints[knuckle + bone] = {pose, shape.radii[bone]};
            pose.position = pose * (-shape.lengths[bone] * z_axis);
        }
        hand.joints[knuckle + 3] = {pose, shape.radii[3]};
    }
    return hand;
}

const HandJoints& rest_hand() {
    static const HandJoints hand = right_hand({{0.75F, 0.24F, 0.02F, -0.2F, -0.45F}, {}});
    return hand;
}

}  // namespace vergence::detail

namespace vergence {

using namespace detail;

HandJoints posed_hand(Hand hand, const Pose& grip, const Controller& controls) {
    HandJoints posed =
        right_hand(is_bare_hand(controls.profile()) ? pinching_and_grasping(controls) : holding_controller(controls));
    posed.source = JointSource::inferred;
    const Pose wrist = wrist_from_grip(hand, grip);
    for (auto& [pose, radius] : posed.joints) {
        const glm::quat turn = pose.orientation;
        if (hand == Hand::left) pose = {pose.position * glm::vec3(-1, 1, 1), {turn.w, turn.x, -turn.y, -turn.z}};
        pose = wrist * pose;
    }
    return posed;
}

}  // namespace vergence
