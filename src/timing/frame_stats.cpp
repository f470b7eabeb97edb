#include "timing/frame_stats.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

namespace vergence::detail {
namespace {

/// In periods. Predictions waver, and a display's true rate is not quite the one that it is sold with.
constexpr double on_time = 0.1;

/// Anything longer is a timer that wrapped round, or the wrong unit.
constexpr Seconds longest_gpu_time{60.0F};

}  // namespace

void FrameStats::Tally::add(Seconds time) {
    ++frames;
    sum += time;
    worst = std::max(worst, time);
}

TimeSummary FrameStats::Tally::summary() const {
    return {frames, frames != 0 ? Seconds(sum / static_cast<double>(frames)) : Seconds{}, worst};
}

void FrameStats::count_refreshes(Time display_time, std::optional<float> refresh_hz, bool shown) {
    const std::scoped_lock lock(mutex_);
    if (refresh_hz) period_ = Seconds(1.0F / *refresh_hz);
    const auto before = std::exchange(last_shown_, shown ? std::optional(display_time) : std::nullopt);
    if (!shown || !before || !refresh_hz) return;

    // Where frames are not tied to refreshes, a program can be late by part of one each time.
    const double late = std::chrono::duration<double>(display_time - *before).count() * *refresh_hz - 1.0;
    lateness_ = late > on_time ? lateness_ + late : 0.0;
    const double whole = std::floor(lateness_ + 0.5);
    lateness_ -= whole;
    missed_ += static_cast<std::uint64_t>(whole);
}

float FrameStats::begin(std::uint64_t index) {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t missed = std::min<std::uint64_t>(missed_ - std::exchange(missed_before_frame_, missed_),
                                                         std::numeric_limits<std::uint32_t>::max());
    slot(index) = {.index = index,
                   .period = period_,
                   .missed = static_cast<std::uint32_t>(missed),
                   .viewport_scale = governor_.scale()};
    begun_ = index + 1;
    open_since_ = std::chrono::steady_clock::now();
    return governor_.scale();
}

void FrameStats::end() {
    const std::scoped_lock lock(mutex_);
    if (!open_since_) return;
    FrameTiming& frame = slot(begun_ - 1);
    frame.cpu = std::chrono::steady_clock::now() - *std::exchange(open_since_, std::nullopt);
    cpu_.add(frame.cpu);
}

Result<> FrameStats::report_gpu_time(std::uint64_t index, Seconds time) {
    if (!(time.count() >= 0.0F && time.count() <= longest_gpu_time.count())) {
        return fail(ErrorCode::invalid_argument,
                    fmt::format("a GPU time must be 0 to {} seconds, not {}", longest_gpu_time.count(), time.count()));
    }
    const std::scoped_lock lock(mutex_);
    if (index >= begun_) return fail(ErrorCode::invalid_argument, fmt::format("frame {} has not begun", index));
    FrameTiming& frame = slot(index);
    if (frame.index != index) return {};
    if (frame.gpu) return fail(ErrorCode::call_order, fmt::format("frame {} already has a GPU time", index));
    frame.gpu = time;
    gpu_.add(time);
    governor_.observe(frame);
    return {};
}

Timing FrameStats::timing() const {
    const std::scoped_lock lock(mutex_);
    Timing timing{.cpu = cpu_.summary(), .gpu = gpu_.summary(), .missed = missed_};
    const std::uint64_t end = open_since_ ? begun_ - 1 : begun_;
    for (std::uint64_t index = end - std::min<std::uint64_t>(end, Timing::capacity); index < end; ++index) {
        timing.frames[timing.count++] = ring_[index % ring_.size()];
    }
    return timing;
}

AdaptiveResolution FrameStats::adaptive() const {
    const std::scoped_lock lock(mutex_);
    return governor_.options();
}

Result<> FrameStats::set_adaptive(const AdaptiveResolution& options) {
    const std::scoped_lock lock(mutex_);
    return governor_.set_options(options);
}

}  // namespace vergence::detail
