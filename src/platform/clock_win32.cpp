#include <cstdlib>
#include <ratio>
#include <thread>

#include "platform/clock.hpp"
#include "platform/win32.hpp"

namespace vergence::detail {

void sleep_until(Time time) {
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    constexpr DWORD high_resolution = 0x2;  // From Windows 10 1803 on. MinGW's headers lack the name.
    const win32::UniqueHandle timer(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
    for (Time now = steady_now(); now < time; now = steady_now()) {
        LARGE_INTEGER due{};
        due.QuadPart = -std::chrono::ceil<Ticks>(time - now).count();  // A negative time counts from now.
        if (SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE) != FALSE) {
            WaitForSingleObject(timer.get(), INFINITE);
        } else {
            std::this_thread::sleep_until(time);
        }
    }
}

// Both standard libraries make their steady clock from this counter.
ClockReading read_clock() {
    LARGE_INTEGER counter{};
    LARGE_INTEGER per_second{};
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&per_second);
    const auto [seconds, rest] = std::lldiv(counter.QuadPart, per_second.QuadPart);
    const Duration uptime = std::chrono::seconds(seconds) + Duration(rest * std::nano::den / per_second.QuadPart);
    return {Time(uptime), {counter.QuadPart}};
}

}  // namespace vergence::detail
