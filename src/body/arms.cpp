#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>

#include <vergence/arms.hpp>
#include <vergence/ik.hpp>

#include "body/directions.hpp"
#include "body/elbow_model.hpp"

namespace vergence {

using namespace detail;

namespace {

/// Metres a second. At 90 Hz this is 1.2 cm a frame, on top of what the wrist's own motion brings.
constexpr double fastest_swing = 1.1;

/// +1 for the right, which is toward +X.
float side_of(Hand hand) { return hand == Hand::left ? -1.0F : 1.0F; }

bool is_present(const std::optional<Pose>& wrist) { return wrist && is_valid(*wrist); }

float arm_length(const BodySize& size) { return size.upper_arm + size.forearm; }

BodySize usable(const BodySize& size) {
    const bool positive = std::min({size.upper_arm, size.forearm, size.shoulder_width, size.neck}) > 0;
    return positive && std::isfinite(arm_length(size) + size.shoulder_width + size.neck) ? size
                                                                                         : BodySize::from_height();
}

/// From `origin` to the wrist in arm lengths, and at most one long.
glm::vec3 reach_of(const BodySize& size, glm::vec3 origin, const Pose& wrist) {
    const glm::dvec3 offset = glm::dvec3(wrist.position) - glm::dvec3(origin);
    return offset / std::max<double>(glm::length(offset), arm_length(size));
}

/// Between the shoulder joints, upright, and facing as the chest does.
Pose estimate_chest(const BodySize& size, const Pose& head, const Wrists& wrists) {
    // The head nods and tilts about the top of the neck, and the neck follows it part of the way.
    const glm::quat look = glm::normalize(head.orientation);
    const glm::quat facing = body::heading_of(look);
    const glm::vec3 centre = head.position + size.neck * (look * glm::vec3(0, -0.65F, 0.5F) + glm::vec3(0, -0.35F, 0));

    // Hands to one side turn the chest that way, and so does one that is ahead of the other. A sum of such pulls has
    // no jump when the hands pass behind the back, as the bearing of their midpoint would.
    float turn = 0;
    for (const Hand hand : both_hands) {
        if (!is_present(wrists[hand])) continue;
        const glm::vec3 reach = glm::conjugate(facing) * reach_of(size, centre, *wrists[hand]);
        turn -= 0.15F * (reach.x - 0.4F * side_of(hand)) + 0.35F * side_of(hand) * reach.z;
    }
    return {centre, facing * from_yaw(turn)};
}

/// An arm at rest: nearly straight, with the fingers down and the palm to the thigh.
Pose hanging_wrist(Hand hand, const BodySize& size, const Pose& head, glm::vec3 shoulder) {
    const float side = side_of(hand);
    const glm::quat fingers_down = glm::quat_cast(glm::mat3({0, 0, side}, {side, 0, 0}, {0, 1, 0}));
    return Pose{shoulder, body::heading_of(head.orientation)} *
           Pose{arm_length(size) * glm::vec3(0.1F * side, -0.96F, -0.1F), fingers_down};
}

/// Further than a head can go, at 10 m/s or 20 rad/s: it is tracking space that has moved.
bool has_jumped(const Pose& from, const Pose& to, float seconds) {
    const float turn = 2 * std::acos(std::min(std::abs(glm::dot(from.orientation, to.orientation)), 1.0F));
    return glm::distance(from.position, to.position) > 0.1F + 10 * seconds || turn > 0.1F + 20 * seconds;
}

}  // namespace

Pose wrist_from_grip(Hand hand, Pose grip) {
    // The grip is in the middle of the fist. Its -Z runs through the fist from the little finger to the thumb, its +X
    // out of the back of a right hand and the palm of a left, and its +Y roughly toward the wrist. A handle lies
    // aslant the palm, so the hand points 30 degrees from the grip's -Y toward its -Z.
    const float side = side_of(hand);
    const glm::vec3 back(side, 0, 0);
    const glm::vec3 to_wrist(0, std::sqrt(0.75F), 0.5F);
    if (!is_valid(grip)) return grip;
    return grip * Pose{0.075F * to_wrist + 0.025F * back,
                       glm::quat_cast(glm::mat3(glm::cross(back, to_wrist), back, to_wrist))};
}

BodySize BodySize::from_height(float height) {
    if (!(height > 0) || !std::isfinite(height)) return from_height();
    height = std::clamp(height, 0.5F, 2.5F);
    return {.upper_arm = 0.175F * height,
            .forearm = 0.15F * height,
            .shoulder_width = 0.2F * height,
            .neck = 0.12F * height};
}

PerHand<glm::vec3> estimate_shoulders(const BodySize& size, const Pose& head, const Wrists& wrists) {
    const BodySize body = usable(size);
    const Pose chest = estimate_chest(body, is_valid(head) ? head : Pose{}, wrists);
    PerHand<glm::vec3> shoulders;
    for (const Hand hand : both_hands) {
        shoulders[hand] = chest * glm::vec3(side_of(hand) * body.shoulder_width / 2, 0, 0);
        if (!is_present(wrists[hand])) continue;

        // The collarbone lets a shoulder go after a far hand, and shrug for a high one, but hardly sink.
        glm::vec3 reach = reach_of(body, shoulders[hand], *wrists[hand]);
        const float effort = glm::dot(reach, reach);
        if (reach.y < 0) reach.y *= 0.2F;
        shoulders[hand] += 0.06F * arm_length(body) * effort * reach;
    }
    return shoulders;
}

Arms::Arms(const BodySize& size) : size_(usable(size)) {}

const PerHand<Arm>& Arms::update(const Pose& head, const Wrists& wrists, std::chrono::duration<float> elapsed) {
    if (!is_valid(head)) return arms_;
    const float seconds = elapsed.count() > 0 ? elapsed.count() : 0.0F;
    if (has_jumped(std::exchange(head_, head), head, seconds)) reset();
    const PerHand<glm::vec3> shoulders = estimate_shoulders(size_, head, wrists);
    for (const Hand hand : both_hands) {
        const bool tracked = is_present(wrists[hand]);
        if (tracked != arms_[hand].tracked) bends_[hand].reset();  // The wrist jumps, so the old bend says nothing.

        const glm::vec3 shoulder = shoulders[hand];
        const Pose wrist = tracked ? *wrists[hand] : hanging_wrist(hand, size_, head, shoulder);
        const Bend bend = next_bend(hand, head, shoulder, wrist, seconds);
        const TwoBoneSolution solved =
            solve_two_bone(shoulder, wrist.position, shoulder + bend.out, size_.upper_arm, size_.forearm);
        bends_[hand] = bend;
        arms_[hand] = {.shoulder = shoulder,
                       .elbow = solved.joint,
                       .wrist = {solved.reached ? wrist.position : solved.end, wrist.orientation},
                       .reached = tracked && solved.reached,
                       .tracked = tracked};
    }
    return arms_;
}

Arms::Bend Arms::next_bend(Hand hand, const Pose& head, glm::vec3 shoulder, const Pose& wrist, float seconds) const {
    const body::ArmView view = body::view_arm(hand, head, shoulder, wrist, arm_length(size_));
    const glm::dvec3 along = glm::normalize(view.to_world * view.along);
    const glm::dvec3 wanted = view.to_world * body::bend_direction(view);
    const std::optional<Bend>& last = bends_[hand];
    if (!last) return {along, wanted};

    // Carry the last bend along with the arm, then swing it toward the estimate. A straight arm is given a radius too,
    // so that it does not spin.
    const glm::dquat carry = body::least_turn(glm::normalize(glm::dvec3(last->along)), along, last->out);
    const glm::dvec3 carried = body::across(along, carry * glm::dvec3(last->out));
    const glm::dvec3 elbow =
        solve_two_bone({}, wrist.position - shoulder, wanted, size_.upper_arm, size_.forearm).joint;
    const double limit = fastest_swing * seconds / std::max(glm::dot(elbow, wanted), 0.25 * size_.upper_arm);
    const double swing = std::atan2(glm::dot(glm::cross(carried, wanted), along), glm::dot(carried, wanted));
    return {along, glm::angleAxis(std::clamp(swing, -limit, limit), along) * carried};
}

}  // namespace vergence
