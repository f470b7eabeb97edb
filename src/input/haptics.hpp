#pragma once

#include <span>
#include <vector>

#include <vergence/input.hpp>

namespace vergence::detail {

/// Plays a pattern on one motor, a step at a time, so that nothing queues up in the runtime.
class HapticPlayer {
public:
    static Result<> check(std::span<const Vibration> pattern);

    bool is_playing() const { return step_ < pattern_.size(); }
    DeviceId device() const { return device_; }

    void start(DeviceId device, std::span<const Vibration> pattern, Time now, const Input::Motors& motors);
    void advance(Time now, const Input::Motors& motors);
    void stop(const Input::Motors& motors);

private:
    void send(Time now, const Input::Motors& motors);

    DeviceId device_ = 0;
    std::vector<Vibration> pattern_;
    std::size_t step_ = 0;
    Time step_end_;
    Time renew_at_;
};

}  // namespace vergence::detail
