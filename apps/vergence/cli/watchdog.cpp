#include "cli/watchdog.hpp"

#include <cstdlib>
#include <utility>

#include "cli/setup.hpp"
#include "platform/process.hpp"

namespace cli {
namespace {

/// A signal handler cannot wake a thread portably, so the flag is polled.
constexpr std::chrono::milliseconds poll_period{100};
constexpr std::chrono::seconds grace{3};

}  // namespace

Watchdog::Finisher::Finisher(Watchdog& watchdog, std::function<Status()> finish) : watchdog_(watchdog) {
    const auto held = watchdog_.lock();
    watchdog_.finish_ = std::move(finish);
}

Watchdog::Finisher::~Finisher() {
    const auto held = watchdog_.lock();
    watchdog_.finish_ = nullptr;
}

Status Watchdog::Finisher::finish() {
    const auto held = watchdog_.lock();
    return watchdog_.finish();
}

Watchdog::Watchdog(const Options& options) {
    if (options.runtime == vergence::RuntimeKind::simulator) return;
    heed_insisting();
    thread_ = std::thread(&Watchdog::watch, this);
}

Watchdog::~Watchdog() {
    {
        const auto held = lock();
        has_ended_ = true;
    }
    ended_.notify_one();
    if (thread_.joinable()) thread_.join();
}

Status Watchdog::finish() {
    if (const auto finish = std::exchange(finish_, nullptr)) status_ = finish();
    return status_;
}

void Watchdog::watch() {
    auto held = lock();
    const auto has_ended = [this] { return has_ended_; };
    while (!stop_requested()) {
        if (ended_.wait_for(held, poll_period, has_ended)) return;
    }
    for (auto left = grace / poll_period; left > 0 && !stop_insisted(); --left) {
        if (ended_.wait_for(held, poll_period, has_ended)) return;
    }
    tell(stop_insisted() ? "ending without the runtime" : "the runtime does not answer; ending without it");
    try {
        finish();
    } catch (const std::exception& error) {
        tell(error.what());
    }
    std::_Exit(static_cast<int>(status_));
}

}  // namespace cli
