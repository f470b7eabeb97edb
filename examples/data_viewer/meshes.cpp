#include "meshes.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <string>

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <stb_easy_font.h>

#include "scan.hpp"

namespace {

using glm::vec2;
using glm::vec3;

constexpr int cells = 112;
constexpr float border = 90.0F;  ///< Of the plinth, round the model.
constexpr vec3 slate(0.21F, 0.24F, 0.30F);
constexpr vec3 chalk(0.86F, 0.89F, 0.94F);

void add_quad(Triangles& mesh, const std::array<Vertex, 4>& corners) {
    for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) mesh.push_back(corners[corner]);
}

/// Anticlockwise, seen from outside.
void add_face(Triangles& mesh, const std::array<vec3, 4>& at, vec3 color, Material material = Material::paint) {
    const vec3 normal = glm::normalize(glm::cross(at[2] - at[0], at[3] - at[1]));
    const auto corner = [&](std::size_t i) { return Vertex{at[i], normal, color, material}; };
    add_quad(mesh, {corner(0), corner(1), corner(2), corner(3)});
}

void add_sheet(Triangles& mesh, vec2 from, vec2 to, float z, vec3 color, Material material) {
    add_face(mesh, {vec3(from, z), {to.x, from.y, z}, {to, z}, {from.x, to.y, z}}, color, material);
}

/// Of a square round the origin, anticlockwise from the front left.
vec2 corner_of(int side, float half) {
    return half * std::array{vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)}[static_cast<std::size_t>(side % 4)];
}

void add_block(Triangles& mesh, float half, float bottom, float top, vec3 color) {
    add_sheet(mesh, vec2(-half), vec2(half), top, color, Material::paint);
    for (int side = 0; side < 4; ++side) {
        const vec2 a = corner_of(side, half);
        const vec2 b = corner_of(side + 1, half);
        add_face(mesh, {vec3(a, bottom), {b, bottom}, {b, top}, {a, top}}, color);
    }
}

void add_surface(Triangles& mesh) {
    const auto at = [](int column, int row) {
        const vec2 place = (vec2(column, row) * (2.0F / cells) - 1.0F) * scan::half_width;
        const float z = scan::z_at(place);
        const vec3 normal(z - scan::z_at(place + vec2(1, 0)), z - scan::z_at(place + vec2(0, 1)), 1.0F);
        return Vertex{{place, z}, glm::normalize(normal), {}, Material::surface};
    };
    for (int row = 0; row < cells; ++row) {
        for (int column = 0; column < cells; ++column)
            add_quad(mesh, {at(column, row), at(column + 1, row), at(column + 1, row + 1), at(column, row + 1)});
    }
    for (int side = 0; side < 4; ++side) {
        const auto along = [side](int cell) {
            return glm::mix(corner_of(side, scan::half_width), corner_of(side + 1, scan::half_width),
                            static_cast<float>(cell) / cells);
        };
        for (int cell = 0; cell < cells; ++cell) {
            const vec2 a = along(cell);
            const vec2 b = along(cell + 1);
            add_face(mesh, {vec3(a, scan::base), {b, scan::base}, {b, scan::z_at(b)}, {a, scan::z_at(a)}}, {},
                     Material::surface);
        }
    }
}

/// Centred on `middle`, reading along +X, with the tops of the letters towards `up`.
void add_label(Triangles& mesh, std::string text, vec3 middle, vec3 up = {0, 1, 0}) {
    constexpr float dot = 2.4F;
    std::array<glm::vec4, 1024> corners{};
    const vec2 centre(static_cast<float>(stb_easy_font_width(text.data())) / 2, 4.0F);
    const int quads = stb_easy_font_print(-centre.x, -centre.y, text.data(), nullptr, corners.data(), sizeof corners);
    const auto at = [&](int i) {
        const glm::vec4& corner = corners[static_cast<std::size_t>(i)];
        return middle + dot * (vec3(corner.x, 0, 0) - up * corner.y);
    };
    for (int i = 0; i < 4 * quads; i += 4)
        add_face(mesh, {at(i), at(i + 1), at(i + 2), at(i + 3)}, chalk, Material::lettering);
}

void add_axes(Triangles& mesh) {
    constexpr float edge = scan::half_width;
    constexpr float z = scan::base + 1;
    for (int millimetres = -400; millimetres <= 400; millimetres += 100) {
        const auto at = static_cast<float>(millimetres);
        add_sheet(mesh, {at - 1.5F, -edge - 20}, {at + 1.5F, -edge}, z, chalk, Material::lettering);
        add_sheet(mesh, {edge, at - 1.5F}, {edge + 12, at + 1.5F}, z, chalk, Material::lettering);
        if (millimetres % 200 != 0) continue;
        add_label(mesh, std::to_string(millimetres), {at, -edge - 50, z});
        add_label(mesh, std::to_string(millimetres), {edge + 53, at, z});
    }
}

/// On the plinth's front.
void add_color_scale(Triangles& mesh) {
    constexpr float y = -scan::half_width - border - 1;
    const auto at = [](float height, float below) {
        return Vertex{{2 * height - 220, y, scan::base - below}, {}, vec3(height), Material::scale};
    };
    add_quad(mesh, {at(0, 44), at(scan::relief, 44), at(scan::relief, 20), at(0, 20)});
    add_label(mesh, "Height, mm", at(-58, 32).position, {0, 0, 1});
    for (int height = 0; height <= 300; height += 100)
        add_label(mesh, std::to_string(height), at(static_cast<float>(height), 66).position, {0, 0, 1});
}

}  // namespace

Triangles exhibit_mesh() {
    Triangles mesh;
    add_surface(mesh);
    add_axes(mesh);
    add_color_scale(mesh);
    add_block(mesh, scan::half_width + border, scan::base - 95, scan::base, slate);
    add_block(mesh, scan::half_width - 110, 0, scan::base - 95, 0.62F * slate);
    add_sheet(mesh, vec2(-7000), vec2(7000), 0, {}, Material::floor);
    return mesh;
}

Triangles probe_mesh() {
    constexpr int sides = 16;
    constexpr std::array outline{vec2(0, 0), vec2(8, 34), vec2(10, 60), vec2(10, 170), vec2(0, 176)};  // Radius and z.
    const auto at = [](vec2 point, int side) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
        return vec3(point.x * std::cos(angle), point.x * std::sin(angle), point.y);
    };
    Triangles mesh;
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        for (int side = 0; side < sides; ++side) {
            add_face(mesh,
                     {at(outline[i], side), at(outline[i], side + 1), at(outline[i + 1], side + 1),
                      at(outline[i + 1], side)},
                     i == 0 ? vec3(1.0F, 0.25F, 0.2F) : chalk);
        }
    }
    return mesh;
}
