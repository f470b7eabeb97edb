#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>

#include "runtime/openxr/clock.hpp"
#include "runtime/openxr/spaces.hpp"

namespace vergence::detail::openxr {

/// What it takes to locate a device and to vibrate it. Any may be null. They last as long as the connection.
struct DeviceHandles {
    XrSpace space = XR_NULL_HANDLE;
    XrAction motor = XR_NULL_HANDLE;
    XrPath user = XR_NULL_PATH;
};

/// The devices as the last frame left them, for any thread. OpenXR lets these calls overlap all but those that
/// destroy, so the lock is held only to copy handles.
class SharedDevices {
public:
    struct State {
        XrSession session = XR_NULL_HANDLE;
        LocalSpace local;
        Clock clock;
        std::array<DeviceHandles, max_devices> devices{};
    };

    void set(const State& state);

    std::optional<Located> locate(DeviceId device, Time time) const;
    void vibrate(DeviceId device, const Vibration& vibration) const;

private:
    mutable std::mutex mutex_;
    State state_;
    mutable std::atomic<bool> has_told_of_refusal_ = false;
};

}  // namespace vergence::detail::openxr
