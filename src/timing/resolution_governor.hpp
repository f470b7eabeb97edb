#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <vergence/error.hpp>
#include <vergence/timing.hpp>

namespace vergence::detail {

/// Chooses the viewport's scale from GPU times.
///
/// Each time is divided by the share of the pixels that its own frame had, so a report that comes late still says what
/// a scale costs, and one overload is never answered twice. Work that does not shrink with the pixels makes every
/// estimate of a change too bold about its effect, so the scale falls short of the right one rather than passing it.
class ResolutionGovernor {
public:
    const AdaptiveResolution& options() const { return options_; }
    Result<> set_options(const AdaptiveResolution& options);

    float scale() const { return scale_; }

    /// `frame` has its GPU time. One that is not newer than the last is ignored.
    void observe(const FrameTiming& frame);

private:
    void drop_to(float scale);

    /// How long there must be room for a step before it is taken.
    static constexpr Seconds least_patience{2.0F};

    AdaptiveResolution options_;
    float scale_ = 1.0F;
    std::optional<std::uint64_t> last_frame_;
    std::array<float, 3> costs_{};  ///< The latest, of a whole target, in refresh periods.
    Seconds patience_ = least_patience;
    Seconds calm_{};                      ///< For which there has been room for a step.
    std::optional<Seconds> since_climb_;  ///< Absent if the last change was a drop.
};

}  // namespace vergence::detail
