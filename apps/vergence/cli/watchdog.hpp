#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "cli/options.hpp"

namespace cli {

/// Ends the process a few seconds after `stop_requested`, or at a second request: a call into a frozen runtime never
/// returns. Make it before the session, since closing one can hang too.
class Watchdog {
public:
    /// How a run finishes its files. While this lives, the watchdog does that before it ends the process.
    class Finisher {
    public:
        /// `finish` runs once, under `lock()`, on either thread. It must not call the runtime.
        Finisher(Watchdog& watchdog, std::function<Status()> finish);
        Finisher(const Finisher&) = delete;
        Finisher& operator=(const Finisher&) = delete;
        ~Finisher();

        Status finish();

    private:
        Watchdog& watchdog_;
    };

    /// It does nothing for the simulator, which cannot freeze and may take long over a screenshot.
    explicit Watchdog(const Options& options);
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    /// Hold it while using anything that the finisher uses, and never while calling the runtime.
    [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

private:
    void watch();
    Status finish();

    std::mutex mutex_;
    std::condition_variable ended_;
    bool has_ended_ = false;
    std::function<Status()> finish_;
    Status status_ = Status::failed;
    std::thread thread_;
};

}  // namespace cli
