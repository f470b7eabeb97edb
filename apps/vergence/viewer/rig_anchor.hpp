#pragma once

#include <optional>
#include <span>

#include <vergence/session.hpp>

namespace viewer {

/// Keeps the user at a scene's standing place, wherever in the room they start or recenter. It sets the rig afresh only
/// on entering, and otherwise shifts it, so that others can move and scale it too.
class RigAnchor {
public:
    /// Without `follows_user`, a standing place is simply the rig's.
    RigAnchor(vergence::Session& session, bool follows_user);
    RigAnchor(const RigAnchor&) = delete;
    RigAnchor& operator=(const RigAnchor&) = delete;

    /// It takes effect before the next views are made.
    void enter(const vergence::Pose& place) { entering_ = place; }

    /// From the next views on, places are entered from where the user then stands, and the way that they face.
    void take_head_as_home() { wants_head_ = true; }

    /// World units from the rig up to the eyes, as they were when the user started or last recentered.
    float eyes() const { return home_.position.y * session_.rig().world_per_metre(); }

private:
    void update(std::span<const vergence::Device> devices);

    /// Absent if it has not moved.
    std::optional<vergence::Pose> new_home(std::span<const vergence::Device> devices);

    vergence::Session& session_;
    bool follows_user_;
    std::optional<vergence::Pose> entering_;

    // In tracking space.
    vergence::Pose home_;  ///< The head of a user who is at the standing place.
    std::optional<vergence::Pose> seat_;

    vergence::TrackingSpace space_;
    bool wants_head_ = false;
    bool recentered_ = false;
    bool restarted_ = false;  ///< And the head has not been seen since.
    vergence::Subscription events_;
    vergence::Subscription poses_;
};

}  // namespace viewer
