#pragma once

#include <optional>
#include <span>

#include <vergence/device.hpp>
#include <vergence/hand_joints.hpp>
#include <vergence/time.hpp>

namespace vergence::detail {

bool is_bare_hand(const Profile* profile);

/// Whether a bare hand is held up, with its palm to the eyes, where the head looks. `devices` has the head.
bool shows_palm(const Device& hand, std::span<const Device> devices);

/// Where a hand presses things, in tracking space: the end of a bare index finger, or else where it aims from.
std::optional<glm::vec3> tip_of(const Device& hand, const HandJoints* joints);

/// Decides when one hand's fingers fill its slot in place of a controller, and carries them over gaps in tracking.
class BareHand {
public:
    explicit BareHand(Hand hand) : hand_(hand) {}

    /// Once a frame. `device` is as the runtime has it, and becomes what the program gets.
    void update(const std::optional<HandJoints>& joints, Time now, Device& device);

    bool is_in_use() const { return last_.has_value(); }

    /// The next gap is not one in tracking, and is not bridged.
    void give_up() { last_.reset(); }

private:
    bool gives_way(const Device& controller, const HandJoints& joints, Time now) const;

    Hand hand_;
    bool had_controller_ = false;
    Time controller_seen_;
    Time seen_;                   ///< The bare hand, as the next two are.
    std::optional<Device> last_;  ///< Absent once it is given up.
    bool had_joints_ = false;
};

}  // namespace vergence::detail
