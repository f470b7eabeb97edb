#include "transition/load_runner.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "base/call_scope.hpp"

namespace vergence::detail {
namespace {

enum Part { working, blocking, stepping };

thread_local bool is_worker = false;

}  // namespace

LoadRunner::LoadRunner(Load load, bool repeatable) : load_(std::move(load)), repeatable_(repeatable) {
    shared_->has_part = {load_.work != nullptr, load_.blocking != nullptr, load_.step != nullptr};
    if (!load_.work) return;
    const ReportProgress report = [shared = shared_, repeatable](float share) {
        if (!repeatable) shared->note_progress(working, share);
        return !shared->cancelled;
    };
    std::packaged_task<Result<>()> task([work = std::move(load_.work), report] {
        is_worker = true;
        return work(report);
    });
    attempt([&]() -> Result<> {
        auto worked = task.get_future();
        worker_ = std::thread(std::move(task));
        worked_ = std::move(worked);
        return {};
    });
}

LoadRunner::~LoadRunner() {
    cancel();
    if (worker_.joinable()) worker_.get_id() == std::this_thread::get_id() ? worker_.detach() : worker_.join();
}

bool LoadRunner::is_worker_thread() { return is_worker; }

void LoadRunner::Shared::note_progress(int part, float share) {
    const auto before = static_cast<float>(std::count(has_part.begin(), has_part.begin() + part, true));
    const float whole = (before + std::min(share, 1.0F)) / static_cast<float>(std::ranges::count(has_part, true));
    for (float known = progress; whole > known && !progress.compare_exchange_weak(known, whole);) {
    }
}

bool LoadRunner::attempt(const std::function<Result<>()>& part) {
    const CallScope::Outside outside;
    try {
        if (Result<> result = part(); !result) error_ = std::move(result.error());
    } catch (...) {
        error_ = {ErrorCode::load_failed, describe(std::current_exception())};
    }
    return !error_ && !shared_->cancelled;
}

bool LoadRunner::is_working(bool may_wait) {
    if (!worked_.valid()) return false;
    if (repeatable_ ? !may_wait : worked_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
    if (attempt([this] { return worked_.get(); })) shared_->note_progress(working, 1.0F);
    return false;
}

void LoadRunner::block(const std::function<void()>& keep_alive) {
    if (!CallScope::may_call_back()) return;
    const auto part = std::exchange(load_.blocking, nullptr);
    // The program may report from other threads, or keep the function. Only this call can make frames.
    const auto within_call = std::make_shared<std::function<void()>>(keep_alive);
    const ReportProgress report = [shared = shared_, within_call = std::weak_ptr(within_call),
                                   thread = std::this_thread::get_id()](float share) {
        shared->note_progress(blocking, share);
        if (const auto make_frame = std::this_thread::get_id() == thread ? within_call.lock() : nullptr)
            (*make_frame)();
        return !shared->cancelled;
    };
    if (attempt([&] { return part(report); })) shared_->note_progress(blocking, 1.0F);
}

bool LoadRunner::advance() {
    if (worked_.valid() || load_.blocking || error_) return false;
    if (load_.step && CallScope::may_call_back()) {
        float share = 0.0F;
        if (!attempt([&] { return load_.step().map([&](float done) { share = done; }); })) return false;
        shared_->note_progress(stepping, share);
        if (std::isnan(share)) error_ = {ErrorCode::load_failed, "the load's step gave a share that is not a number"};
        if (!(share >= 1.0F)) return false;
    }
    if (!CallScope::may_call_back()) return false;
    if (load_.warm_up && !attempt(load_.warm_up)) return false;
    if (!CallScope::may_call_back()) return false;
    if (load_.swap) attempt([this] { return load_.swap(), Result<>{}; });
    if (!error_) shared_->progress = 1.0F;
    return !error_;
}

}  // namespace vergence::detail
