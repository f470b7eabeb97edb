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

    /// About the aim, clockwise as the user sees it, up to half a turn each way.
    void roll(float radians);

    /// Absent if the hand is as it was.
    std::optional<Placement> step(const Pose& head, Seconds elapsed);
    const std::optional<Placement>& placement() const { return placement_; }

private:
    /// Relative to the head, in metres.
    struct Posture {
        glm::vec3 target;
        float reach;
    };

    glm::vec3 shoulder_;
    Posture wanted_;
    Posture posture_;
    float roll_ = 0.0F;
    std::optional<Placement> placement_;
};

}  // namespace vergence::detail
