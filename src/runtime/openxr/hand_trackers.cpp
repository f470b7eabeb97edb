#include "runtime/openxr/hand_trackers.hpp"

#include <algorithm>
#include <array>

#include "runtime/openxr/recent_extensions.hpp"

namespace vergence::detail::openxr {
namespace {

static_assert(HandJoints::count == XR_HAND_JOINT_COUNT_EXT);

bool is_usable(const XrHandJointLocationEXT& joint) {
    constexpr XrSpaceLocationFlags valid =
        XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    return (joint.locationFlags & valid) == valid && is_valid(from_xr(joint.pose)) && joint.radius >= 0.0F &&
           joint.radius < 1.0F;
}

JointSource source_of(const DataSourceState& state) {
    if (state.is_active == XR_FALSE) return JointSource::unknown;
    if (state.source == DataSource::unobstructed) return JointSource::measured;
    return state.source == DataSource::controller ? JointSource::inferred : JointSource::unknown;
}

}  // namespace

Result<> HandTrackers::open(const Instance& instance, XrSession session) {
    if (!instance.has(extension)) return {};
    VERGENCE_TRY(store(VERGENCE_XR_FUNCTION(instance, xrLocateHandJointsEXT), locate_));
    VERGENCE_TRY(store(VERGENCE_XR_FUNCTION(instance, xrDestroyHandTrackerEXT), destroy_));
    tells_source_ = instance.has(joint_source_extension);
    constexpr std::array sources{DataSource::unobstructed, DataSource::controller};
    const DataSourceInfo either{.count = sources.size(), .requested = sources.data()};
    for (const Hand hand : both_hands) {
        const XrHandTrackerCreateInfoEXT info{.type = XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT,
                                              .next = tells_source_ ? &either : nullptr,
                                              .hand = hand == Hand::left ? XR_HAND_LEFT_EXT : XR_HAND_RIGHT_EXT};
        VERGENCE_TRY(only_loss(
            instance.call<PFN_xrCreateHandTrackerEXT>("xrCreateHandTrackerEXT", session, &info, &trackers_[hand])));
    }
    return {};
}

void HandTrackers::close() {
    for (const Hand hand : both_hands) {
        if (trackers_[hand] != XR_NULL_HANDLE) destroy_(std::exchange(trackers_[hand], XrHandTrackerEXT{}));
    }
}

Result<> HandTrackers::sample(const Spaces& spaces, XrTime time, Snapshot& snapshot) const {
    for (const Hand hand : both_hands) {
        if (trackers_[hand] == XR_NULL_HANDLE || !snapshot.focused) continue;
        std::array<XrHandJointLocationEXT, HandJoints::count> located{};
        const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, spaces.local().handle, time};
        DataSourceState source;
        XrHandJointLocationsEXT locations{.type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
                                          .next = tells_source_ ? &source : nullptr,
                                          .jointCount = HandJoints::count,
                                          .jointLocations = located.data()};
        const Result<> answered = check(locate_(trackers_[hand], &info, &locations), "xrLocateHandJointsEXT");
        VERGENCE_TRY(only_loss(answered));
        if (!answered || locations.isActive == XR_FALSE || !std::ranges::all_of(located, is_usable)) continue;

        HandJoints& joints = snapshot.hands[hand].emplace();
        joints.source = source_of(source);
        std::ranges::transform(located, joints.joints.begin(), [&](const XrHandJointLocationEXT& joint) {
            const Pose pose = snapshot.seated_origin * from_xr(joint.pose);
            return Joint{{pose.position, glm::normalize(pose.orientation)}, joint.radius};
        });
    }
    return {};
}

}  // namespace vergence::detail::openxr
