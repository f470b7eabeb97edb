// Converts between XrTime and the performance counter. Their clocks differ, so each call compares the two.
#include <ctime>

#include "overrides.hpp"

namespace bridge {
namespace {

struct Now {
    XrTime time;
    LARGE_INTEGER counter, frequency;

    explicit Now(XrInstance instance) {
        const auto convert = LINUX_XR(instance, xrConvertTimespecTimeToTimeKHR);
        timespec monotonic;
        QueryPerformanceFrequency(&frequency);
        QueryPerformanceCounter(&counter);
        clock_gettime(CLOCK_MONOTONIC, &monotonic);
        check_xr(convert(instance, &monotonic, &time));
    }
};

int64_t scale(int64_t value, int64_t times, int64_t over) {
    return static_cast<int64_t>(__int128{value} * times / over);
}

constexpr int64_t second = 1'000'000'000;

}  // namespace

XrResult counter_to_time(XrInstance instance, const LARGE_INTEGER* counter, XrTime* time) {
    require(counter->QuadPart > 0, XR_ERROR_TIME_INVALID);
    const Now now(instance);
    *time = now.time + scale(counter->QuadPart - now.counter.QuadPart, second, now.frequency.QuadPart);
    return XR_SUCCESS;
}

XrResult time_to_counter(XrInstance instance, XrTime time, LARGE_INTEGER* counter) {
    require(time > 0, XR_ERROR_TIME_INVALID);
    const Now now(instance);
    counter->QuadPart = now.counter.QuadPart + scale(time - now.time, now.frequency.QuadPart, second);
    return XR_SUCCESS;
}

}  // namespace bridge
