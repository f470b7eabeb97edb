#include "session/tracking_origin.hpp"

#include <utility>

namespace vergence::detail {

bool TrackingOrigin::update(const Snapshot& snapshot) {
    const bool seated = space_ == TrackingSpace::seated;
    const Pose runtime_origin = seated ? snapshot.seated_origin : Pose{};

    // The user's recentering through the system replaces the program's.
    if (snapshot.seated_moved) offset(TrackingSpace::seated) = {};
    if (snapshot.standing_moved) offset(TrackingSpace::standing) = {};
    bool jumped = seated ? snapshot.seated_moved : snapshot.standing_moved;
    jumped |= std::exchange(space_in_use_, space_) != space_;

    if (recenter_wanted_ && snapshot.viewpoint) {
        Pose origin = levelled(*snapshot.viewpoint);
        if (!seated) origin.position.y = 0.0F;
        offset(space_) = inverse(runtime_origin) * origin;
        recenter_wanted_ = false;
        jumped = true;
    }
    in_standing_ = runtime_origin * offset(space_);
    return jumped;
}

}  // namespace vergence::detail
