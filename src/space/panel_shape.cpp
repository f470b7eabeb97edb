#include <cmath>

#include <vergence/panel_shape.hpp>

namespace vergence {
namespace {

/// How far along a ray, in the panel's own space, it meets the side of the surface that can be seen.
std::optional<float> distance_to_surface(glm::vec3 origin, glm::vec3 way, float radius) {
    if (radius == 0.0F) return way.z < 0.0F ? std::optional(-origin.z / way.z) : std::nullopt;

    // Of the two crossings of the cylinder, the far one is where it is seen from inside.
    const glm::dvec2 from_axis(origin.x, double{origin.z} - radius);
    const glm::dvec2 flat_way(way.x, way.z);
    const double a = glm::dot(flat_way, flat_way);
    const double b = glm::dot(from_axis, flat_way);
    const double discriminant = b * b - a * (glm::dot(from_axis, from_axis) - double{radius} * radius);
    if (!(a > 0.0 && discriminant >= 0.0)) return std::nullopt;
    return static_cast<float>((std::sqrt(discriminant) - b) / a);
}

}  // namespace

glm::vec3 PanelShape::point_at(glm::vec2 uv) const {
    const glm::vec2 offset = (uv - 0.5F) * size * glm::vec2(1, -1);
    if (radius == 0.0F) return centre * glm::vec3(offset, 0.0F);
    const float angle = offset.x / radius;
    return centre * glm::vec3(radius * std::sin(angle), offset.y, radius * (1.0F - std::cos(angle)));
}

std::optional<PanelHit> PanelShape::hit(const Ray& ray) const {
    const Pose to_panel = inverse(centre);
    const glm::vec3 origin = to_panel * ray.origin;
    const glm::vec3 way = to_panel.orientation * glm::normalize(ray.direction);
    const auto distance = distance_to_surface(origin, way, radius);
    if (!distance || !(*distance >= 0.0F)) return std::nullopt;

    const glm::vec3 point = origin + way * *distance;
    const float angle = radius == 0.0F ? 0.0F : std::atan2(point.x, radius - point.z);
    const glm::vec2 uv = glm::vec2(radius == 0.0F ? point.x : angle * radius, -point.y) / size + 0.5F;
    if (!(uv.x >= 0.0F && uv.x <= 1.0F && uv.y >= 0.0F && uv.y <= 1.0F)) return std::nullopt;
    return PanelHit{centre * point, centre.orientation * glm::vec3(-std::sin(angle), 0, std::cos(angle)), uv,
                    *distance};
}

std::optional<PanelHit> PanelShape::nearest(glm::vec3 point) const {
    const glm::vec3 local = inverse(centre) * point;
    const glm::vec3 from_axis(local.x, 0, local.z - radius);
    const glm::vec3 inward = radius == 0.0F ? glm::vec3(0, 0, -1) : glm::normalize(from_axis);
    const float distance = radius == 0.0F ? local.z : radius - glm::length(from_axis);

    // From just in front of the surface.
    auto found = hit({centre * (local + inward * (distance - 0.01F)), centre.orientation * inward});
    if (found) found->distance = distance;
    return found;
}

}  // namespace vergence
