#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <thread>

#include <vergence/load.hpp>

namespace vergence::detail {

/// Takes a `Load` through its parts, and turns whatever they throw into errors.
class LoadRunner {
public:
    /// With `repeatable`, the worker's timing never shows: `advance` waits for it, and its progress is left out.
    LoadRunner(Load load, bool repeatable);
    LoadRunner(const LoadRunner&) = delete;
    LoadRunner& operator=(const LoadRunner&) = delete;
    /// Cancels it, and waits for the worker unless it is the worker that destroys it.
    ~LoadRunner();

    static bool is_worker_thread();

    void cancel() { shared_->cancelled = true; }
    void wait() const {
        if (worked_.valid()) worked_.wait();
    }
    float progress() const { return shared_->progress; }

    /// Never waits, unless the run is repeatable and `may_wait`.
    bool is_working(bool may_wait);

    /// The error of a part that has failed.
    const std::optional<Error>& error() const { return error_; }

    bool wants_to_block() const { return load_.blocking && !worked_.valid() && !error_; }

    /// `keep_alive` runs at each report.
    void block(const std::function<void()>& keep_alive);

    /// One frame's share of what is left. True once the swap is done.
    bool advance();

private:
    /// With the worker, and with any copy of a `ReportProgress` that the program keeps.
    struct Shared {
        std::array<bool, 3> has_part{};
        std::atomic<bool> cancelled = false;
        std::atomic<float> progress = 0.0F;

        /// Each of the three timed parts that the load has gets an equal share of the bar.
        void note_progress(int part, float share);
    };

    bool attempt(const std::function<Result<>()>& part);

    Load load_;
    bool repeatable_;
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
    std::optional<Error> error_;
    std::future<Result<>> worked_;
    std::thread worker_;
};

}  // namespace vergence::detail
