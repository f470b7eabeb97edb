#pragma once

#include <optional>

#include <vergence/pose.hpp>

#include "gltf/load.hpp"
#include "scene/ray_caster.hpp"
#include "scene/rig_placement.hpp"

namespace viewer {

/// A scene that has been read, and all that can be worked out from it with no GPU.
struct AnalysedScene {
    LoadedScene loaded;
    RigPlacement placement;
    std::optional<RayCaster> caster;  ///< Of the scene, if the user can move about in it.
};

/// Without an `start`, it finds where the user stands.
AnalysedScene analyse_scene(LoadedScene loaded, const std::optional<vergence::Pose>& start);

}  // namespace viewer
