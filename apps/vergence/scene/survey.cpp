#include "scene/survey.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace viewer {
namespace {

constexpr int lines_a_side = 24;
constexpr std::size_t most_layers = 48;

// In metres.
constexpr float least_headroom = 1.9F;
constexpr float highest_ceiling = 30.0F;
constexpr float highest_shell = 6.0F;
constexpr float thickest_slab = 0.5F;

/// Solid terrain may be this deep for its width. A hull is deeper.
constexpr float deepest_ground = 0.3F;

/// A step that floats can still tell apart at this height.
float hair_at(float height) { return std::max(1e-3F, std::abs(height) * 1e-6F); }

/// Every surface on a vertical line, from the top.
std::vector<RayHit> plumb(Probe& probe, glm::vec3 top) {
    std::vector<RayHit> layers;
    while (layers.size() < most_layers) {
        const std::optional<RayHit> hit = probe.cast({top, straight_down});
        if (!hit) break;
        layers.push_back(*hit);
        top.y = hit->point.y - hair_at(hit->point.y);
    }
    return layers;
}

std::optional<Floor> as_floor(const Probe& probe, const std::vector<RayHit>& layers, std::size_t layer) {
    const RayHit& hit = layers[layer];
    const RayHit* above = layer > 0 ? &layers[layer - 1] : nullptr;
    const float headroom = above ? above->point.y - hit.point.y : std::numeric_limits<float>::max();
    if (hit.normal.y < level_enough || headroom < least_headroom || !probe.is_drawn(hit)) return std::nullopt;

    // Seen from the top, a ceiling shows its back and a roof its front.
    const float width = std::min(probe.bounds().size().x, probe.bounds().size().z);
    const bool inside_out = !hit.front && above && above->front;
    if (inside_out && headroom > std::min(highest_shell, 0.8F * width)) return std::nullopt;
    const float depth = hit.point.y - layers.back().point.y;
    return Floor{.point = hit.point,
                 .normal = hit.normal,
                 .covered = hit.front && above && !above->front && headroom < highest_ceiling,
                 .ground = !inside_out && depth <= std::max(thickest_slab, deepest_ground * width),
                 .inside_out = inside_out};
}

void add_line(Survey& found, Probe& probe, glm::vec3 top) {
    const std::vector<RayHit> layers = plumb(probe, top);
    bool ground = false;
    bool room_or_base = false;
    bool inside_out = false;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        const std::optional<Floor> floor = as_floor(probe, layers, layer);
        if (!floor) continue;
        found.floors.push_back(*floor);
        ground |= floor->ground;
        room_or_base |= floor->covered || (floor->ground && floor->point.y <= probe.bounds().min.y + thickest_slab);
        inside_out |= floor->inside_out;
    }
    ++found.lines;
    found.hit_anything += layers.empty() ? 0 : 1;
    found.hit_ground += ground ? 1 : 0;
    found.hit_room_or_base += room_or_base ? 1 : 0;
    found.hit_inside_out += inside_out ? 1 : 0;
}

}  // namespace

Probe::Probe(const Scene& scene, const RayCaster& caster, const Bounds& bounds)
    : scene_(scene), caster_(caster), bounds_(bounds) {}

std::optional<RayHit> Probe::cast(const vergence::Ray& ray, float reach) {
    const float to_edge = distance_to_edge(ray);
    return caster_.cast(ray, std::min(reach, to_edge + 10.0F * hair_at(to_edge)), budget_);
}

float Probe::distance_to_edge(const vergence::Ray& ray) const {
    float distance = std::numeric_limits<float>::max();
    for (int axis = 0; axis < 3; ++axis) {
        if (ray.direction[axis] == 0.0F) continue;
        const float edge = ray.direction[axis] > 0.0F ? bounds_.max[axis] : bounds_.min[axis];
        distance = std::min(distance, (edge - ray.origin[axis]) / ray.direction[axis]);
    }
    return std::max(distance, 0.0F);
}

bool Probe::is_drawn(const RayHit& hit) const {
    return hit.front || scene_.materials[scene_.meshes[scene_.instances[hit.instance].mesh].material].double_sided;
}

Survey survey(Probe& probe, const Bounds& area) {
    Survey found;
    const float top = probe.bounds().max.y + hair_at(probe.bounds().max.y);
    for (int row = 0; row < lines_a_side; ++row) {
        for (int column = 0; column < lines_a_side; ++column) {
            const glm::vec3 share = (glm::vec3(column, 0, row) + 0.5F) / float{lines_a_side};
            const glm::vec3 place = glm::mix(area.min, area.max, share);
            add_line(found, probe, {place.x, top, place.z});
        }
    }
    return found;
}

}  // namespace viewer
