#include "demo/props.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <vergence/log.hpp>

#include "demo/shapes.hpp"

namespace viewer {
namespace {

using namespace vergence;
using Kind = InteractionEvent::Kind;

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
    if (Gadgets::has(object)) return std::string(Gadgets::name(object));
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
    for (Scene& gadget : Gadgets::meshes()) meshes.push_back(std::move(gadget));
    return meshes;
}

void Props::place(std::span<const Model> meshes, std::vector<Placed>& models) const {
    if (lamp_on_) models.push_back({meshes.data()});
    models.push_back({&meshes[1], to_matrix(lever_pose())});
    for (std::size_t i = 0; i < balls_.size(); ++i) models.push_back({&meshes[2 + i], to_matrix(balls_[i].pose())});
    gadgets_.place(meshes.last(Gadgets::mesh_count), models);
}

Props::Props(const Demo& demo)
    : door_(part_of(demo.scene, demo.door).bounds()),
      lever_when_on_(rigid_pose(demo.scene.instances[demo.lamp_switch.lever])) {
    for (const Demo::LooseThing& thing : demo.loose_things) {
        balls_.emplace_back(rigid_pose(demo.scene.instances[thing.instance]), thing.radius);
    }
}

void Props::introduce(Interaction& interaction) const {
    const Mechanism hinge{Mechanism::Kind::hinge, lever_when_on_, x_axis, 0.0F, Demo::Switch::swing, 0.0F, 2};
    warn_if_failed(interaction.set_handling(lever, {.mechanism = hinge}));
    for (ObjectId object = Gadgets::button; object < Gadgets::end; ++object)
        warn_if_failed(interaction.set_handling(object, Gadgets::handling_of(object)));
}

Pose Props::lever_pose() const { return lever_when_on_ * Pose{.orientation = glm::angleAxis(lever_angle_, x_axis)}; }

std::optional<glm::vec4> Props::handle_of(ObjectId object, glm::vec3 near_point) const {
    if (Gadgets::has(object)) return gadgets_.handle_of(object, near_point);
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
        found = {object, object != Solids::door && object != Gadgets::button};
    };
    consider(Solids::door, glm::distance(centre, glm::clamp(centre, door_.min, door_.max)));
    for (const ObjectId first : {lever, ObjectId{Gadgets::button}}) {
        for (ObjectId object = first; const auto handle = handle_of(object, centre); ++object)
            consider(object, glm::distance(centre, glm::vec3(*handle)) - handle->w);
    }
    return found;
}

std::optional<Pose> Props::pose_of(ObjectId object) const {
    if (object == Solids::door) return Pose{door_.centre()};
    if (object == lever) return lever_pose();
    if (Gadgets::has(object)) return gadgets_.pose_of(object);
    return is_ball(object) ? std::optional(balls_[object - first_ball].pose()) : std::nullopt;
}

void Props::set_lamp(bool on, std::vector<PropEvent>& events) {
    if (std::exchange(lamp_on_, on) != on) events.push_back({lever, on ? "on" : "off", lever_when_on_.position});
}

/// The button calls the balls home, the slider sets their gravity, and the knob their bounce.
void Props::react_to_gadget(const InteractionEvent& event, std::vector<PropEvent>& events) {
    if (event.kind == Kind::moved || event.kind == Kind::released) gadgets_.put(event.object, event.motion.pose);
    for (std::size_t i = 0; i < balls_.size(); ++i) {
        Ball& ball = balls_[i];
        if (event.kind == Kind::moved && event.object == Gadgets::slider) ball.gravity = 1.62F + 81.9F * event.value;
        if (event.kind == Kind::moved && event.object == Gadgets::knob) ball.springiness = 0.45F + 0.2F * event.value;
        if (event.kind != Kind::pressed || ball.held() || !ball.is_away()) continue;
        ball.go_home();
        events.push_back({first_ball + i, "returned", ball.pose().position});
    }
}

void Props::react(const InteractionEvent& event, std::vector<PropEvent>& events) {
    if (Gadgets::has(event.object)) return react_to_gadget(event, events);
    if (event.object == lever) {
        if (event.kind == Kind::grabbed || event.kind == Kind::released) lever_is_held_ = event.kind == Kind::grabbed;
        if (event.kind == Kind::used && !lever_is_held_) set_lamp(!lamp_on_, events);
        if (event.kind == Kind::moved) set_lamp((lever_angle_ = event.value) < Demo::Switch::swing / 2, events);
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

void Props::hold(const Held& held) {
    if (is_ball(held.object)) balls_[held.object - first_ball].hold_at(held.pose);
    if (Gadgets::has(held.object)) gadgets_.hold(held);
}

void Props::advance(float seconds, const Solids& solids, std::vector<PropEvent>& events) {
    seconds = std::clamp(seconds, 0.0F, longest_frame);
    const float to_go = (lamp_on_ ? 0.0F : Demo::Switch::swing) - lever_angle_;
    if (!lever_is_held_) lever_angle_ += std::clamp(to_go, -lever_speed * seconds, lever_speed * seconds);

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
