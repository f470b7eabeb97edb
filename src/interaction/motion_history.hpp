#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include <vergence/device.hpp>
#include <vergence/time.hpp>

namespace vergence::detail {

/// The shortest turn from one to the other, as its axis times its angle.
glm::vec3 turn_between(glm::quat from, glm::quat to);

/// A hand's last moments in tracking space, where moving the rig cannot pass for moving the hand.
class MotionHistory {
public:
    /// No motion is lost tracking, which forgets all: the hand will seem to jump when it is found.
    void add(Time time, const std::optional<Motion>& motion);
    void clear() {
        count_ = 0;
        last_.reset();
    }

    /// `pose`, with the velocities that it has if it is fixed to the hand.
    Motion carried(const Pose& pose) const;

private:
    struct Sample {
        Time time;
        glm::vec3 velocity{0.0F};
        glm::vec3 spin{0.0F};
    };

    const Sample& at_age(std::size_t age) const { return samples_[(count_ - 1 - age) % samples_.size()]; }
    std::size_t size() const { return std::min(count_, samples_.size()); }
    glm::vec3 filtered(glm::vec3 Sample::* rate, std::size_t age) const;

    std::array<Sample, 16> samples_;  ///< A ring; the newest is at `count_ - 1`.
    std::size_t count_ = 0;
    std::optional<Pose> last_;
    Time last_time_;
};

}  // namespace vergence::detail
