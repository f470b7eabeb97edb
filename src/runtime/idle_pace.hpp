#pragma once

#include <algorithm>

#include <vergence/time.hpp>

#include "platform/clock.hpp"

namespace vergence::detail {

/// The pace of frames while a real runtime sets none, as when it is paused or away, and of tries to reconnect.
class IdlePace {
public:
    static constexpr Duration period = std::chrono::milliseconds(10);

    /// Each try loads the runtime's library afresh, which is too slow for every frame.
    explicit IdlePace(Duration retry_period = std::chrono::seconds(1)) : retry_period_(retry_period) {}

    /// Sleeps until the next idle frame, and gives its time. The beat is fixed, so oversleeping does not add up.
    Time wait(Time last_display_time) {
        next_frame_ = std::max({next_frame_ + period, steady_now(), last_display_time});
        sleep_until(next_frame_);
        return steady_now();
    }

    void note_try() { last_try_ = steady_now(); }
    bool may_try_again() const { return steady_now() - last_try_ >= retry_period_; }

private:
    Duration retry_period_;
    Time next_frame_;
    Time last_try_;
};

}  // namespace vergence::detail
