#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <vergence/frame.hpp>
#include <vergence/simulator.hpp>
#include <vergence/time.hpp>

#include "platform/desktop_window.hpp"
#include "window_content/legend.hpp"
#include "window_content/mouse_arm.hpp"

namespace vergence::detail {

/// Works the simulated user by mouse and keyboard, one hand at a time. It changes only what its keys are moving, so
/// it can share a simulator with a script, to which it leaves the hands' poses.
class SimulatorControls {
public:
    /// Connects both hands, unless there is a script.
    static Result<SimulatorControls> create(std::shared_ptr<Simulator> simulator);

    Simulator& simulator() const { return *simulator_; }
    std::vector<KeyGroup> hints(const Frame& frame) const;

    /// `sight` runs from an eye through the cursor, relative to the head. It is absent while that is off the picture.
    Result<> update(const Frame& frame, const DesktopInput& input, const std::optional<Ray>& sight, Seconds elapsed);

private:
    explicit SimulatorControls(std::shared_ptr<Simulator> simulator);

    Result<> move_head(const DesktopInput& input, Seconds elapsed);
    Result<> carry_hands(Seconds elapsed);
    Result<> work_controls(const DesktopInput::Keys& keys);
    Result<> change_profile(bool backwards);
    Result<> toggle_bare();

    std::shared_ptr<Simulator> simulator_;
    PerHand<std::optional<MouseArm>> arms_;  ///< Absent with a script.
    PerHand<bool> bare_;                     ///< Its controller is put down, and its fingers are tracked.
    Hand active_ = Hand::right;
    PerHand<RawControls> keyed_;      ///< What the keys last asked for.
    DesktopInput::Keys left_behind_;  ///< Held since the other hand was active, and so not this hand's.
};

}  // namespace vergence::detail
