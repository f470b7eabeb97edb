#pragma once

#include <array>

#include <vergence/session.hpp>

#include "runtime/snapshot.hpp"

namespace vergence::detail {

/// Where the program's tracking space lies in the runtime's standing space.
class TrackingOrigin {
public:
    explicit TrackingOrigin(TrackingSpace space) : space_(space), space_in_use_(space) {}

    TrackingSpace space() const { return space_; }
    void set_space(TrackingSpace space) { space_ = space; }
    void recenter() { recenter_wanted_ = true; }

    /// Once a frame. True if the origin jumped.
    bool update(const Snapshot& snapshot);

    const Pose& in_standing() const { return in_standing_; }

private:
    Pose& offset(TrackingSpace space) { return offsets_[static_cast<std::size_t>(space)]; }

    TrackingSpace space_;
    TrackingSpace space_in_use_;
    bool recenter_wanted_ = false;
    std::array<Pose, 3> offsets_;  ///< The program's own recentering of each space, from the runtime's origin for it.
    Pose in_standing_;
};

}  // namespace vergence::detail
