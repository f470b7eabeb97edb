#pragma once

#include <vector>

#include "runtime/openxr/instance.hpp"
#include "runtime/openxr/recent_extensions.hpp"

namespace vergence::detail::openxr {

/// Locates a frame's spaces in one call where the runtime can, since each call may be a trip to another process.
class SpaceBatch {
public:
    void open(const Instance& instance, XrSession session);

    void clear();
    void add(XrSpace space);  ///< It may be null.

    /// A failure leaves each to be located by itself, which then tells what is wrong.
    Result<> fetch(XrSpace base, XrTime time);

    /// False unless it was fetched for that time.
    bool find(XrSpace space, XrTime time, XrSpaceLocation& location, XrSpaceVelocity& rates) const;

private:
    LocateSpaces locate_ = nullptr;
    XrSession session_ = XR_NULL_HANDLE;
    std::optional<XrTime> fetched_for_;
    std::vector<XrSpace> spaces_;
    std::vector<SpaceLocationData> locations_;
    std::vector<SpaceVelocityData> velocities_;
};

}  // namespace vergence::detail::openxr
