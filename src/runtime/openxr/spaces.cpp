#include "runtime/openxr/spaces.hpp"

#include <algorithm>
#include <array>

#include "runtime/openxr/recent_extensions.hpp"

namespace vergence::detail::openxr {
namespace {

/// A runtime that refuses to locate the head for longer than this is taken for lost.
constexpr Duration longest_failure = std::chrono::seconds(1);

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

void place(Device& device, const Located& located) {
    device.motion = located.motion;
    device.tracked = located.tracked;
}

bool take_if_due(std::optional<XrTime>& when, XrTime now) {
    const bool due = when && *when <= now;
    if (due) when.reset();
    return due;
}

}  // namespace

Result<std::optional<Located>> LocalSpace::locate(XrSpace space, XrTime time, const SpaceBatch* fetched) const {
    XrSpaceVelocity rates{XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, &rates};
    if (fetched == nullptr || !fetched->find(space, time, location, rates))
        VERGENCE_XR(xrLocateSpace, space, handle, time, &location);
    const auto pose = valid_pose(location);
    if (!pose) return std::nullopt;
    const Motion motion{*pose, valid_rate(rates, XR_SPACE_VELOCITY_LINEAR_VALID_BIT, rates.linearVelocity),
                        valid_rate(rates, XR_SPACE_VELOCITY_ANGULAR_VALID_BIT, rates.angularVelocity)};
    return Located{in_standing * motion, has_all(location.locationFlags, pose_tracked)};
}

Result<> Spaces::create(const Instance& instance, XrSession session) {
    session_ = session;
    batch_.open(instance, session);
    VERGENCE_TRY(create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, local_));
    VERGENCE_TRY(create_space(session, XR_REFERENCE_SPACE_TYPE_VIEW, view_));

    const auto offered = enumerate("xrEnumerateReferenceSpaces", XR_REFERENCE_SPACE_TYPE_VIEW,
                                   [&](auto... list) { return xrEnumerateReferenceSpaces(session, list...); });
    if (!offered) return fail(offered.error());
    if (instance.provides(local_floor_extension)) floor_type_ = local_floor_space;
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

SpaceBatch& Spaces::start_batch() {
    batch_.clear();
    batch_.add(view_);
    batch_.add(floor_);
    return batch_;
}

Result<> Spaces::sample(XrTime time, Snapshot& snapshot) {
    VERGENCE_TRY(batch_.fetch(local_, time));
    VERGENCE_TRY(only_loss(measure_floor(time)));
    snapshot.seated_origin = seated_origin_;
    snapshot.floor_known = floor_known_;
    VERGENCE_TRY(sample_head(time, snapshot));
    return only_loss(sample_eyes(time, snapshot));
}

void Spaces::take_moves(XrTime time, Snapshot& snapshot) {
    snapshot.seated_moved = take_if_due(seated_moves_at_, time);
    snapshot.standing_moved = take_if_due(standing_moves_at_, time);
}

/// Every frame, since some runtimes give a wrong floor at first, and the right one a little after a move.
Result<> Spaces::measure_floor(XrTime time) {
    if (!floor_type_) return {};
    return LocalSpace{local_, Pose{}}.locate(floor_, time, &batch_).map([this](const std::optional<Located>& floor) {
        if (floor) seated_origin_ = inverse(floor->motion.pose);
        floor_known_ |= floor.has_value();
    });
}

Result<> Spaces::sample_head(XrTime time, Snapshot& snapshot) {
    const auto located = local().locate(view_, time, &batch_);
    if (located) {
        head_failing_since_.reset();
    } else {
        head_failing_since_ = head_failing_since_.value_or(time);
        if (located.error().code == ErrorCode::runtime_lost || Duration(time - *head_failing_since_) > longest_failure)
            return fail(ErrorCode::runtime_lost, located.error().message);
    }

    Device& head = snapshot.devices.front();
    head.connected = true;
    if (!located || !*located) return locate_viewpoint(time, snapshot.viewpoint);
    place(head, **located);
    last_head_position_ = head.motion->pose.position;
    snapshot.viewpoint = head.motion->pose;
    return {};
}

Result<> Spaces::locate_viewpoint(XrTime time, std::optional<Pose>& viewpoint) const {
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION};
    if (auto located = check(xrLocateSpace(view_, local_, time, &location), "xrLocateSpace"); !located)
        return only_loss(std::move(located));
    if (const auto pose = valid_pose(location)) {
        viewpoint = seated_origin_ * *pose;
    } else if (has_all(location.locationFlags, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT)) {
        const Pose turning{last_head_position_, seated_origin_.orientation * from_xr(location.pose).orientation};
        if (is_valid(turning)) viewpoint = turning;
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
    if (space == XR_NULL_HANDLE) return {};
    return only_loss(local().locate(space, time, &batch_).map([&](const std::optional<Located>& located) {
        if (located) place(device, *located);
    }));
}

Result<> Spaces::locate(XrSpace space, XrTime time, std::optional<Pose>& pose) const {
    Device device;
    VERGENCE_TRY(locate(space, time, device));
    if (device.motion) pose = device.motion->pose;
    return {};
}

std::optional<glm::vec2> Spaces::play_area() const {
    if (floor_type_ != XR_REFERENCE_SPACE_TYPE_STAGE) return std::nullopt;
    XrExtent2Df size{};
    if (xrGetReferenceSpaceBoundsRect(session_, *floor_type_, &size) != XR_SUCCESS) return std::nullopt;
    return size.width > 0 && size.height > 0 ? std::optional(glm::vec2(size.width, size.height)) : std::nullopt;
}

}  // namespace vergence::detail::openxr
