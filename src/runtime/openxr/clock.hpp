#pragma once

#include <optional>

#include <vergence/time.hpp>

#include "runtime/openxr/instance.hpp"

namespace vergence::detail::openxr {

/// Between the runtime's clock and the monotonic one.
class Clock {
public:
    static constexpr const char* extension = "XR_KHR_convert_timespec_time";

    /// Measures the offset between them. Without the extension, `shown_next` is taken to be `period` from now, once.
    Result<> synchronize(const Instance& instance, XrTime shown_next = 0, Duration period = {});

    Time from_xr(XrTime time) const { return Time(Duration(time) - offset_.value_or(Duration{})); }
    XrTime to_xr(Time time) const { return (time.time_since_epoch() + offset_.value_or(Duration{})).count(); }

private:
    std::optional<Duration> offset_;
};

}  // namespace vergence::detail::openxr
