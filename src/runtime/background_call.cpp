#include "runtime/background_call.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/call_scope.hpp"
#include "runtime/idle_pace.hpp"

namespace vergence::detail {
namespace {

constexpr Duration silence_to_mention = std::chrono::seconds(2);

/// Longer is for ever, and would overflow the clock.
constexpr Duration longest_timeout = std::chrono::hours(24 * 365);

struct Turns {
    std::mutex mutex;  ///< Over every `Shared` too.
    std::condition_variable changed;
    std::set<RuntimeKind> taken;
};

Turns& turns() {
    static auto* const all = new Turns;  // Never destroyed, since a call that was given up on may return at exit.
    return *all;
}

Result<Runtime::Found> run(const Runtime::Search& job) {
    try {
        return job();
    } catch (...) {
        return fail(ErrorCode::runtime_failed, describe(std::current_exception()));
    }
}

}  // namespace

struct BackgroundCall::Shared {
    bool is_given_up = false;
    std::optional<Result<Runtime::Found>> result;

    void work(RuntimeKind kind, const Runtime::Search& job) {
        std::unique_lock lock(turns().mutex);
        turns().changed.wait(lock, [&] { return is_given_up || !turns().taken.contains(kind); });
        if (is_given_up) return;
        turns().taken.insert(kind);
        lock.unlock();
        std::optional found = run(job);
        lock.lock();
        if (is_given_up) {
            lock.unlock();
            found.reset();  // Before the next call tries to connect.
            lock.lock();
        }
        result = std::move(found);
        turns().taken.erase(kind);
        turns().changed.notify_all();
    }
};

BackgroundCall::BackgroundCall(RuntimeKind kind, Runtime::Search job)
    : shared_(std::make_shared<Shared>()),
      started_(steady_now()),
      worker_([shared = shared_, kind, job = std::move(job)] { shared->work(kind, job); }) {}

BackgroundCall::~BackgroundCall() {
    if (!worker_.joinable()) return;
    std::unique_lock lock(turns().mutex);
    shared_->is_given_up = true;
    const auto unwanted = std::exchange(shared_->result, std::nullopt);
    turns().changed.notify_all();
    lock.unlock();
    unwanted ? worker_.join() : worker_.detach();
}

std::optional<Result<Runtime::Found>> BackgroundCall::take(Duration timeout) {
    const Time deadline = steady_now() + std::min(timeout, longest_timeout);
    const auto is_done_by = [this](Time time) {
        std::unique_lock lock(turns().mutex);
        return turns().changed.wait_until(lock, time, [this] { return shared_->result.has_value(); });
    };
    const Time time_to_say = started_ + silence_to_mention;
    if (!has_said_so_ && time_to_say <= deadline && !is_done_by(time_to_say)) {
        has_said_so_ = true;
        const CallScope::Outside so_that_it_shows_now;
        log(LogLevel::warning, "waiting for the VR runtime, which has not answered yet; is the headset connected?");
    }
    if (!is_done_by(deadline)) return std::nullopt;
    worker_.join();
    return std::move(shared_->result);
}

Result<Runtime::Found> call_within(RuntimeKind kind, Duration timeout, Runtime::Search job,
                                   const std::function<bool()>& keep_waiting) {
    if (!job) return nullptr;
    BackgroundCall call(kind, std::move(job));
    const Duration slice = keep_waiting ? std::chrono::milliseconds(50) : timeout;
    for (Duration left = timeout; left > Duration{}; left -= std::min(left, slice)) {
        if (auto result = call.take(std::min(left, slice))) return std::move(*result);
        bool goes_on = !keep_waiting;
        if (keep_waiting) call_back([&] { goes_on = keep_waiting(); });
        if (!goes_on) return fail(ErrorCode::no_headset, "the program stopped waiting for the VR runtime");
    }
    return fail(ErrorCode::no_headset,
                fmt::format("the VR runtime did not answer in {:g} s; connect the headset, or restart the runtime",
                            Seconds(timeout).count()));
}

}  // namespace vergence::detail
