#pragma once

#include <optional>
#include <span>

#include <vergence/session.hpp>

#include "scene/rig_placement.hpp"

namespace viewer {

/// Keeps the user at a scene's placement, wherever in the room they start or recenter. It sets the rig afresh only on
/// entering, and otherwise shifts it, so that others can move and scale it too.
class RigAnchor {
public:
    /// Without `follows_user`, a placement is simply the rig's.
    RigAnchor(vergence::Session& session, bool follows_user);
    RigAnchor(const RigAnchor&) = delete;
    RigAnchor& operator=(const RigAnchor&) = delete;

    /// It takes effect before the next views are made.
    void enter(const RigPlacement& placement);

private:
    void update(std::span<const vergence::Device> devices);

    /// Absent if it has not moved.
    std::optional<vergence::Pose> new_home(std::span<const vergence::Device> devices);

    vergence::Session& session_;
    bool follows_user_;
    RigPlacement placement_;
    bool entering_ = false;

    // In tracking space.
    vergence::Pose home_;  ///< The head of a user who is at the placement.
    std::optional<vergence::Pose> seat_;

    vergence::TrackingSpace space_;
    bool recentered_ = false;
    bool restarted_ = false;  ///< And the head has not been seen since.
    vergence::Subscription events_;
    vergence::Subscription poses_;
};

}  // namespace viewer
