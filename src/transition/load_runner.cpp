#include "transition/load_runner.hpp"

#include <algorithm>
#include <utility>

namespace vergence::detail {
namespace {

enum Part { working, blocking, stepping };

}  // namespace

LoadRunner::LoadRunner(Load load, bool repeatable)
    : load_(std::move(load)),
      repeatable_(repeatable),
      has_part_{static_cast<bool>(load_.work), static_cast<bool>(load_.blocking), static_cast<bool>(load_.step)} {
    if (!load_.work) return;
    const auto report = [this](float share) {
        if (!repeatable_) note_progress(working, share);
        return !cancelled_;
    };
    attempt([&]() -> Result<> {
        worker_ = std::async(std::launch::async, [this, report] { return load_.work(report); });
        return {};
    });
}

void LoadRunner::note_progress(int part, float share) {
    const auto before = static_cast<float>(std::count(has_part_.begin(), has_part_.begin() + part, true));
    const float whole = (before + std::min(share, 1.0F)) / static_cast<float>(std::ranges::count(has_part_, true));
    if (whole > progress_) progress_ = whole;
}

bool LoadRunner::attempt(const std::function<Result<>()>& part) {
    try {
        if (Result<> result = part(); !result) error_ = std::move(result.error());
    } catch (const std::exception& thrown) {
        error_ = {ErrorCode::load_failed, thrown.what()};
    } catch (...) {
        error_ = {ErrorCode::load_failed, "the load threw something that is no std::exception"};
    }
    return !error_ && !cancelled_;
}

bool LoadRunner::is_working(bool may_wait) {
    if (!worker_.valid()) return false;
    if (repeatable_ ? !may_wait : worker_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return true;
    if (attempt([this] { return worker_.get(); })) note_progress(working, 1.0F);
    return false;
}

void LoadRunner::block(const std::function<void()>& keep_alive) {
    const auto part = std::exchange(load_.blocking, nullptr);
    const ReportProgress report = [&](float share) {
        note_progress(blocking, share);
        keep_alive();
        return !cancelled_;
    };
    if (attempt([&] { return part(report); })) note_progress(blocking, 1.0F);
}

bool LoadRunner::advance() {
    if (worker_.valid() || load_.blocking || error_) return false;
    if (load_.step) {
        float share = 0.0F;
        if (!attempt([&] { return load_.step().map([&](float done) { share = done; }); })) return false;
        note_progress(stepping, share);
        if (!(share >= 1.0F)) return false;
    }
    if (load_.warm_up && !attempt(load_.warm_up)) return false;
    if (load_.swap) attempt([this] { return load_.swap(), Result<>{}; });
    if (!error_) progress_ = 1.0F;
    return !error_;
}

}  // namespace vergence::detail
