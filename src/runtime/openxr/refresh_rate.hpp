#pragma once

#include <optional>
#include <vector>

#include <vergence/time.hpp>

#include "runtime/openxr/instance.hpp"

namespace vergence::detail::openxr {

/// The display's rate, and those that can be chosen.
class RefreshRate {
public:
    static constexpr const char* extension = XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME;

    /// For a session with graphics. Fails only if the runtime is lost.
    Result<> open(const Instance& instance, XrSession session);

    /// With no rate, the runtime chooses.
    Result<> request(const Instance& instance, XrSession session, std::optional<float> hertz);

    void note_change(const XrEventDataDisplayRefreshRateChangedFB& change) { told_ = change.toDisplayRefreshRate; }
    void note_period(Seconds period);

    std::optional<float> hertz() const { return told_ ? told_ : paced_; }
    const std::vector<float>& choices() const { return choices_; }

private:
    std::optional<float> told_;
    std::optional<float> paced_;  ///< As the frames show it.
    std::optional<float> requested_;
    std::vector<float> choices_;
};

}  // namespace vergence::detail::openxr
