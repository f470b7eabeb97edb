#pragma once

#include <span>

#include <vergence/rig.hpp>

#include "demo/solids.hpp"

namespace viewer {

/// A loose thing: it flies, bounces, and rolls to rest. It feels its way by rays. All is in the world, in metres.
class Ball {
public:
    enum class Change { none, landed, returned };

    Ball(const vergence::Pose& home, float radius) : home_(home), pose_(home), radius_(radius) {}

    const vergence::Pose& pose() const { return pose_; }
    float radius() const { return radius_; }
    bool held() const { return state_ == State::held; }

    bool is_away() const { return glm::distance(pose_.position, home_.position) > 3 * radius_; }

    /// How far its skin is from a point; below zero inside it.
    float gap_to(glm::vec3 point) const { return glm::distance(point, pose_.position) - radius_; }

    void hold_at(const vergence::Pose& pose);
    void let_go(const vergence::WorldMotion& motion);

    /// It falls from where it began.
    void go_home();

    /// Makes it fall if it was lying on `other`.
    void lose_support(const Ball& other);

    /// One short step. It may knock others of `all` away. What is lost, or never settles, comes home.
    Change advance(float seconds, const Solids& solids, std::span<Ball> all);

    float gravity = 9.81F;
    float springiness = 0.45F;

private:
    enum class State { resting, moving, held };

    /// Keeps it on the outside of a plane, and gives the speed at which it struck.
    float bounce(glm::vec3 point, glm::vec3 normal);
    void knock(Ball& other);
    void set_moving(glm::vec3 velocity);

    vergence::Pose home_;
    vergence::Pose pose_;
    float radius_;
    State state_ = State::resting;
    glm::vec3 velocity_{0.0F};
    glm::vec3 spin_{0.0F};   ///< rad/s.
    float slow_for_ = 0.0F;  ///< Seconds, as is the next.
    float moving_for_ = 0.0F;
};

}  // namespace viewer
