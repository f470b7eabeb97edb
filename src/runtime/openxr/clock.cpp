#include "runtime/openxr/clock.hpp"

#include <limits>

#include <fmt/core.h>

#include "platform/clock.hpp"

namespace vergence::detail::openxr {
namespace {

constexpr Duration longest_prediction = std::chrono::seconds(3);

/// Later times could overflow.
constexpr XrTime latest_time = std::numeric_limits<XrTime>::max() / 2;

Duration uptime() { return steady_now().time_since_epoch(); }

}  // namespace

Result<> Clock::synchronize(const Instance& instance) {
    if (!instance.has(extension())) return {};
    using Convert = XrResult(XRAPI_PTR*)(XrInstance, const void* native, XrTime*);
    const ClockReading ours = read_clock();
    XrTime theirs = 0;
    VERGENCE_TRY(
        instance.call<Convert>(system_names::openxr_time_function, instance.handle(), ours.native.data(), &theirs));
    offset_ = Duration(theirs) - ours.time.time_since_epoch();
    return {};
}

Result<> Clock::check_display_time(XrTime time, Duration period) {
    if (time > 0 && time < latest_time) {
        const Duration implied = Duration(time) - (uptime() + period);
        const auto is_near = [&](std::optional<Duration> offset) {
            return offset && std::chrono::abs(implied - *offset) < longest_prediction;
        };
        if (!is_confirmed_ && !is_near(offset_)) {
            const bool agrees = is_near(std::exchange(guess_, implied));
            if (!offset_) {
                offset_ = implied;  // Nothing speaks against it yet.
                return {};
            }
            if (agrees) offset_ = implied;
        }
        if (is_near(offset_)) {
            is_confirmed_ = true;
            return {};
        }
    }
    return fail(ErrorCode::runtime_failed, fmt::format("the VR runtime gives a display time of {} ns, and now is {} ns",
                                                       time, to_xr(Time(uptime()))));
}

}  // namespace vergence::detail::openxr
