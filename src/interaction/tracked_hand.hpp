#pragma once

#include <optional>

#include <vergence/hand_joints.hpp>

#include "interaction/motion_history.hpp"

namespace vergence::detail {

/// Where one hand is, in tracking space.
struct TrackedHand {
    void update(const Device* device, const HandJoints* joints, Time time, bool recentered);

    Pose grip;  ///< The last that was known.
    bool has_grip = false;
    std::optional<Pose> grip_before;  ///< In the last frame. Absent unless the hand has really moved from there.
    std::optional<Pose> aim;
    std::optional<glm::vec3> tip;
    bool is_measured = false;
    MotionHistory history;
};

}  // namespace vergence::detail
