#include "runtime/openxr/spaces.hpp"

#include <algorithm>
#include <array>

namespace vergence::detail::openxr {
namespace {

/// Newer than the oldest headers that we build with.
constexpr auto local_floor = static_cast<XrReferenceSpaceType>(1000426000);

constexpr XrSpaceLocationFlags pose_valid =
    XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
constexpr XrSpaceLocationFlags pose_tracked =
    XR_SPACE_LOCATION_POSITION_TRACKED_BIT | XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;

bool has_all(XrFlags64 flags, XrFlags64 wanted) { return (flags & wanted) == wanted; }

std::optional<Pose> valid_pose(const XrSpaceLocation& location) {
    if (!has_all(location.locationFlags, pose_valid)) return std::nullopt;
    const Pose pose = from_xr(location.pose);
    if (!is_valid(pose)) return std::nullopt;
    return Pose{pose.position, glm::normalize(pose.orientation)};
}

std::optional<glm::vec3> valid_rate(const XrSpaceVelocity& rates, XrFlags64 flag, const XrVector3f& rate) {
    if (!has_all(rates.velocityFlags, flag) || !is_finite(from_xr(rate))) return std::nullopt;
    return from_xr(rate);
}

Result<> create_space(XrSession session, XrReferenceSpaceType type, Space& space) {
    const XrReferenceSpaceCreateInfo info{
        .type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO, .referenceSpaceType = type, .poseInReferenceSpace = to_xr(Pose{})};
    return check(xrCreateReferenceSpace(session, &info, space.receive()), "xrCreateReferenceSpace");
}

bool take_if_due(std::optional<XrTime>& when, XrTime now) {
    const bool due = when && *when <= now;
    if (due) when.reset();
    return due;
}

}  // namespace

Result<> Spaces::create(XrSession session, bool has_local_floor) {
    session_ = session;
    VERGENCE_TRY(create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, local_));
    VERGENCE_TRY(create_space(session, XR_REFERENCE_SPACE_TYPE_VIEW, view_));

    const auto offered = enumerate("xrEnumerateReferenceSpaces", XR_REFERENCE_SPACE_TYPE_VIEW,
                                   [&](auto... list) { return xrEnumerateReferenceSpaces(session, list...); });
    if (!offered) return fail(offered.error());
    if (has_local_floor) floor_type_ = local_floor;
    if (std::ranges::count(*offered, XR_REFERENCE_SPACE_TYPE_STAGE) != 0) floor_type_ = XR_REFERENCE_SPACE_TYPE_STAGE;
    return floor_type_ ? create_space(session, *floor_type_, floor_) : Result<>{};
}

void Spaces::note_change(const XrEventDataReferenceSpaceChangePending& change) {
    const auto note = [&](std::optional<XrTime>& when) { when = std::max(when.value_or(0), change.changeTime); };
    const bool is_local = change.referenceSpaceType == XR_REFERENCE_SPACE_TYPE_LOCAL;
    if (is_local) note(seated_moves_at_);
    // Only the stage stays where it is when LOCAL moves.
    const bool follows_local = floor_type_ != XR_REFERENCE_SPACE_TYPE_STAGE || !floor_known_;
    if (change.referenceSpaceType == floor_type_ || (is_local && follows_local)) note(standing_moves_at_);
}

Result<> Spaces::sample(XrTime time, Snapshot& snapshot) {
    VERGENCE_TRY(measure_floor(time));
    snapshot.seated_origin = seated_origin_;
    snapshot.floor_known = floor_known_;
    snapshot.seated_moved = take_if_due(seated_moves_at_, time);
    snapshot.standing_moved = take_if_due(standing_moves_at_, time);
    VERGENCE_TRY(sample_head(time, snapshot));
    return sample_eyes(time, snapshot);
}

/// Every frame, since some runtimes give a wrong floor at first, and the right one a little after a move.
Result<> Spaces::measure_floor(XrTime time) {
    if (!floor_type_) return {};
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    VERGENCE_XR(xrLocateSpace, local_, floor_, time, &location);
    if (const auto pose = valid_pose(location)) {
        seated_origin_ = *pose;
        floor_known_ = true;
    }
    return {};
}

Result<> Spaces::sample_head(XrTime time, Snapshot& snapshot) {
    Device& head = snapshot.devices.front();
    head.connected = true;
    VERGENCE_TRY(locate(view_, time, head));
    snapshot.viewpoint.reset();
    if (head.motion) {
        last_head_position_ = head.motion->pose.position;
        snapshot.viewpoint = head.motion->pose;
        return {};
    }
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    VERGENCE_XR(xrLocateSpace, view_, local_, time, &location);
    if (has_all(location.locationFlags, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT)) {
        const Pose turning{last_head_position_, seated_origin_.orientation * from_xr(location.pose).orientation};
        if (is_valid(turning)) snapshot.viewpoint = turning;
    }
    return {};
}

Result<> Spaces::sample_eyes(XrTime time, Snapshot& snapshot) const {
    const XrViewLocateInfo info{.type = XR_TYPE_VIEW_LOCATE_INFO,
                                .viewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                                .displayTime = time,
                                .space = view_};
    XrViewState state{XR_TYPE_VIEW_STATE};
    std::array<XrView, 2> views{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
    std::uint32_t count = 0;
    VERGENCE_XR(xrLocateViews, session_, &info, &state, views.size(), &count, views.data());

    // A runtime that has just died can answer with success and zeros.
    const PerEye<EyeGeometry> eyes{{from_xr(views[0].pose), from_xr(views[0].fov)},
                                   {from_xr(views[1].pose), from_xr(views[1].fov)}};
    const auto is_usable = [&](Eye eye) { return is_valid(eyes[eye].pose) && eyes[eye].frustum.is_valid(); };
    const bool valid =
        has_all(state.viewStateFlags, XR_VIEW_STATE_ORIENTATION_VALID_BIT | XR_VIEW_STATE_POSITION_VALID_BIT);
    if (valid && std::ranges::all_of(both_eyes, is_usable)) snapshot.eyes = eyes;
    return {};
}

Result<> Spaces::locate(XrSpace space, XrTime time, Device& device) const {
    XrSpaceVelocity rates{XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, &rates};
    VERGENCE_XR(xrLocateSpace, space, local_, time, &location);
    device.motion.reset();
    if (const auto pose = valid_pose(location)) {
        device.motion =
            seated_origin_ * Motion{*pose, valid_rate(rates, XR_SPACE_VELOCITY_LINEAR_VALID_BIT, rates.linearVelocity),
                                    valid_rate(rates, XR_SPACE_VELOCITY_ANGULAR_VALID_BIT, rates.angularVelocity)};
    }
    device.tracked = device.motion && has_all(location.locationFlags, pose_tracked);
    return {};
}

Result<std::optional<Pose>> Spaces::locate(XrSpace space, XrTime time) const {
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    VERGENCE_XR(xrLocateSpace, space, local_, time, &location);
    const auto pose = valid_pose(location);
    return pose ? std::optional(seated_origin_ * *pose) : std::nullopt;
}

std::optional<glm::vec2> Spaces::play_area() const {
    if (floor_type_ != XR_REFERENCE_SPACE_TYPE_STAGE) return std::nullopt;
    XrExtent2Df size{};
    if (xrGetReferenceSpaceBoundsRect(session_, *floor_type_, &size) != XR_SUCCESS) return std::nullopt;
    return size.width > 0 && size.height > 0 ? std::optional(glm::vec2(size.width, size.height)) : std::nullopt;
}

}  // namespace vergence::detail::openxr
