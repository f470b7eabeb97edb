#include "viewer/exhibit.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "demo/shapes.hpp"
#include "scene/enclosure.hpp"
#include "scene/standing_place.hpp"

namespace viewer {
namespace {

using namespace vergence;

// In metres.
constexpr float model_size = 0.8F;
constexpr float model_distance = 1.2F;
constexpr float drop_below_eyes = 0.15F;
constexpr float drop_when_flat = 0.5F;
constexpr float grab_margin = 0.3F;
constexpr float table_height = 1.2F;
constexpr int floor_radius = 6;

/// Something that lies flat would be seen edge on at eye height.
float drop_of(const Bounds& bounds) {
    return bounds.size().y < 0.1F * std::min(bounds.size().x, bounds.size().z) ? drop_when_flat : drop_below_eyes;
}

}  // namespace

Scene Exhibit::floor() {
    Shape tiles;
    for (int x = -floor_radius; x < floor_radius; ++x) {
        for (int z = -floor_radius; z < floor_radius; ++z) {
            const glm::vec3 centre = glm::vec3(x, 0, z) + glm::vec3(0.5F, 0.0F, 0.5F);
            const glm::vec3 grey = glm::vec3(0.062F, 0.067F, 0.078F) * ((x + z) % 2 == 0 ? 1.0F : 1.25F);
            if (glm::length(centre) < floor_radius) tiles += rectangle({1, 1}).painted(grey).moved(centre);
        }
    }
    return scene_of(tiles, {.unlit = true});
}

Exhibit::Exhibit(Scene& scene, float metres_per_unit, const std::optional<cli::Start>& start) {
    scene.scale(metres_per_unit);
    bounds_ = scene.bounds();
    std::optional<RayCaster> caster;
    if (start) {
        place_ = {start->position * double{metres_per_unit} - scene.origin, from_yaw(start->yaw)};
        if (has_ground(scene)) caster.emplace(scene);
    } else {
        place_ = find_standing_place(scene, caster);
    }
    if (caster) solids_.emplace(std::move(*caster));
    subject_ = could_be_sky(bounds_) ? find_enclosed(scene).value_or(bounds_) : bounds_;
    if (!scene.animation.clips.empty()) bounds_ = animator.emplace(scene).sweep(scene);
    if (bounds_.empty()) bounds_.include(glm::vec3(0.0F));
    if (!place_) switch_size();
}

void Exhibit::switch_size() {
    is_model_ = !is_model_;
    pose_ = {{0.0F, eyes_ - drop_of(bounds_), -model_distance}};
    scale_ = 1.0F;
}

float Exhibit::floor_height() const {
    return is_model_ ? 0.0F : std::min(bounds_.min.y - 0.002F, bounds_.max.y - table_height);
}

Pose Exhibit::standing_place() const {
    if (is_model_) return {};
    const float distance = std::max(0.5F, 0.7F * std::max(bounds_.size().x, bounds_.size().y));
    return place_.value_or(Pose{{bounds_.centre().x, floor_height(), bounds_.max.z + distance}});
}

glm::mat4 Exhibit::transform() const {
    if (!is_model_) return glm::identity<glm::mat4>();
    const float longest = bounds_.longest_side();
    const float scale = scale_ * (longest > 1e-12F ? model_size / longest : 1.0F);
    return glm::translate(glm::scale(to_matrix(pose_), glm::vec3(scale)), -bounds_.centre());
}

Handling Exhibit::handling() { return {.two_hands = TwoHands::scale, .least_scale = 0.1F, .most_scale = 1000.0F}; }

WorldQueries Exhibit::world() const {
    if (place_ && !is_model_ && !solids_) return {};
    WorldQueries world{.cast = [this, ground = level_floor().cast](const Ray& ray, float reach) {
        auto hit = solids_ && !is_model_ ? solids_->cast(ray, reach) : std::nullopt;
        if (place_ && !is_model_) return hit;
        const glm::vec3 rise(0.0F, floor_height(), 0.0F);
        auto on_floor = ground({ray.origin - rise, ray.direction}, hit ? glm::distance(ray.origin, hit->point) : reach);
        if (on_floor) on_floor->point += rise;
        return on_floor ? on_floor : hit;
    }};
    if (!is_model_) return world;
    world.overlap = [this](glm::vec3 centre, float radius) {
        const Bounds box = bounds_.transformed(transform());
        const bool is_near = glm::distance(centre, glm::clamp(centre, box.min, box.max)) < radius + grab_margin;
        return is_near ? std::optional(Contact{model, true}) : std::nullopt;
    };
    world.pose_of = [this](ObjectId) { return std::optional(pose_); };
    return world;
}

void Exhibit::update(float eyes, const Interaction& interaction) {
    pose_.position.y += eyes - std::exchange(eyes_, eyes);
    for (const Hand hand : both_hands) {
        const auto held = interaction.held(hand);
        if (!held) continue;
        pose_ = held->pose;
        scale_ = held->scale;
    }
}

void Exhibit::place(const Model& scenery, const Model& floor_model, std::vector<Placed>& models) const {
    models.push_back({&scenery, transform(), animator ? &animator->posture() : nullptr});
    if (is_model_) {
        models.push_back({&floor_model});
    } else if (!place_) {
        const glm::vec3 middle(bounds_.centre().x, floor_height(), bounds_.centre().z);
        const float tile = std::ceil(1.5F * bounds_.longest_side() / floor_radius + 0.01F);
        models.push_back({&floor_model, glm::scale(to_matrix(Pose{middle}), glm::vec3(tile))});
    }
}

}  // namespace viewer
