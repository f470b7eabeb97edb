#pragma once

#include <array>
#include <cstdint>

#include <vergence/time.hpp>

namespace vergence::detail {

inline Time steady_now() { return std::chrono::steady_clock::now(); }

/// Wakes within about a millisecond, where Windows' usual timer would take up to 16.
void sleep_until(Time time);
inline void sleep_for(Duration span) { sleep_until(steady_now() + span); }

/// One moment, on our clock and as the system writes it.
struct ClockReading {
    Time time;
    std::array<std::int64_t, 2> native{};  ///< A `timespec`, or the performance counter in a `LARGE_INTEGER`.
};

ClockReading read_clock();

}  // namespace vergence::detail
