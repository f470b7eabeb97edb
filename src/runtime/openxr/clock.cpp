#include "runtime/openxr/clock.hpp"

#include <ctime>

#define XR_USE_TIMESPEC
#include <openxr/openxr_platform.h>

namespace vergence::detail::openxr {

Result<> Clock::synchronize(const Instance& instance, XrTime shown_next, Duration period) {
    if (offset_) return {};
    const Duration now = std::chrono::steady_clock::now().time_since_epoch();
    if (instance.has(extension)) {
        const auto seconds = std::chrono::floor<std::chrono::seconds>(now);
        const timespec ours{seconds.count(), (now - seconds).count()};
        XrTime theirs = 0;
        VERGENCE_XR_EXT(instance, xrConvertTimespecTimeToTimeKHR, instance.handle(), &ours, &theirs);
        offset_ = Duration(theirs) - now;
    } else if (shown_next > 0) {
        offset_ = Duration(shown_next) - (now + period);
    }
    return {};
}

}  // namespace vergence::detail::openxr
