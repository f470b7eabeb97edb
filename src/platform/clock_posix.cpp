#include <cstring>
#include <ctime>
#include <thread>

#include "platform/clock.hpp"

namespace vergence::detail {

void sleep_until(Time time) { std::this_thread::sleep_until(time); }

ClockReading read_clock() {
    ClockReading reading{steady_now()};
    const Duration uptime = reading.time.time_since_epoch();
    const auto seconds = std::chrono::floor<std::chrono::seconds>(uptime);
    const timespec native{seconds.count(), (uptime - seconds).count()};
    static_assert(sizeof native <= sizeof reading.native);
    std::memcpy(reading.native.data(), &native, sizeof native);
    return reading;
}

}  // namespace vergence::detail
