#include "runtime/openvr/motors.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "platform/process_exit.hpp"
#include "runtime/idle_pace.hpp"

namespace vergence::detail::openvr {
namespace {

/// Hz. OpenVR has no word for leaving it to the runtime.
constexpr float usual_frequency = 160.0F;

constexpr Seconds shortest_pulse{0.015F};
constexpr Seconds longest_pulse{0.1F};

/// A whole number of cycles, so that the joins do not raise a low frequency.
Duration pulse_length(float frequency) {
    const Seconds cycles(std::ceil(shortest_pulse.count() * frequency) / frequency);
    return std::chrono::round<Duration>(std::clamp(cycles, shortest_pulse, longest_pulse));
}

}  // namespace

Motors::Motors(Send send) : send_(std::move(send)), thread_([this] { run(); }) {}

Motors::~Motors() {
    {
        const std::scoped_lock lock(mutex_);
        is_closing_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void Motors::play(DeviceId device, const Vibration& vibration) {
    const std::scoped_lock lock(mutex_);
    motors_.at(device).rest = {vibration.amplitude > 0.0F ? vibration.duration : Duration::zero(), vibration.amplitude,
                               vibration.frequency > 0.0F ? vibration.frequency : usual_frequency};
    send_if_due(device);
    changed_.notify_one();
}

void Motors::send_if_due(DeviceId device) {
    auto& [rest, busy_until] = motors_.at(device);
    if (rest.duration <= Duration::zero() || steady_now() < busy_until) return;
    const Duration length = std::min(rest.duration, pulse_length(rest.frequency));
    send_(device, {length, rest.amplitude, rest.frequency});
    rest.duration -= length;
    busy_until = steady_now() + length;
}

void Motors::run() {
    std::unique_lock lock(mutex_);
    while (!is_closing_ && !is_exiting()) {
        std::optional<Time> next;
        for (DeviceId device = 0; device < max_devices; ++device) {
            send_if_due(device);
            const auto& [rest, busy_until] = motors_.at(device);
            if (rest.duration > Duration::zero()) next = std::min(next.value_or(busy_until), busy_until);
        }
        next ? void(changed_.wait_until(lock, *next)) : changed_.wait(lock);
    }
}

}  // namespace vergence::detail::openvr
