#include "runtime/openxr/calls.hpp"

#include <cmath>

#include <fmt/core.h>
#include <openxr/openxr_reflection.h>

#include "runtime/openxr/messages.hpp"

namespace vergence::detail::openxr {
namespace {

std::string name_of(XrResult result) {
    switch (result) {
#define VERGENCE_NAME_CASE(enumerator, value) \
    case enumerator: return #enumerator;
        XR_LIST_ENUM_XrResult(VERGENCE_NAME_CASE)
#undef VERGENCE_NAME_CASE
    }
    return fmt::format("OpenXR result {}", static_cast<int>(result));
}

}  // namespace

Result<> check(XrResult result, const char* call) {
    if (result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST || result == XR_SESSION_LOSS_PENDING) {
        return fail(ErrorCode::runtime_lost,
                    fmt::format("the VR runtime was lost ({} gave {})", call, name_of(result)));
    }
    if (XR_SUCCEEDED(result)) return {};
    const std::string complaint = take_complaint(call);
    return fail(ErrorCode::runtime_failed,
                fmt::format("{} failed with {}{}{}", call, name_of(result), complaint.empty() ? "" : ": ", complaint));
}

Result<> only_loss(Result<> result) {
    return !result && result.error().code == ErrorCode::runtime_lost ? std::move(result) : Result<>{};
}

glm::vec3 from_xr(const XrVector3f& vector) { return {vector.x, vector.y, vector.z}; }

Pose from_xr(const XrPosef& pose) {
    const auto [x, y, z, w] = pose.orientation;
    return {from_xr(pose.position), {w, x, y, z}};
}

Frustum from_xr(const XrFovf& angles) {
    return {std::tan(angles.angleLeft), std::tan(angles.angleRight), std::tan(angles.angleDown),
            std::tan(angles.angleUp)};
}

XrPosef to_xr(const Pose& pose) {
    const glm::quat turn = glm::normalize(pose.orientation);
    return {{turn.x, turn.y, turn.z, turn.w}, {pose.position.x, pose.position.y, pose.position.z}};
}

XrFovf to_xr(const Frustum& frustum) {
    return {std::atan(frustum.left), std::atan(frustum.right), std::atan(frustum.top), std::atan(frustum.bottom)};
}

}  // namespace vergence::detail::openxr
