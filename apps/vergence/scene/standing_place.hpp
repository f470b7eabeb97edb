#pragma once

#include <optional>

#include <vergence/pose.hpp>

#include "scene/ray_caster.hpp"

namespace viewer {

/// The best floor and the way to face there. Absent if the scene is a thing rather than a place. If it has to cast
/// rays, it leaves the scene's caster, which is slow to build, in `caster`.
std::optional<vergence::Pose> find_standing_place(const Scene& scene, std::optional<RayCaster>& caster);

}  // namespace viewer
