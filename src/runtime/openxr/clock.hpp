#pragma once

#include <optional>

#include <vergence/time.hpp>

#include "platform/system_names.hpp"
#include "runtime/openxr/instance.hpp"

namespace vergence::detail::openxr {

/// Between the runtime's clock and the monotonic one.
class Clock {
public:
    static const char* extension() { return system_names::openxr_time_extension; }

    /// Measures the offset between them, if the runtime has the extension.
    Result<> synchronize(const Instance& instance);

    /// Fails if a frame's display time is seconds away from now. Where the offset is unknown, or the first frames agree
    /// that it is wrong, the time is taken to be `period` from now.
    Result<> check_display_time(XrTime time, Duration period);

    Time from_xr(XrTime time) const { return Time(Duration(time) - offset_.value_or(Duration{})); }
    XrTime to_xr(Time time) const { return (time.time_since_epoch() + offset_.value_or(Duration{})).count(); }

private:
    std::optional<Duration> offset_;
    std::optional<Duration> guess_;
    bool is_confirmed_ = false;
};

}  // namespace vergence::detail::openxr
