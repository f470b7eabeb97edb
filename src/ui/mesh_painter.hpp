#pragma once

#include <vector>

#include <vergence/detail/panel_content.hpp>

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

/// Draws a panel's mesh through the graphics seam. The result is premultiplied.
class MeshPainter {
public:
    /// Empties `mesh()`.
    void start();

    PanelMesh& mesh() { return now_; }

    /// Since it was last painted.
    bool has_changed() const;

    Result<> paint(GraphicsDevice& graphics, GpuImage& target);

private:
    PanelMesh now_;
    PanelMesh painted_;
    std::vector<MeshVertex> vertices_;
    std::vector<Draw> draws_;
};

}  // namespace vergence::detail
