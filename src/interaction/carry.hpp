#pragma once

#include <optional>

#include <vergence/handling.hpp>

/// Poses and lengths are the world's, so that a thing stays in the hand when the user is scaled.
namespace vergence::detail {

/// How a thing sits in one hand.
class Carry {
public:
    /// As it lies.
    void take(const Pose& grip, const Pose& thing);

    /// From where it is to a pose relative to the grip, in a moment.
    void draw_in(const Pose& offset);
    void advance(float seconds);

    Pose pose(const Pose& grip) const;
    bool has_arrived() const { return progress_ >= 1.0F; }

private:
    Pose from_;
    Pose offset_;
    float progress_ = 1.0F;
};

/// How a thing sits between two hands.
class TwoHandedCarry {
public:
    struct Placement {
        Pose pose;
        float scale = 1.0F;
    };

    /// At the moment when the second hand takes hold.
    TwoHandedCarry(const Pose& first, const Pose& second, const Placement& thing);

    /// `metre` is the user's, in world units.
    Placement place(const Pose& first, const Pose& second, const Handling& handling, float metre) const;

private:
    Pose offset_;     ///< Of the thing from the first grip.
    glm::vec3 span_;  ///< To the second grip, in the first one's space.
    float scale_;
};

}  // namespace vergence::detail
