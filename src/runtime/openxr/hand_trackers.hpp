#pragma once

#include "runtime/openxr/instance.hpp"
#include "runtime/openxr/spaces.hpp"

namespace vergence::detail::openxr {

/// XR_EXT_hand_tracking. Where the runtime or the headset lacks it, there are simply no joints.
class HandTrackers {
public:
    static constexpr const char* extension = XR_EXT_HAND_TRACKING_EXTENSION_NAME;

    HandTrackers() = default;
    HandTrackers(const HandTrackers&) = delete;
    HandTrackers& operator=(const HandTrackers&) = delete;
    ~HandTrackers() { close(); }

    Result<> open(const Instance& instance, XrSession session);
    void close();

    Result<> sample(const Spaces& spaces, XrTime time, Snapshot& snapshot) const;

private:
    PerHand<XrHandTrackerEXT> trackers_;
    PFN_xrLocateHandJointsEXT locate_ = nullptr;
    PFN_xrDestroyHandTrackerEXT destroy_ = nullptr;
    bool tells_source_ = false;
};

}  // namespace vergence::detail::openxr
