#pragma once

#include <optional>

#include <vergence/pose.hpp>

#include "gltf/load.hpp"
#include "scene/placement.hpp"
#include "scene/ray_caster.hpp"

namespace viewer {

/// A scene that has been read, and all that can be worked out from it with no GPU.
struct Site {
    LoadedScene loaded;
    Placement placement;
    std::optional<RayCaster> caster;  ///< Of the scene, if the user can move about in it.
};

/// Without an `entrance`, it finds where the user stands.
Site survey_site(LoadedScene loaded, const std::optional<vergence::Pose>& entrance);

}  // namespace viewer
