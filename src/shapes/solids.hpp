#pragma once

#include <initializer_list>
#include <span>

#include <vergence/hand_meshes.hpp>

/// Small parts to model with, in metres.
namespace vergence::detail {

inline constexpr glm::vec3 x_axis{1, 0, 0};
inline constexpr glm::vec3 y_axis{0, 1, 0};
inline constexpr glm::vec3 z_axis{0, 0, 1};

/// Turns (radius, height) points about the Y axis. They run from the bottom, round the outside, to the top.
TriangleMesh lathe(std::span<const glm::vec2> profile, std::uint32_t sides);
inline TriangleMesh lathe(std::initializer_list<glm::vec2> profile, std::uint32_t sides) {
    return lathe(std::span(profile), sides);
}

/// Of radius 1.
const TriangleMesh& ball();

/// Of radius 1 and open-ended, from y = 0 to 1.
const TriangleMesh& rod();

/// Where a part goes: it is stretched along its own axes, and then posed.
struct Placing {
    Pose pose;
    glm::vec3 scale{1.0F};  ///< Above zero.
};

/// Stretches a part that is 1 high from one point to another.
Placing between(glm::vec3 from, glm::vec3 to, float radius);

struct Paint {
    glm::vec3 color;
    bool glows = false;
};

void add_part(TriangleMesh& mesh, const TriangleMesh& part, const Placing& placing, Paint paint);

}  // namespace vergence::detail
