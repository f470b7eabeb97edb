#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>

#include <vergence/timing.hpp>

#include "timing/resolution_governor.hpp"

namespace vergence::detail {

/// Keeps the frames' times, and the viewport's scale that follows from them. Any thread may call it.
class FrameStats {
public:
    /// Each frame of the runtime's, whether the program gets it or not. `shown` is whether it wants a picture.
    void count_refreshes(Time display_time, std::optional<float> refresh_hz, bool shown);

    /// The program's frames, in order. Returns the viewport's scale.
    float begin(std::uint64_t index);

    /// Does nothing if none was begun.
    void end();

    Result<> report_gpu_time(std::uint64_t index, Seconds time);
    Timing timing() const;

    AdaptiveResolution adaptive() const;
    Result<> set_adaptive(const AdaptiveResolution& options);

private:
    struct Tally {
        std::uint64_t frames = 0;
        std::chrono::duration<double> sum{};
        Seconds worst{};

        void add(Seconds time);
        TimeSummary summary() const;
    };

    FrameTiming& slot(std::uint64_t index) { return ring_[index % ring_.size()]; }

    mutable std::mutex mutex_;
    std::array<FrameTiming, Timing::capacity + 1> ring_;  ///< One more, for the open frame.
    std::uint64_t begun_ = 0;
    std::optional<Time> open_since_;
    Tally cpu_;
    Tally gpu_;
    ResolutionGovernor governor_;

    Seconds period_{1.0F / 90};  ///< A guess, until the runtime tells.
    std::optional<Time> last_shown_;
    double lateness_ = 0.0;  ///< In periods: what is too little to have been counted yet.
    std::uint64_t missed_ = 0;
    std::uint64_t missed_before_frame_ = 0;
};

}  // namespace vergence::detail
