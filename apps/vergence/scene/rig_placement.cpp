#include "scene/rig_placement.hpp"

#include <algorithm>
#include <cmath>

#include <glm/vector_relational.hpp>

#include "scene/standing_place.hpp"
#include "scene/survey.hpp"

namespace viewer {
namespace {

// In metres of the user's room.
constexpr float model_size = 0.8F;
constexpr float model_distance = 1.2F;
constexpr float drop_below_eyes = 0.15F;
constexpr float drop_when_flat = 0.5F;

float longest_side(const Bounds& bounds) { return std::max({bounds.size().x, bounds.size().y, bounds.size().z}); }

/// The scene's bounds without its sky: one vast mesh that gives its own light and has all the others inside it.
Bounds bounds_of_subject(const Scene& scene) {
    const auto bounds_of = [&](const Instance& instance) {
        return scene.meshes[instance.mesh].bounds.transformed(instance.transform);
    };
    const auto largest = std::ranges::max_element(
        scene.instances, {}, [&](const Instance& instance) { return longest_side(bounds_of(instance)); });
    Bounds rest;
    for (const Instance& instance : scene.instances) {
        if (&instance != &*largest) rest.include(bounds_of(instance));
    }

    constexpr float lowest_sky = 20.0F;
    const Bounds outer = bounds_of(*largest);
    const Material& material = scene.materials[scene.meshes[largest->mesh].material];
    const bool glows = material.unlit || material.emissive != glm::vec3(0.0F);
    const bool vast = outer.size().y > std::max(lowest_sky, 0.4F * longest_side(outer));
    const bool surrounds = !rest.empty() && glm::all(glm::lessThanEqual(outer.min, rest.min)) &&
                           glm::all(glm::lessThanEqual(rest.max, outer.max));
    if (!(glows && vast && surrounds)) rest.include(outer);
    return rest;
}

RigPlacement show_as_model(const Bounds& bounds) {
    const float longest = longest_side(bounds);
    const bool has_size = longest > 1e-12F;
    const float scale = has_size ? longest / model_size : 1.0F;
    // Something that lies flat would be seen edge on at eye height.
    const bool lies_flat = bounds.size().y < 0.1F * std::min(bounds.size().x, bounds.size().z);
    const glm::vec3 centre(0.0F, eye_height - (lies_flat ? drop_when_flat : drop_below_eyes), -model_distance);
    return {.origin = {.position = bounds.centre() - scale * centre}, .scale = scale, .is_model = true};
}

}  // namespace

vergence::Pose origin_for(const RigPlacement& placement, const vergence::Pose& seat) {
    vergence::Pose feet = levelled(seat);
    feet.position.y = placement.is_model ? feet.position.y - eye_height : 0.0F;
    feet.position *= placement.scale;
    return placement.origin * inverse(feet);
}

RigPlacement place_user(const Scene& scene) {
    std::optional<RayCaster> caster;
    return place_user(scene, caster);
}

RigPlacement place_user(const Scene& scene, std::optional<RayCaster>& caster) {
    if (scene.instances.empty()) return {};
    const Bounds bounds = bounds_of_subject(scene);
    if (const auto place = find_standing_place(scene, bounds, caster)) return {.origin = *place};
    return show_as_model(bounds);
}

}  // namespace viewer
