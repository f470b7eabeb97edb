#include "shapes/solids.hpp"

namespace vergence {

using namespace detail;

namespace {

// Blue and amber, and a ring and a cross, stay apart for colour-blind users too.
constexpr Paint open{{0.02F, 0.55F, 1.0F}, true};
constexpr Paint barred{{1.0F, 0.25F, 0.02F}, true};

constexpr float ring_radius = 0.22F;
constexpr float bar_radius = 0.012F;

/// A level bar, between two points of the marker's own space.
void add_bar(TriangleMesh& mesh, const Pose& marker, glm::vec2 from, glm::vec2 to, Paint paint) {
    const auto at = [&](glm::vec2 point) { return marker * glm::vec3(point.x, bar_radius, point.y); };
    add_part(mesh, rod(), between(at(from), at(to), bar_radius), paint);
}

void add_ring(TriangleMesh& mesh, const Pose& marker) {
    static const auto* const ring = new TriangleMesh(
        lathe({{ring_radius + 0.016F, 0.002F}, {ring_radius, 0.02F}, {ring_radius - 0.016F, 0.002F}}, 40));
    add_part(mesh, *ring, {marker}, open);
    add_part(mesh, ball(), {marker, {0.04F, 0.015F, 0.04F}}, open);
}

}  // namespace

void add_pointer(TriangleMesh& mesh, const PointerLine& line, const Rig& rig) {
    if (line.points.empty()) return;
    const bool is_open = line.can_teleport || (line.hit && line.hit->object != 0);
    const glm::vec3 start = rig.to_tracking(line.points.front());
    glm::vec3 from = start;
    for (const glm::vec3 point : line.points.subspan(1)) {
        // It thickens with distance, so that its far end is still seen.
        const glm::vec3 to = rig.to_tracking(point);
        add_part(mesh, rod(), between(from, to, 0.002F * (1.0F + glm::distance(start, from))), is_open ? open : barred);
        from = to;
    }
    if (!line.hit) return;

    const auto [spot, normal] = rig.to_tracking(Ray{line.hit->point, line.hit->normal});
    Pose marker{spot, glm::quat(y_axis, glm::normalize(normal))};
    if (line.can_teleport) {
        add_ring(mesh, marker);
    } else if (is_open) {
        add_part(mesh, ball(), {marker, glm::vec3(0.006F * (1.0F + glm::distance(start, spot)))}, open);
    } else {
        for (const float side : {-0.07F, 0.07F}) add_bar(mesh, marker, {side, -0.07F}, {-side, 0.07F}, barred);
    }
    if (!line.facing) return;
    const glm::vec3 facing = rig.to_tracking(Ray{.direction = *line.facing}).direction;
    marker.orientation *= from_yaw(std::atan2(-facing.x, -facing.z));
    for (const float side : {-0.11F, 0.11F})
        add_bar(mesh, marker, {side, -ring_radius - 0.03F}, {0, -ring_radius - 0.16F}, open);
}

}  // namespace vergence
