#pragma once

#include <array>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include <vergence/device.hpp>
#include <vergence/vibration.hpp>

namespace vergence::detail::openvr {

/// Plays vibrations as short pulses, end to end, and stops one by sending no more. OpenVR has no safe way to cut a
/// pulse short: on Touch they queue up, and on the Index an empty one silences both controllers for good.
///
/// Its own thread sends all but the first, so a slow frame leaves no gap. Any thread may call it.
class Motors {
public:
    /// No value of the pulse is zero.
    using Send = std::function<void(DeviceId device, const Vibration& pulse)>;

    explicit Motors(Send send);
    Motors(const Motors&) = delete;
    Motors& operator=(const Motors&) = delete;
    ~Motors();

    /// It takes over when the pulse under way has ended.
    void play(DeviceId device, const Vibration& vibration);

private:
    struct Motor {
        Vibration rest{Duration::zero()};  ///< What has not been sent yet.
        Time busy_until;
    };

    void send_if_due(DeviceId device);
    void run();

    Send send_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::array<Motor, max_devices> motors_;
    bool is_closing_ = false;
    std::thread thread_;
};

}  // namespace vergence::detail::openvr
