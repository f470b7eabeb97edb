#include "demo/demo_interaction.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include <glm/ext/matrix_transform.hpp>

#include "demo/shapes.hpp"

namespace viewer {
namespace {

using namespace vergence;
using Kind = InteractionEvent::Kind;

}  // namespace

Scene DemoInteraction::halo() {
    return scene_of(sphere(1.0F, 20),
                    {.base_color = {0.6F, 0.85F, 1.0F, 0.25F}, .alpha_mode = AlphaMode::blend, .unlit = true});
}

DemoInteraction::DemoInteraction(Session& session, Model halo)
    : session_(session),
      halo_(std::move(halo)),
      interaction_(Interaction::create(queries()).value()),
      driving_(session.drive(interaction_)) {
    prop_events_.reserve(16);
}

WorldQueries DemoInteraction::queries() {
    return {
        .cast = [this](const Ray& ray, float reach) { return world_.cast ? world_.cast(ray, reach) : std::nullopt; },
        .overlap = [this](glm::vec3 centre,
                          float radius) { return world_.overlap ? world_.overlap(centre, radius) : std::nullopt; },
        .pose_of = [this](ObjectId object) { return world_.pose_of ? world_.pose_of(object) : std::nullopt; }};
}

void DemoInteraction::enter(const Interactables& interactables) {
    enter({.cast = [this](const Ray& ray, float reach) { return solids_->cast(ray, reach); },
           .overlap = [this](glm::vec3 centre, float radius) { return props_->nearest(centre, radius); },
           .pose_of = [this](ObjectId object) { return props_->pose_of(object); }});
    solids_ = interactables.solids.get();
    props_ = interactables.props;
    prop_meshes_ = interactables.prop_meshes;
    props_->introduce(interaction_);
}

void DemoInteraction::enter(WorldQueries world) {
    world_ = std::move(world);
    props_.reset();

    // Where there is nowhere to go, there is nothing to point at.
    InteractionOptions options = interaction_.options();
    options.stick_teleport = options.pinch_teleport = world_.cast != nullptr;
    warn_if_failed(interaction_.set_options(options));
    session_.set_hand_look({.arms = true, .pointers = world_.cast != nullptr});
}

void DemoInteraction::set_world_dragging(bool on) {
    InteractionOptions options = interaction_.options();
    options.drag_world = on;
    warn_if_failed(interaction_.set_options(options));
}

void DemoInteraction::update(const Frame& frame) {
    prop_events_.clear();
    if (!props_) return;

    // First, as a thing that is let go in this frame is already where it should be seen.
    props_->advance(std::chrono::duration<float>(frame.delta()).count(), *solids_, prop_events_);
    for (const InteractionEvent& event : events()) {
        props_->react(event, prop_events_);
        if (event.kind == Kind::touched || event.kind == Kind::used || event.kind == Kind::pointer_enter) {
            // A bare hand has no motor, and does without.
            std::ignore = session_.input().vibrate(role_of(event.hand), std::chrono::milliseconds(15), 0.4F);
        }
    }
    for (const Hand hand : both_hands) {
        if (const auto held = interaction_.held(hand)) props_->hold(*held);
    }
    std::ignore = interaction_.set_value(Props::lever, props_->lever_angle());  // `use` throws it too.
}

bool DemoInteraction::door_opened() const {
    return std::ranges::any_of(events(), [](const InteractionEvent& event) {
        return event.object == Solids::door && (event.kind == Kind::used || event.kind == Kind::select);
    });
}

void DemoInteraction::place(const Frame& frame, std::vector<Placed>& models) const {
    if (!props_) return;
    props_->place(prop_meshes_, models);
    for (const Hand hand : both_hands) {
        const auto grip = frame.motion(role_of(hand));
        const ObjectId object =
            interaction_.touched(hand) != 0 ? interaction_.touched(hand) : interaction_.distant(hand);
        if (const auto handle =
                grip && !interaction_.held(hand) ? props_->handle_of(object, grip->pose.position) : std::nullopt)
            models.push_back({&halo_, glm::scale(to_matrix(Pose{glm::vec3(*handle)}), glm::vec3(handle->w + 0.008F))});
    }
}

}  // namespace viewer
