#include "input/haptics.hpp"

#include <algorithm>
#include <cmath>

namespace vergence::detail {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_steps = 10'000;
constexpr Duration longest_step = 24h;

/// Some runtimes cut a long pulse short, so what is left of one is sent again this often.
constexpr Duration renewal_period = 1s;

bool is_felt(const Vibration& step) { return step.amplitude > 0.0F && step.duration > 0s; }

}  // namespace

Result<> HapticPlayer::check(std::span<const Vibration> pattern) {
    if (pattern.size() > most_steps) return fail(ErrorCode::invalid_argument, "a pattern has at most 10,000 steps");
    const bool in_range = std::ranges::all_of(pattern, [](const Vibration& step) {
        return step.duration >= 0s && step.duration <= longest_step && step.amplitude >= 0.0F &&
               step.amplitude <= 1.0F && step.frequency >= 0.0F && std::isfinite(step.frequency);
    });
    if (in_range) return {};
    return fail(ErrorCode::invalid_argument,
                "a vibration lasts 0 to 24 hours, with an amplitude of 0 to 1 and a finite frequency of 0 or more");
}

void HapticPlayer::start(DeviceId device, std::span<const Vibration> pattern, Time now, const Input::Motors& motors) {
    device_ = device;
    pattern_.assign(pattern.begin(), pattern.end());
    step_ = 0;
    if (is_playing()) step_end_ = now + pattern_.front().duration;
    if (is_playing() && is_felt(pattern_.front())) {
        send(now, motors);
    } else {
        motors(device_, {});
    }
}

void HapticPlayer::send(Time now, const Input::Motors& motors) {
    motors(device_, {step_end_ - now, pattern_[step_].amplitude, pattern_[step_].frequency});
    renew_at_ = now + renewal_period;
}

void HapticPlayer::advance(Time now, const Input::Motors& motors) {
    const std::size_t first = step_;
    const Vibration* missed = nullptr;
    while (is_playing() && now >= step_end_) {
        if (step_ != first && is_felt(pattern_[step_])) missed = &pattern_[step_];
        if (++step_ < pattern_.size()) step_end_ += pattern_[step_].duration;
    }
    if (is_playing() && is_felt(pattern_[step_])) {
        if (step_ != first || now >= renew_at_) send(now, motors);
    } else if (missed != nullptr) {
        motors(device_, *missed);  // It fell between two frames. Late is better than never.
    }
}

void HapticPlayer::stop(const Input::Motors& motors) {
    step_ = pattern_.size();
    motors(device_, {});
}

}  // namespace vergence::detail
