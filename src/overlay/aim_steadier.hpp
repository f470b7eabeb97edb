#pragma once

#include <optional>

#include <vergence/device.hpp>
#include <vergence/time.hpp>

namespace vergence::detail {

/// Pulling a trigger dips the whole controller. This holds the aim still while the finger moves, and lets it go on
/// from there, so that a click lands where it was aimed and a drag can still be fine.
class AimSteadier {
public:
    /// Once a frame, in tracking space.
    std::optional<Pose> update(const std::optional<Pose>& aim, const RawControls& controls, Seconds elapsed);

private:
    std::optional<Pose> real_;  ///< The last aim, and what it was shown as.
    Pose shown_;
    RawControls controls_;
    Seconds since_change_{1.0F};
};

}  // namespace vergence::detail
