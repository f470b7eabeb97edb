#include "demo/shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

namespace viewer {
namespace {

float fraction(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }

/// Joins vertices that lie in rows of `width`, leaving out the triangles without area that poles and creases make.
Shape stitch(std::vector<Vertex> vertices, std::size_t width) {
    Shape shape{.vertices = std::move(vertices)};
    const auto add_triangle = [&](std::size_t a, std::size_t b, std::size_t c) {
        const glm::vec3 first = shape.vertices[b].position - shape.vertices[a].position;
        const glm::vec3 second = shape.vertices[c].position - shape.vertices[a].position;
        if (glm::length(glm::cross(first, second)) <= 1e-5F * (dot(first, first) + dot(second, second))) return;
        for (const std::size_t index : {a, b, c}) shape.indices.push_back(static_cast<std::uint32_t>(index));
    };
    for (std::size_t corner = 0; corner + width < shape.vertices.size(); ++corner) {
        if ((corner + 1) % width == 0) continue;
        add_triangle(corner, corner + 1, corner + width + 1);
        add_triangle(corner, corner + width + 1, corner + width);
    }
    return shape;
}

/// The normal to the right of a flat path at one of its points.
glm::vec2 path_normal(const std::vector<glm::vec2>& path, std::size_t at) {
    const auto direction = [](glm::vec2 step) { return step == glm::vec2(0.0F) ? step : glm::normalize(step); };
    const glm::vec2 along = direction(path[at] - path[at == 0 ? 0 : at - 1]) +
                            direction(path[std::min(at + 1, path.size() - 1)] - path[at]);
    return direction({along.y, -along.x});
}

/// Where a box's faces are cut along one axis.
std::vector<float> box_cuts(float size, float bevel, float step) {
    const int pieces = static_cast<int>(std::ceil(size / step));
    std::vector<float> cuts;
    if (bevel > 0.0F) cuts.push_back(-0.5F * size);
    for (int i = 0; i <= pieces; ++i) cuts.push_back((size - 2.0F * bevel) * (fraction(i, pieces) - 0.5F));
    if (bevel > 0.0F) cuts.push_back(0.5F * size);
    return cuts;
}

/// A path in the XY plane, drawn out along Z. It faces the path's right.
Shape extrude(const std::vector<glm::vec2>& path, float depth) {
    std::vector<Vertex> vertices;
    for (std::size_t i = 0; i < path.size(); ++i) {
        for (const float side : {0.5F, -0.5F}) {
            vertices.push_back({.position = {path[i], side * depth}, .normal = {path_normal(path, i), 0.0F}});
        }
    }
    return stitch(std::move(vertices), 2);
}

}  // namespace

glm::u16vec4 pack_color(glm::vec3 linear, float alpha) { return to_vertex_color({linear, alpha}); }

glm::vec3 unpack_color(glm::u16vec4 color) { return glm::vec3(color) / 65535.0F; }

Shape& Shape::operator+=(const Shape& other) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
    for (const std::uint32_t index : other.indices) indices.push_back(first + index);
    return *this;
}

Shape Shape::moved(glm::vec3 offset) const {
    Shape result = *this;
    for (Vertex& vertex : result.vertices) vertex.position += offset;
    return result;
}

Shape Shape::turned(float angle, glm::vec3 axis) const {
    const glm::mat3 rotation(glm::rotate(glm::mat4(1.0F), angle, axis));
    Shape result = *this;
    for (Vertex& vertex : result.vertices) {
        vertex.position = rotation * vertex.position;
        vertex.normal = rotation * vertex.normal;
    }
    return result;
}

Shape Shape::scaled(glm::vec3 factors) const {
    Shape result = *this;
    for (Vertex& vertex : result.vertices) {
        vertex.position *= factors;
        vertex.normal = glm::normalize(vertex.normal / factors);
    }
    return result;
}

Shape Shape::painted(glm::vec3 linear_color) const {
    const glm::u16vec4 color = pack_color(linear_color);
    Shape result = *this;
    for (Vertex& vertex : result.vertices) vertex.color = color;
    return result;
}

Shape Shape::faceted() const {
    Shape result;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const std::array corners{vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]};
        const glm::vec3 normal = glm::normalize(
            glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position));
        for (const Vertex& corner : corners) {
            result.indices.push_back(static_cast<std::uint32_t>(result.vertices.size()));
            result.vertices.emplace_back(corner).normal = normal;
        }
    }
    return result;
}

Mesh Shape::mesh(std::uint32_t material) const {
    Mesh result{.vertices = vertices, .indices = indices, .material = material};
    for (const Vertex& vertex : vertices) result.bounds.include(vertex.position);
    return result;
}

Shape grid(int columns, int rows, const std::function<glm::vec3(glm::vec2)>& point) {
    constexpr float nudge = 2e-3F;
    std::vector<Vertex> vertices;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const glm::vec2 uv(fraction(column, columns), fraction(row, rows));
            // Slopes are taken a little inside the sheet, since an edge may shrink to a point.
            const glm::vec2 inside = glm::clamp(uv, 2.0F * nudge, 1.0F - 2.0F * nudge);
            const glm::vec3 here = point(inside);
            const glm::vec3 right = point({inside.x + nudge, inside.y}) - here;
            const glm::vec3 up = point({inside.x, inside.y + nudge}) - here;
            vertices.push_back({.position = point(uv), .normal = glm::normalize(glm::cross(right, up)), .uv0 = uv});
        }
    }
    return stitch(std::move(vertices), static_cast<std::size_t>(columns) + 1);
}

Shape rectangle(glm::vec2 size) {
    return grid(1, 1, [&](glm::vec2 uv) { return glm::vec3(size.x * (uv.x - 0.5F), 0.0F, size.y * (0.5F - uv.y)); });
}

Shape bevelled_box(glm::vec3 size, float bevel, float step) {
    const glm::vec3 core = 0.5F * size - bevel;
    const std::array cuts{box_cuts(size.x, bevel, step), box_cuts(size.y, bevel, step), box_cuts(size.z, bevel, step)};
    Shape box;
    for (int face = 0; face < 6; ++face) {
        const int axis = face % 3;
        const bool positive = face < 3;
        const int right = (axis + (positive ? 1 : 2)) % 3;
        const int up = 3 - axis - right;
        glm::vec3 outward(0.0F);
        outward[axis] = positive ? 1.0F : -1.0F;

        std::vector<Vertex> vertices;
        glm::vec3 point = 0.5F * size * outward;
        for (const float v : cuts[up]) {
            for (const float u : cuts[right]) {
                point[right] = u;
                point[up] = v;
                const glm::vec3 nearest = glm::clamp(point, -core, core);
                const glm::vec3 normal = bevel > 0.0F ? glm::normalize(point - nearest) : outward;
                vertices.push_back({.position = nearest + bevel * normal, .normal = normal});
            }
        }
        box += stitch(std::move(vertices), cuts[right].size());
    }
    return box;
}

Shape lathe(const std::vector<glm::vec2>& profile, int sides) {
    std::vector<Vertex> vertices;
    for (std::size_t i = 0; i < profile.size(); ++i) {
        const glm::vec2 normal = path_normal(profile, i);
        for (int side = 0; side <= sides; ++side) {
            const float angle = 2.0F * pi * fraction(side % sides, sides);
            const glm::vec3 out(std::sin(angle), 0.0F, std::cos(angle));
            vertices.push_back(
                {.position = profile[i].x * out + profile[i].y * y_axis, .normal = normal.x * out + normal.y * y_axis});
        }
    }
    return stitch(std::move(vertices), static_cast<std::size_t>(sides) + 1);
}

Shape cylinder(float radius, float height, float bevel, int sides) {
    const std::array<glm::vec2, 4> corners{
        {{radius - bevel, 0.0F}, {radius, bevel}, {radius, height - bevel}, {radius - bevel, height}}};
    std::vector<glm::vec2> profile{{0.0F, 0.0F}};
    for (const glm::vec2 corner : corners) profile.insert(profile.end(), 2, corner);
    profile.emplace_back(0.0F, height);
    return lathe(profile, sides);
}

Shape sphere(float radius, int sides) { return capsule(radius, 0.0F, sides); }

Shape capsule(float radius, float length, int sides) {
    const int rings = std::max(sides / 4, 2);  // In each end.
    std::vector<glm::vec2> profile;
    for (int ring = -rings; ring <= rings; ++ring) {
        const float latitude = 0.5F * pi * fraction(ring, rings);
        const glm::vec2 point(std::abs(ring) == rings ? 0.0F : radius * std::cos(latitude),
                              radius * std::sin(latitude));
        if (ring <= 0) profile.emplace_back(point.x, point.y - 0.5F * length);
        if (ring > 0 || (ring == 0 && length > 0.0F)) profile.emplace_back(point.x, point.y + 0.5F * length);
    }
    return lathe(profile, sides);
}

Shape torus(float radius, float tube_radius, int segments, int sides) {
    const auto circle = [&](float t) { return radius * glm::vec3(std::sin(2 * pi * t), 0.0F, std::cos(2 * pi * t)); };
    return tube(circle, y_axis, tube_radius, segments, sides);
}

Shape tube(const std::function<glm::vec3(float)>& path, glm::vec3 across, float radius, int segments, int sides) {
    std::vector<Vertex> vertices;
    for (int segment = 0; segment <= segments; ++segment) {
        const float t = fraction(segment, segments);
        const glm::vec3 along = glm::normalize(path(t + 1e-3F) - path(t - 1e-3F));
        const glm::vec3 first = glm::normalize(glm::cross(along, across));
        const glm::vec3 second = glm::cross(along, first);
        const glm::vec3 centre = path(t);
        for (int side = 0; side <= sides; ++side) {
            const float angle = 2.0F * pi * fraction(side % sides, sides);
            const glm::vec3 normal = std::cos(angle) * first + std::sin(angle) * second;
            vertices.push_back({.position = centre + radius * normal, .normal = normal});
        }
    }
    return stitch(std::move(vertices), static_cast<std::size_t>(sides) + 1);
}

Shape arch(glm::vec3 size, float radius, float spring) {
    // The left half of the opening, from the ground to the crown, and for each point its partner on the wall's outline.
    constexpr int jamb_steps = 4;
    constexpr int curve_steps = 14;
    std::vector<glm::vec2> inner;
    std::vector<glm::vec2> outer;
    for (int i = 0; spring > 0.0F && i < jamb_steps; ++i) {
        inner.emplace_back(-radius, spring * fraction(i, jamb_steps));
        outer.emplace_back(-0.5F * size.x, inner.back().y);
    }
    for (int i = 0; i <= curve_steps; ++i) {
        const float t = fraction(i, curve_steps);
        inner.emplace_back(-radius * std::cos(0.5F * pi * t), spring + radius * std::sin(0.5F * pi * t));
        outer.emplace_back(-size.x * std::min(0.5F, 1.0F - t), glm::mix(spring, size.y, std::min(2.0F * t, 1.0F)));
    }
    for (std::size_t i = inner.size() - 1; i-- > 0;) {
        inner.push_back(inner[i] * glm::vec2(-1.0F, 1.0F));
        outer.push_back(outer[i] * glm::vec2(-1.0F, 1.0F));
    }

    std::vector<Vertex> vertices;
    for (std::size_t i = 0; i < inner.size(); ++i) {
        for (const glm::vec2 point : {outer[i], inner[i]}) vertices.push_back({{point, 0.5F * size.z}, z_axis});
    }
    const Shape front = stitch(std::move(vertices), 2);
    const glm::vec2 right(0.5F * size.x, size.y);
    const glm::vec2 left(-right.x, right.y);

    Shape wall = front;
    wall += front.turned(pi);
    wall += extrude(inner, size.z);
    wall += extrude({{right.x, 0.0F}, right, right, left, left, {left.x, 0.0F}}, size.z);
    return wall;
}

Scene scene_of(const Shape& shape, const Material& material) {
    return {.materials = {material}, .meshes = {shape.mesh(0)}, .instances = {{}}};
}

}  // namespace viewer
