#pragma once

#include <vergence/detail/panel_content.hpp>

/// These add to a panel's mesh. Lengths are in pixels.
namespace vergence::detail {

struct PixelBox {
    glm::vec2 min;
    glm::vec2 max;

    glm::vec2 size() const { return max - min; }
    PixelBox grown(float by) const { return {min - by, max + by}; }
    bool contains(glm::vec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
    bool operator==(const PixelBox&) const = default;
};

/// Sharp, unless it has a `radius`: then its corners are round and its edges smooth.
void add_box(PanelMesh& mesh, PixelBox box, PanelColor color, float radius = 0.0F);

/// Just inside the edge of such a box.
void add_border(PanelMesh& mesh, PixelBox box, PanelColor color, float radius, float width);

void add_line(PanelMesh& mesh, glm::vec2 from, glm::vec2 to, PanelColor color, float width);

void add_picture(PanelMesh& mesh, PixelBox box, GpuImage* texture, PixelBox uv = {{0, 0}, {1, 1}},
                 PanelColor tint = {});

}  // namespace vergence::detail
