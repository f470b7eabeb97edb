#include "graphics/panel_mesh.hpp"

#include <glm/common.hpp>

#include "graphics/meshes.hpp"

namespace vergence::detail {

void add_panel_mesh(const PanelShape& shape, const Pose& eye, const TextureBounds& uv, std::vector<MeshVertex>& mesh) {
    const int strips = shape.radius > 0.0F ? 64 : 1;
    const Pose to_eye = inverse(eye);
    for (int strip = 0; strip < strips; ++strip) {
        const glm::vec2 sides = glm::vec2(strip, strip + 1) / static_cast<float>(strips);
        Quad corners = full_quad({{sides[0], 0}, {sides[1], 1}});
        for (MeshVertex& corner : corners)
            corner = {to_eye * shape.point_at(corner.uv), glm::mix(uv.min, uv.max, corner.uv)};
        const glm::vec3 first = corners[0].position;
        const bool faces_the_eye =
            glm::dot(glm::cross(corners[1].position - first, corners[2].position - first), first) > 0.0F;
        if (faces_the_eye) mesh.insert(mesh.end(), corners.begin(), corners.end());
    }
}

}  // namespace vergence::detail
