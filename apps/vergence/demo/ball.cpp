#include "demo/ball.hpp"

#include <algorithm>

namespace viewer {
namespace {

constexpr glm::vec3 down{0.0F, -1.0F, 0.0F};
constexpr float friction = 0.16F;   // Speed lost along a surface, for each m/s that it pushes back with.
constexpr float soft_speed = 0.5F;  // A slower knock has no bounce, or nothing would settle.
constexpr float slow_speed = 0.12F;
constexpr float fastest_throw = 40.0F;  // More is a jump in tracking, and would keep the ball away for minutes.
constexpr float settling_time = 0.3F;
constexpr float lost_after = 20.0F;  // Seconds. In a hollow, two rays can keep it swinging for ever.
constexpr float lost_below = -2.0F;  // Deep in the lake, or past the terrace's foot.
constexpr float tiny = 1e-6F;

}  // namespace

void Ball::hold_at(const vergence::Pose& pose) {
    state_ = State::held;
    pose_ = pose;
}

void Ball::set_moving(glm::vec3 velocity) {
    if (state_ != State::moving) moving_for_ = 0.0F;
    state_ = State::moving;
    velocity_ = velocity;
    slow_for_ = 0.0F;
}

void Ball::let_go(const vergence::WorldMotion& motion) {
    const glm::vec3 velocity = motion.velocity.value_or(glm::vec3(0.0F));
    set_moving(velocity / std::max(1.0F, glm::length(velocity) / fastest_throw));
    spin_ = motion.angular_velocity.value_or(glm::vec3(0.0F));
}

void Ball::go_home() {
    hold_at(home_);
    let_go({});
}

void Ball::lose_support(const Ball& other) {
    const bool lies_on_it = other.gap_to(pose_.position) < 1.2F * radius_ && pose_.position.y > other.pose_.position.y;
    if (state_ == State::resting && lies_on_it) let_go({});
}

float Ball::bounce(glm::vec3 point, glm::vec3 normal) {
    const float depth = radius_ - glm::dot(pose_.position - point, normal);
    if (depth <= 0.0F) return 0.0F;
    pose_.position += depth * normal;

    const float impact = -glm::dot(velocity_, normal);
    if (impact <= 0.0F) return 0.0F;
    const float rebound = impact > soft_speed ? springiness * impact : 0.0F;
    glm::vec3 along = velocity_ + impact * normal;
    along *= std::max(0.0F, 1.0F - friction * (impact + rebound) / (glm::length(along) + tiny));
    velocity_ = along + rebound * normal;
    spin_ = glm::cross(normal, along) / radius_;
    return impact;
}

void Ball::knock(Ball& other) {
    const glm::vec3 apart = pose_.position - other.pose_.position;
    const float distance = glm::length(apart);
    if (other.held() || distance < tiny || distance > radius_ + other.radius_) return;
    const glm::vec3 normal = apart / distance;
    const float impact = bounce(other.pose_.position + other.radius_ * normal, normal);
    if (impact <= soft_speed) return;

    // They weigh the same, so each takes half of what a wall would have given.
    const glm::vec3 share = 0.5F * (1.0F + springiness) * impact * normal;
    velocity_ -= share;
    other.set_moving(other.velocity_ - share);
}

Ball::Change Ball::advance(float seconds, const Solids& solids, std::span<Ball> all) {
    if (state_ != State::moving) return Change::none;
    const bool is_leaving = glm::length(velocity_) > slow_speed;
    velocity_ += gravity * seconds * down;
    const glm::vec3 from = pose_.position;
    pose_.position += velocity_ * seconds;
    for (Ball& other : all) {
        if (&other == this) continue;
        if (is_leaving) other.lose_support(*this);
        knock(other);
    }

    // One ray along its way, so that no speed takes it through a wall, and one to the ground that it rolls on.
    if (const float way = glm::distance(from, pose_.position); way > tiny) {
        const auto ahead = solids.cast({from, (pose_.position - from) / way}, way + radius_);
        if (ahead) bounce(ahead->point, ahead->normal);
    }
    if (const auto below = solids.cast({pose_.position, down}, 1.5F * radius_)) bounce(below->point, below->normal);

    if (const float rate = glm::length(spin_); rate > tiny) {
        pose_.orientation = glm::normalize(glm::angleAxis(rate * seconds, spin_ / rate) * pose_.orientation);
    }
    moving_for_ += seconds;
    if (pose_.position.y < lost_below || moving_for_ > lost_after) {
        go_home();
        return Change::returned;
    }
    slow_for_ = glm::distance(from, pose_.position) < slow_speed * seconds ? slow_for_ + seconds : 0.0F;
    if (slow_for_ < settling_time) return Change::none;
    state_ = State::resting;
    velocity_ = glm::vec3(0.0F);
    return Change::landed;
}

}  // namespace viewer
