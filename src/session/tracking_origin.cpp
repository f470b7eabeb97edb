#include "session/tracking_origin.hpp"

#include <utility>

namespace vergence::detail {

namespace {

Pose on_the_floor(Pose pose) {
    pose.position.y = 0.0F;
    return levelled(pose);
}

}  // namespace

bool TrackingOrigin::update(const Snapshot& snapshot) {
    const bool seated = space_ == TrackingSpace::seated;
    Pose runtime_origin = space_ == TrackingSpace::standing ? Pose{} : snapshot.seated_origin;
    if (space_ == TrackingSpace::local_floor) runtime_origin = on_the_floor(runtime_origin);

    // The user's recentering through the system replaces the program's.
    if (snapshot.seated_moved) offset(TrackingSpace::seated) = offset(TrackingSpace::local_floor) = {};
    if (snapshot.standing_moved) offset(TrackingSpace::standing) = {};
    bool jumped = space_ != TrackingSpace::standing && snapshot.seated_moved;
    jumped |= !seated && snapshot.standing_moved;
    jumped |= std::exchange(space_in_use_, space_) != space_;

    if (recenter_wanted_ && snapshot.viewpoint) {
        const Pose origin = seated ? levelled(*snapshot.viewpoint) : on_the_floor(*snapshot.viewpoint);
        offset(space_) = inverse(runtime_origin) * origin;
        recenter_wanted_ = false;
        jumped = true;
    }
    in_standing_ = runtime_origin * offset(space_);
    return jumped;
}

}  // namespace vergence::detail
