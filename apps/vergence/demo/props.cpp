#include "demo/props.hpp"

#include <algorithm>
#include <cmath>

#include "demo/shapes.hpp"

namespace viewer {
namespace {

using namespace vergence;

constexpr float knob_radius = 0.018F;
constexpr float lever_speed = 10.0F;  // rad/s.
constexpr float longest_step = 1.0F / 180;
constexpr float longest_frame = 0.25F;  // After a stall, things go on from where they were last seen.

Pose rigid_pose(const Instance& instance) {
    return {glm::vec3(instance.transform[3]), glm::quat_cast(glm::mat3(instance.transform))};
}

}  // namespace

std::string Props::name(ObjectId object) {
    if (object == Solids::door) return "door";
    return object == lever ? "switch" : "ball " + std::to_string(object - first_ball + 1);
}

std::vector<Scene> Props::meshes(const Demo& demo) {
    std::vector<Scene> meshes{part_of(demo.scene, demo.lamp_switch.glow)};
    const auto add_at_origin = [&](std::uint32_t instance) {
        meshes.push_back(part_of(demo.scene, {instance}));
        meshes.back().instances.front().transform = glm::mat4(1.0F);
    };
    add_at_origin(demo.lamp_switch.lever);
    for (const Demo::LooseThing& thing : demo.loose_things) add_at_origin(thing.instance);
    return meshes;
}

void Props::place(std::span<const Model> meshes, std::vector<Placed>& models) const {
    if (lamp_on_) models.push_back({meshes.data()});
    models.push_back({&meshes[1], to_matrix(lever_pose())});
    for (std::size_t i = 0; i < balls_.size(); ++i) models.push_back({&meshes[2 + i], to_matrix(balls_[i].pose())});
}

Props::Props(const Demo& demo)
    : door_(part_of(demo.scene, demo.door).bounds()),
      lever_when_on_(rigid_pose(demo.scene.instances[demo.lamp_switch.lever])) {
    for (const Demo::LooseThing& thing : demo.loose_things) {
        balls_.emplace_back(rigid_pose(demo.scene.instances[thing.instance]), thing.radius);
    }
}

Pose Props::lever_pose() const { return lever_when_on_ * Pose{.orientation = glm::angleAxis(lever_angle_, x_axis)}; }

std::optional<glm::vec4> Props::handle_of(ObjectId object) const {
    if (object == lever) return glm::vec4(lever_pose() * (Demo::Switch::length * y_axis), knob_radius);
    if (!is_ball(object)) return std::nullopt;
    const Ball& ball = balls_[object - first_ball];
    return glm::vec4(ball.pose().position, ball.radius());
}

std::optional<Contact> Props::nearest(glm::vec3 centre, float radius) const {
    std::optional<Contact> found;
    const auto consider = [&](ObjectId object, float gap) {
        if (gap > radius) return;
        radius = gap;
        found = {object, is_ball(object)};
    };
    consider(Solids::door, glm::distance(centre, glm::clamp(centre, door_.min, door_.max)));
    for (ObjectId object = lever; const auto handle = handle_of(object); ++object) {
        consider(object, glm::distance(centre, glm::vec3(*handle)) - handle->w);
    }
    return found;
}

std::optional<Pose> Props::pose_of(ObjectId object) const {
    if (object == Solids::door) return Pose{door_.centre()};
    if (object == lever) return lever_pose();
    return is_ball(object) ? std::optional(balls_[object - first_ball].pose()) : std::nullopt;
}

void Props::react(const InteractionEvent& event, std::vector<PropEvent>& events) {
    using Kind = InteractionEvent::Kind;
    if (event.kind == Kind::used && event.object == lever) {
        lamp_on_ = !lamp_on_;
        events.push_back({lever, lamp_on_ ? "on" : "off", lever_when_on_.position});
    }
    if (!is_ball(event.object)) return;
    Ball& ball = balls_[event.object - first_ball];
    if (event.kind == Kind::released) {
        ball.hold_at(event.motion.pose);
        ball.let_go(event.motion);
    }
    if (event.kind == Kind::grabbed) {
        for (Ball& other : balls_) other.lose_support(ball);
    }
}

void Props::hold(ObjectId object, const Pose& pose) {
    if (is_ball(object)) balls_[object - first_ball].hold_at(pose);
}

void Props::advance(float seconds, const Solids& solids, std::vector<PropEvent>& events) {
    seconds = std::clamp(seconds, 0.0F, longest_frame);
    const float to_go = (lamp_on_ ? 0.0F : Demo::Switch::swing) - lever_angle_;
    lever_angle_ += std::clamp(to_go, -lever_speed * seconds, lever_speed * seconds);

    const int steps = static_cast<int>(std::ceil(seconds / longest_step));
    for (int step = 0; step < steps; ++step) {
        for (std::size_t i = 0; i < balls_.size(); ++i) {
            const Ball::Change change = balls_[i].advance(seconds / static_cast<float>(steps), solids, balls_);
            if (change == Ball::Change::none) continue;
            events.push_back(
                {first_ball + i, change == Ball::Change::landed ? "landed" : "returned", balls_[i].pose().position});
        }
    }
}

}  // namespace viewer
