#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <vergence/time.hpp>

namespace vergence {

/// What one frame cost.
struct FrameTiming {
    std::uint64_t index = 0;      ///< As in `Frame::index`.
    Seconds period{};             ///< The headset's refresh period: what the CPU and the GPU each have for a frame.
    Seconds cpu{};                ///< By the real clock, from when the frame's poses were read until `submit`.
    std::optional<Seconds> gpu;   ///< Once the program has reported it.
    std::uint32_t missed = 0;     ///< Refreshes that went by with no new picture, just before this frame.
    float viewport_scale = 1.0F;  ///< Of each side of the targets.
};

struct TimeSummary {
    std::uint64_t frames = 0;  ///< That have this time. With none, the rest is zero.
    Seconds mean{};
    Seconds worst{};
};

/// How a session has kept up.
struct Timing {
    static constexpr std::size_t capacity = 256;

    // Since the session was opened.
    TimeSummary cpu;
    TimeSummary gpu;
    std::uint64_t missed = 0;

    /// The last frames that were submitted, oldest first.
    std::span<const FrameTiming> recent() const& { return std::span(frames).first(count); }
    std::span<const FrameTiming> recent() const&& = delete;

    std::array<FrameTiming, capacity> frames;
    std::size_t count = 0;
};

/// Trades pixels for time: while the reported GPU time is too long, `RenderTarget::viewport` is smaller than the
/// target. It drops within a few frames, and climbs over seconds. The targets stay as they are.
struct AdaptiveResolution {
    bool enabled = false;
    float min_scale = 0.5F;  ///< 0.25 to `max_scale`, of each side of the targets.
    float max_scale = 1.0F;  ///< Up to 1. For more pixels, raise `StereoOptions::resolution_scale`.
    float gpu_share = 0.9F;  ///< 0.1 to 1, of the refresh period. It drops past this; the compositor needs the rest.
    /// The `SettingsMenu` may turn it on and off. Set this, or `enabled`, before making the menu.
    bool user_can_switch = false;

    bool operator==(const AdaptiveResolution&) const = default;
};

}  // namespace vergence
