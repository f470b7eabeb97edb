#pragma once

#include <optional>

#include <vergence/device.hpp>
#include <vergence/time.hpp>

namespace vergence::detail {

/// Carries one simulated hand along with the head, held out towards a point. The hand glides after each change, so
/// that the steps of a mouse and its wheel give velocities that a hand could have.
class MouseArm {
public:
    /// In the space that the head was given in.
    struct Placement {
        Motion grip;
        Pose aim;

        bool operator==(const Placement&) const = default;
    };

    explicit MouseArm(Hand hand);

    /// At what is some way along a line of sight, which is relative to the head.
    void point_along(const Ray& sight);

    /// Outwards when positive, by notches of a mouse wheel.
    void reach(float notches);

    /// Absent if the hand is as it was.
    std::optional<Placement> step(const Pose& head, Seconds elapsed);

private:
    /// Relative to the head, in metres.
    struct Posture {
        glm::vec3 target;
        float reach;
    };

    glm::vec3 shoulder_;
    Posture wanted_;
    Posture posture_;
    std::optional<Placement> placement_;
};

}  // namespace vergence::detail
