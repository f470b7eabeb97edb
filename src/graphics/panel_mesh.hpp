#pragma once

#include <vector>

#include <vergence/panel_shape.hpp>

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

/// Appends the parts of a panel that face an eye, in that eye's space. `uv` is what its corners get.
void add_panel_mesh(const PanelShape& shape, const Pose& eye, const TextureBounds& uv, std::vector<MeshVertex>& mesh);

}  // namespace vergence::detail
