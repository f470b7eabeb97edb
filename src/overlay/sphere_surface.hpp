#pragma once

#include <memory>
#include <vector>

#include "overlay/overlay_surface.hpp"

namespace vergence::detail {

/// What one eye sees of an overlay that is a sphere. Its triangles are appended to `mesh`, and the draw lacks them.
/// `lens` goes from the eye to clip space, and `facing` is the eye's, in tracking space.
Draw sphere_draw(const PlacedOverlay& overlay, Eye eye, const glm::mat4& lens, glm::quat facing,
                 std::vector<MeshVertex>& mesh);

/// Shows a 180° or 360° overlay. It is drawn for each eye in every frame, since few runtimes have such a layer.
class SphereSurface {
public:
    /// `overlay` has a sphere.
    Result<> add_layer(const LayerFrame& frame, const PlacedOverlay& overlay, std::vector<Layer>& layers);

private:
    PerEye<std::unique_ptr<Swapchain>> swapchains_;
    std::vector<MeshVertex> mesh_;
};

}  // namespace vergence::detail
