#include "runtime/openvr/tracking.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace vergence::detail::openvr {
namespace {

std::optional<glm::vec3> to_rate(const vr::HmdVector3_t& vector) {
    const glm::vec3 rate = glm::make_vec3(vector.v);
    return is_finite(rate) ? std::optional(rate) : std::nullopt;
}

}  // namespace

Pose to_pose(const vr::HmdMatrix34_t& matrix) {
    const auto column = [&](int i) { return glm::vec3(matrix.m[0][i], matrix.m[1][i], matrix.m[2][i]); };
    return {column(3), glm::normalize(glm::quat_cast(glm::mat3(column(0), column(1), column(2))))};
}

vr::HmdMatrix34_t to_matrix34(const Pose& pose) {
    const glm::mat4 columns = to_matrix(pose);
    vr::HmdMatrix34_t rows{};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) rows.m[row][column] = columns[column][row];
    }
    return rows;
}

std::optional<Motion> to_motion(const vr::TrackedDevicePose_t& pose) {
    if (!pose.bDeviceIsConnected || !pose.bPoseIsValid) return std::nullopt;
    const Motion motion{to_pose(pose.mDeviceToAbsoluteTracking), to_rate(pose.vVelocity),
                        to_rate(pose.vAngularVelocity)};
    return is_valid(motion.pose) ? std::optional(motion) : std::nullopt;
}

TrackingStatus to_status(vr::ETrackingResult result) {
    switch (result) {
    case vr::TrackingResult_Uninitialized: return TrackingStatus::initializing;
    case vr::TrackingResult_Calibrating_InProgress: return TrackingStatus::calibrating;
    case vr::TrackingResult_Calibrating_OutOfRange:
    case vr::TrackingResult_Running_OutOfRange: return TrackingStatus::out_of_range;
    default: return TrackingStatus::running;
    }
}

std::optional<PerEye<EyeGeometry>> read_eyes(table::System& system) {
    PerEye<EyeGeometry> eyes;
    for (const Eye eye : both_eyes) {
        auto& [pose, frustum] = eyes[eye];
        // What the header calls the top is the tangent of the lower edge, and its bottom that of the upper.
        system.GetProjectionRaw(to_vr(eye), &frustum.left, &frustum.right, &frustum.bottom, &frustum.top);
        pose = to_pose(system.GetEyeToHeadTransform(to_vr(eye)));
        if (!frustum.is_valid() || !is_valid(pose)) return std::nullopt;
    }
    return eyes;
}

}  // namespace vergence::detail::openvr
