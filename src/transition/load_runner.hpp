#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <future>
#include <optional>

#include <vergence/load.hpp>

namespace vergence::detail {

/// Takes a `Load` through its parts, and turns whatever they throw into errors.
class LoadRunner {
public:
    /// With `repeatable`, the worker's timing never shows: `advance` waits for it, and its progress is left out.
    LoadRunner(Load load, bool repeatable);
    LoadRunner(const LoadRunner&) = delete;
    LoadRunner& operator=(const LoadRunner&) = delete;
    ~LoadRunner() { cancel(); }

    void cancel() { cancelled_ = true; }
    void wait() const {
        if (worker_.valid()) worker_.wait();
    }
    float progress() const { return progress_; }

    /// Never waits, unless the run is repeatable and `may_wait`.
    bool is_working(bool may_wait);

    /// The error of a part that has failed.
    const std::optional<Error>& error() const { return error_; }

    bool wants_to_block() const { return load_.blocking && !worker_.valid() && !error_; }

    /// `keep_alive` runs at each report.
    void block(const std::function<void()>& keep_alive);

    /// One frame's share of what is left. True once the swap is done.
    bool advance();

private:
    /// Each of the three timed parts that the load has gets an equal share of the bar.
    void note_progress(int part, float share);
    bool attempt(const std::function<Result<>()>& part);

    Load load_;
    bool repeatable_;
    std::array<bool, 3> has_part_;
    std::atomic<bool> cancelled_ = false;
    std::atomic<float> progress_ = 0.0F;
    std::optional<Error> error_;
    std::future<Result<>> worker_;  ///< Last, since destroying it waits for the thread that uses the rest.
};

}  // namespace vergence::detail
