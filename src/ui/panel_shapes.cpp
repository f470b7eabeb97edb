#include "ui/panel_shapes.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

namespace vergence::detail {
namespace {

using Vertex = PanelMesh::Vertex;

/// The corners go round it.
void add_quad(PanelMesh& mesh, const std::array<Vertex, 4>& corners, GpuImage* texture = nullptr) {
    const glm::vec4 unclipped(0, 0, max_image_side, max_image_side);
    if (mesh.runs.empty() || mesh.runs.back().texture != texture || mesh.runs.back().clip != unclipped)
        mesh.runs.push_back({0, texture, unclipped});
    for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) mesh.vertices.push_back(corners[corner]);
    mesh.runs.back().end = mesh.vertices.size();
}

constexpr int corner_points = 7;
constexpr int outline_points = 4 * corner_points;

/// A box with round corners.
struct Outline {
    PixelBox box;
    float radius;

    /// Clockwise from the top right corner's top, and `out` pixels outside the edge.
    glm::vec2 point(int index, float out) const {
        const int corner = index / corner_points % 4;
        const float turns =
            static_cast<float>(corner) + static_cast<float>(index % corner_points) / (corner_points - 1);
        const float angle = turns * std::numbers::pi_v<float> / 2;
        const PixelBox core = box.grown(-radius);
        const glm::vec2 centre(corner < 2 ? core.max.x : core.min.x, corner % 3 == 0 ? core.min.y : core.max.y);
        return centre + (radius + out) * glm::vec2(std::sin(angle), -std::cos(angle));
    }

    void add_band(PanelMesh& mesh, float inner, PanelColor inside, float outer, PanelColor outside) const {
        for (int i = 0; i < outline_points; ++i) {
            add_quad(mesh, {{{point(i, inner), {}, inside},
                             {point(i, outer), {}, outside},
                             {point(i + 1, outer), {}, outside},
                             {point(i + 1, inner), {}, inside}}});
        }
    }
};

PanelColor clear(PanelColor color) { return {color.r, color.g, color.b, 0}; }

}  // namespace

void add_box(PanelMesh& mesh, PixelBox box, PanelColor color, float radius) {
    if (radius == 0.0F) {
        add_picture(mesh, box, nullptr, {}, color);
        return;
    }
    const Outline outline{box, radius};
    const auto at = [&](int index) { return Vertex{outline.point(index, -0.5F), {}, color}; };
    for (int i = 0, last = outline_points - 1; i + 1 < last - 1; ++i, --last)
        add_quad(mesh, {at(i), at(i + 1), at(last - 1), at(last)});
    outline.add_band(mesh, -0.5F, color, 0.5F, clear(color));
}

void add_border(PanelMesh& mesh, PixelBox box, PanelColor color, float radius, float width) {
    const Outline outline{box, radius};
    outline.add_band(mesh, -width - 0.5F, clear(color), -width + 0.5F, color);
    outline.add_band(mesh, -width + 0.5F, color, -0.5F, color);
    outline.add_band(mesh, -0.5F, color, 0.5F, clear(color));
}

void add_line(PanelMesh& mesh, glm::vec2 from, glm::vec2 to, PanelColor color, float width) {
    if (from == to) return;
    const glm::vec2 side = glm::normalize(glm::vec2(from.y - to.y, to.x - from.x)) * width / 2.0F;
    add_quad(mesh,
             {{{from - side, {}, color}, {to - side, {}, color}, {to + side, {}, color}, {from + side, {}, color}}});
}

void add_picture(PanelMesh& mesh, PixelBox box, GpuImage* texture, PixelBox uv, PanelColor tint) {
    add_quad(mesh,
             {{{box.min, uv.min, tint},
               {{box.max.x, box.min.y}, {uv.max.x, uv.min.y}, tint},
               {box.max, uv.max, tint},
               {{box.min.x, box.max.y}, {uv.min.x, uv.max.y}, tint}}},
             texture);
}

}  // namespace vergence::detail
