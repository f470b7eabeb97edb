#pragma once

#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <vergence/pose.hpp>

namespace vergence {

struct PanelHit {
    glm::vec3 point{0.0F};
    glm::vec3 normal{0.0F};
    glm::vec2 uv{0.0F};  ///< (0, 0) is the panel's top left, and (1, 1) its bottom right.
    float distance = 0.0F;
};

/// A rectangle, flat or bent round an upright axis in front of it. Drawing, hits and their inverse all come from this.
struct PanelShape {
    Pose centre;           ///< The middle of the surface, which is seen from +Z only.
    glm::vec2 size{1.0F};  ///< The width is measured along the curve.
    float radius = 0.0F;   ///< 0 is flat.

    float arc() const { return radius > 0.0F ? size.x / radius : 0.0F; }  ///< Radians.

    glm::vec3 point_at(glm::vec2 uv) const;
    std::optional<PanelHit> hit(const Ray& ray) const;

    /// The point of the surface that is straight under or over `point`. The distance is negative behind it.
    std::optional<PanelHit> nearest(glm::vec3 point) const;

    bool operator==(const PanelShape&) const = default;
};

}  // namespace vergence
