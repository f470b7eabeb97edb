#pragma once

#include <vector>

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

/// Soft white lines a metre apart on y = 0, fading out with distance from the origin.
std::vector<MeshVertex> floor_grid();

/// White round a clear middle that lies along -Z, out to the eye's own plane.
std::vector<MeshVertex> vignette_ring();

/// The inside of a cube, six vertices a face: front, back, left, right, top, bottom.
std::vector<MeshVertex> skybox_cube();

}  // namespace vergence::detail
