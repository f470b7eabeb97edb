#include "runtime/openxr/hand_trackers.hpp"

#include <algorithm>
#include <array>

namespace vergence::detail::openxr {
namespace {

static_assert(HandJoints::count == XR_HAND_JOINT_COUNT_EXT);

bool is_usable(const XrHandJointLocationEXT& joint) {
    constexpr XrSpaceLocationFlags valid =
        XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    return (joint.locationFlags & valid) == valid && is_valid(from_xr(joint.pose)) && joint.radius >= 0.0F &&
           joint.radius < 1.0F;
}

}  // namespace

Result<> HandTrackers::open(const Instance& instance, XrSession session) {
    if (!instance.has(extension)) return {};
    VERGENCE_TRY(store(VERGENCE_XR_FUNCTION(instance, xrLocateHandJointsEXT), locate_));
    VERGENCE_TRY(store(VERGENCE_XR_FUNCTION(instance, xrDestroyHandTrackerEXT), destroy_));
    for (const Hand hand : both_hands) {
        const XrHandTrackerCreateInfoEXT info{.type = XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT,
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
        const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, spaces.local(), time};
        XrHandJointLocationsEXT locations{.type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
                                          .jointCount = HandJoints::count,
                                          .jointLocations = located.data()};
        VERGENCE_TRY(check(locate_(trackers_[hand], &info, &locations), "xrLocateHandJointsEXT"));
        if (locations.isActive == XR_FALSE || !std::ranges::all_of(located, is_usable)) continue;

        std::ranges::transform(located, snapshot.hands[hand].emplace().joints.begin(),
                               [&](const XrHandJointLocationEXT& joint) {
                                   const Pose pose = snapshot.seated_origin * from_xr(joint.pose);
                                   return Joint{{pose.position, glm::normalize(pose.orientation)}, joint.radius};
                               });
    }
    return {};
}

}  // namespace vergence::detail::openxr
