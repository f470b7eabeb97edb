#include "hands/hand_model.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "input/bare_hands.hpp"
#include "shapes/solids.hpp"

namespace vergence::detail {
namespace {

/// Room for two of everything, so that a pointer or a hand that appears allocates nothing.
constexpr std::size_t usual_vertices = 12'000;
constexpr std::size_t usual_points = 64;

// Metres.
constexpr float eye_clearance = 0.2F;  // A nearer forearm would fill the view, or be cut open by the near plane.
constexpr float label_height = 0.02F;
constexpr glm::vec2 lowest_label{0.07F, 0.05F};  // Outward and up from the grip, as the user sees it.

/// The order of labels, which is as the controls lie, so that few lines cross.
constexpr std::array<Control, control_count> controls_upward{
    Control::grip,    Control::start_menu, Control::button_one, Control::button_two,
    Control::pad2,    Control::dpad_down,  Control::dpad_left,  Control::dpad_right,
    Control::dpad_up, Control::pad,        Control::trigger};

const Controller& controls_of(Role role, const HandModel::User& user) {
    static const Controller at_rest;
    const auto found = std::ranges::find(user.controllers, role, &Controller::role);
    return found != user.controllers.end() ? *found : at_rest;
}

bool is_shown(const Device& device, const HandModel::User& user) {
    return device.connected && device.motion && controls_of(device.role, user).model_shown();
}

const HandJoints* bare_joints(const Device& device, Hand hand, const HandModel::User& user) {
    return is_bare_hand(device.profile) && user.joints[hand] ? &*user.joints[hand] : nullptr;
}

float distance_to_segment(glm::vec3 point, glm::vec3 from, glm::vec3 to) {
    const glm::vec3 way = to - from;
    return glm::distance(point, from + way * std::clamp(glm::dot(point - from, way) / glm::dot(way, way), 0.0F, 1.0F));
}

}  // namespace

void HandModel::clear() {
    is_due_ = false;
    drop_hints();
    arms_ = {};
    pointers_ = {};
    mesh_.vertices.clear();
    mesh_.indices.clear();
}

void HandModel::set_pointer(Hand hand, const PointerLine& line) {
    points_[hand].reserve(usual_points);
    if (line.points.empty()) return;
    points_[hand].assign(line.points.begin(), line.points.end());
    pointers_[hand] = line;
    pointers_[hand].points = points_[hand];
}

void HandModel::show(const User& user, const HandLook& look, Hints hints, Arms& arms, Seconds elapsed) {
    is_due_ = true;
    look_ = look;
    hints_ = std::move(hints);
    const Device* const head = find_device(user.devices, Role::head);
    head_ = head != nullptr && head->motion ? std::optional(head->motion->pose) : std::nullopt;
    if (!look.arms || !head_) return;

    Wrists wrists;
    for (const Hand hand : both_hands) {
        const Device* const device = find_device(user.devices, role_of(hand));
        if (device == nullptr || !is_shown(*device, user)) continue;
        const HandJoints* const joints = bare_joints(*device, hand, user);
        wrists[hand] = joints != nullptr ? joints->wrist().pose : wrist_from_grip(hand, device->motion->pose);
    }
    arms.update(*head_, wrists, elapsed);
    for (const Hand hand : both_hands) {
        if (!wrists[hand]) continue;
        // Out of reach, the arm goes with the hand: a gap at the wrist would be seen, and one at the shoulder is not.
        const glm::vec3 shortfall = wrists[hand]->position - arms[hand].wrist.position;
        const Arm arm{arms[hand].shoulder + shortfall, arms[hand].elbow + shortfall, *wrists[hand]};
        if (distance_to_segment(head_->position, arm.wrist.position, arm.elbow) >= eye_clearance) arms_[hand] = arm;
    }
}

void HandModel::add_hints(Hand hand, const Pose& grip, const Controller& controls) {
    const float outward = hand == Hand::right ? 1.0F : -1.0F;
    glm::vec2 corner(outward * lowest_label.x, lowest_label.y);

    for (const Control control : controls_upward) {
        const auto found = std::ranges::find_if(
            *hints_, [&](const Hint& hint) { return hint.hand == hand && hint.control == control; });
        if (found == hints_->end() || !contains(controls.profile()->layouts[hand].controls, control)) continue;
        const Hint& hint = *found;
        const Extent size = hint.label->spec().size;
        const float width = label_height * static_cast<float>(size.width) / static_cast<float>(size.height);
        const float left = std::min(corner.x, corner.x + outward * width);
        const Pose facing{grip.position, head_->orientation};

        Label& label = labels_.emplace_back(
            Label{quad({left, corner.y + label_height / 2}, {left + width, corner.y - label_height / 2}, 0.0F),
                  hint.label.get()});
        for (MeshVertex& vertex : label.corners) vertex.position = facing * vertex.position;
        const glm::vec3 target =
            is_bare_hand(controls.profile()) ? grip.position : grip * place_of(hint.control, controls);
        add_part(mesh_, rod(), between(facing * glm::vec3(corner, 0.0F), target, 0.0005F), {glm::vec3(0.9F), true});
        corner.y += 1.3F * label_height;
    }
}

void HandModel::add_device_in_hand(const Device& device, Hand hand, const User& user) {
    const Controller& controls = controls_of(device.role, user);
    const Pose& grip = device.motion->pose;
    const bool is_bare = is_bare_hand(device.profile);
    ControlMask marked = 0;
    if (hints_ && head_ && controls.connected()) {
        add_hints(hand, grip, controls);
        for (const Hint& hint : *hints_) marked |= hint.hand == hand ? mask_of(hint.control) : 0;
    }

    if (!is_bare) add_device(mesh_, device, controls, marked);
    if (const HandJoints* const joints = bare_joints(device, hand, user)) {
        add_hand(mesh_, hand, *joints);
    } else if (is_bare || arms_[hand]) {
        add_hand(mesh_, hand, posed_hand(hand, grip, controls));
    }
    if (arms_[hand]) add_arm(mesh_, *arms_[hand]);
}

const TriangleMesh& HandModel::mesh(const User& user) {
    if (!std::exchange(is_due_, false)) return mesh_;
    mesh_.vertices.reserve(usual_vertices);
    mesh_.indices.reserve(6 * usual_vertices);
    for (const Device& device : user.devices) {
        const bool has_model = device.kind == DeviceClass::controller || device.kind == DeviceClass::tracker;
        if (!has_model || !is_shown(device, user)) continue;
        const auto hand = hand_of(device.role);
        hand ? add_device_in_hand(device, *hand, user) : add_device(mesh_, device, controls_of(device.role, user));
    }
    for (const Hand hand : both_hands) {
        if (look_.pointers) add_pointer(mesh_, pointers_[hand], user.rig);
    }
    return mesh_;
}

}  // namespace vergence::detail
