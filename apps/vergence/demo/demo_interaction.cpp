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

/// The order of `DemoInteraction::meshes`.
enum MeshIndex : std::size_t { open_line, barred_line, open_mark, barred_mark, halo };

// Blue and amber, and a ring and a cross, stay apart for colour-blind users too.
constexpr glm::vec4 open_color{0.02F, 0.55F, 1.0F, 1.0F};
constexpr glm::vec4 barred_color{1.0F, 0.25F, 0.02F, 1.0F};

Scene glowing(const Shape& shape, glm::vec4 color) {
    const AlphaMode mode = color.a < 1.0F ? AlphaMode::blend : AlphaMode::opaque;
    return scene_of(shape, {.base_color = color, .alpha_mode = mode, .unlit = true});
}

}  // namespace

std::vector<Scene> DemoInteraction::meshes() {
    const Shape line = lathe({{1.0F, 0.0F}, {1.0F, 1.0F}}, 8);
    Shape ring = torus(0.22F, 0.014F, 40, 6);
    ring += cylinder(0.045F, 0.012F, 0.002F, 16);
    const Shape bar = capsule(0.012F, 0.18F, 8).turned(pi / 2, x_axis);
    Shape cross = bar.turned(pi / 4);
    cross += bar.turned(-pi / 4);
    return {glowing(line, open_color), glowing(line, barred_color), glowing(ring, open_color),
            glowing(cross, barred_color), glowing(sphere(1.0F, 20), {0.6F, 0.85F, 1.0F, 0.25F})};
}

DemoInteraction::DemoInteraction(Session& session, std::vector<Model> meshes)
    : session_(session),
      meshes_(std::move(meshes)),
      interaction_(Interaction::create(queries()).value()),
      driving_(session.drive(interaction_)) {
    prop_events_.reserve(16);
}

WorldQueries DemoInteraction::queries() {
    return {.cast = [this](const Ray& ray,
                           float reach) { return solids_ != nullptr ? solids_->cast(ray, reach) : std::nullopt; },
            .overlap = [this](glm::vec3 centre,
                              float radius) { return props_ ? props_->nearest(centre, radius) : std::nullopt; },
            .pose_of = [this](ObjectId object) { return props_ ? props_->pose_of(object) : std::nullopt; }};
}

void DemoInteraction::enter(const Interactables& interactables) {
    solids_ = interactables.solids.get();
    props_ = interactables.props;
    prop_meshes_ = interactables.prop_meshes;
}

void DemoInteraction::update(const Frame& frame) {
    prop_events_.clear();
    if (!props_ || solids_ == nullptr) return;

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
        if (const auto held = interaction_.held(hand)) props_->hold(held->object, held->pose);
    }
}

bool DemoInteraction::door_opened() const {
    return std::ranges::any_of(events(), [](const InteractionEvent& event) {
        return event.object == Solids::door && (event.kind == Kind::used || event.kind == Kind::select);
    });
}

void DemoInteraction::place_pointer(const PointerLine& line, float metre, std::vector<Placed>& models) const {
    const bool is_open = line.can_teleport || (line.hit && line.hit->object == Solids::door);
    for (std::size_t i = 1; i < line.points.size(); ++i) {
        // It thickens with distance, so that its far end is still seen.
        const float radius = 0.002F * (metre + glm::distance(line.points.front(), line.points[i - 1]));
        models.push_back(
            {&meshes_[is_open ? open_line : barred_line], span_of(line.points[i - 1], line.points[i], radius)});
    }
    if (!line.hit) return;
    const Pose spot{line.hit->point, glm::quat(y_axis, line.hit->normal)};
    models.push_back({&meshes_[is_open ? open_mark : barred_mark], glm::scale(to_matrix(spot), glm::vec3(metre))});
}

void DemoInteraction::place(const Frame& frame, std::vector<Placed>& models) const {
    if (solids_ == nullptr) return;
    if (props_) props_->place(prop_meshes_, models);
    for (const Hand hand : both_hands) {
        place_pointer(interaction_.pointer(hand), frame.rig().world_per_metre(), models);
        if (!props_ || interaction_.held(hand)) continue;
        if (const auto handle = props_->handle_of(interaction_.touched(hand))) {
            const glm::mat4 centre = to_matrix(Pose{glm::vec3(*handle)});
            models.push_back({&meshes_[halo], glm::scale(centre, glm::vec3(handle->w + 0.008F))});
        }
    }
}

}  // namespace viewer
