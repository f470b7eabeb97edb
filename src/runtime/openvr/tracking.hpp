#pragma once

#include <optional>

#include <vergence/device.hpp>
#include <vergence/frustum.hpp>

#include "runtime/openvr/tables.hpp"

/// OpenVR's geometry in our terms. Its axes and units are the same as ours.
namespace vergence::detail::openvr {

/// Everything is asked for in this one, since seated space is worked out above the seam.
inline constexpr vr::ETrackingUniverseOrigin universe = vr::TrackingUniverseStanding;

Pose to_pose(const vr::HmdMatrix34_t& matrix);
vr::HmdMatrix34_t to_matrix34(const Pose& pose);

/// In OpenVR's standing space. Absent unless the pose is valid.
std::optional<Motion> to_motion(const vr::TrackedDevicePose_t& pose);

TrackingStatus to_status(vr::ETrackingResult result);

constexpr vr::EVREye to_vr(Eye eye) { return eye == Eye::left ? vr::Eye_Left : vr::Eye_Right; }

/// Absent while the runtime's numbers make no sense, as they can in its first frames.
std::optional<PerEye<EyeGeometry>> read_eyes(table::System& system);

}  // namespace vergence::detail::openvr
