#pragma once

#include <vector>

#include "gltf/buffers.hpp"
#include "gltf/plan.hpp"

namespace viewer::gltf {

/// Tells `job` what the plan's geometry will have it read and unpack, so that too much is refused before any is read.
void forecast_geometry(const Plan& plan, const NodeTree& tree, Buffers& buffers, Job& job);

}  // namespace viewer::gltf
