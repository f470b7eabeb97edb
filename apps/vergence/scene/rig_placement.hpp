#pragma once

#include <optional>

#include <vergence/pose.hpp>

#include "scene/ray_caster.hpp"

namespace viewer {

struct RigPlacement {
    vergence::Pose origin;  ///< Of the rig: on the floor, with yaw only.
    float scale = 1.0F;     ///< World units to a metre of the user's room.
    bool is_model = false;  ///< It is set at eye height, and the floor means nothing.
};

/// The rig's origin that puts a user who is at `seat` in the room, and not in its middle, in the same place.
vergence::Pose origin_for(const RigPlacement& placement, const vergence::Pose& seat);

/// Where to put the rig of a user whose head is at (0, 1.6, 0) in it and looks along -Z. In a scene that can be walked,
/// that is on a floor, at life size, facing the most room. Any other scene is shown as a model, within easy view.
RigPlacement place_user(const Scene& scene);

/// The same. If it had to cast rays, it leaves the scene's caster, which is slow to build, in `caster`.
RigPlacement place_user(const Scene& scene, std::optional<RayCaster>& caster);

}  // namespace viewer
