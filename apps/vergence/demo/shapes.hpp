#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "scene/scene.hpp"

/// Small parts to model with. Each is centred on the origin unless it says otherwise, has unit normals, and faces
/// outwards. Lengths are in metres and angles in radians.
namespace viewer {

inline constexpr float pi = 3.14159265F;
inline constexpr glm::vec3 x_axis{1.0F, 0.0F, 0.0F};
inline constexpr glm::vec3 y_axis{0.0F, 1.0F, 0.0F};
inline constexpr glm::vec3 z_axis{0.0F, 0.0F, 1.0F};

/// To and from `Vertex::color`.
glm::u16vec4 pack_color(glm::vec3 linear, float alpha = 1.0F);
glm::vec3 unpack_color(glm::u16vec4 color);

/// Triangles without a material: `sphere(0.04F).painted(orange).moved({0, 1, 0})`.
struct Shape {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    Shape& operator+=(const Shape& other);

    Shape moved(glm::vec3 offset) const;
    Shape turned(float angle, glm::vec3 axis = y_axis) const;
    Shape scaled(glm::vec3 factors) const;  ///< All above zero.
    Shape painted(glm::vec3 linear_color) const;
    Shape faceted() const;  ///< Each triangle gets its own corners and is flat.

    Mesh mesh(std::uint32_t material) const;
};

/// A scene of nothing else.
Scene scene_of(const Shape& shape, const Material& material);

/// A smooth sheet through `point(uv)`, for u and v from 0 to 1. Seen from its front, u runs right and v up.
Shape grid(int columns, int rows, const std::function<glm::vec3(glm::vec2)>& point);

/// Flat, facing up; `size` is along X and Z.
Shape rectangle(glm::vec2 size);

/// Edges are rounded by `bevel`, which may be zero. Faces are cut about every `step`, for light baked into vertices.
Shape bevelled_box(glm::vec3 size, float bevel, float step = 1e3F);

/// Turns a profile of (radius, height) points, listed from the bottom round the outside to the top, about the Y axis.
/// A point given twice makes a sharp edge.
Shape lathe(const std::vector<glm::vec2>& profile, int sides = 24);

/// Stands on the origin.
Shape cylinder(float radius, float height, float bevel, int sides = 24);

Shape sphere(float radius, int sides = 24);

/// Along Y; `length` is between the centres of its ends.
Shape capsule(float radius, float length, int sides = 16);

/// Round the Y axis.
Shape torus(float radius, float tube_radius, int segments = 48, int sides = 12);

/// An open-ended tube round `path(t)`, for t from 0 to 1. The path must never run along `across`.
Shape tube(const std::function<glm::vec3(float)>& path, glm::vec3 across, float radius, int segments, int sides);

/// A wall that stands on the origin and faces Z, with a round-headed opening whose curve starts `spring` high.
Shape arch(glm::vec3 size, float radius, float spring);

}  // namespace viewer
