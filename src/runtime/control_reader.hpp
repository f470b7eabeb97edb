#pragma once

#include <cstdint>

#include <vergence/profile.hpp>

#include "input/profile_table.hpp"

namespace vergence::detail {

/// Makes one controller's `RawControls` of a runtime's actions, frame after frame.
class ControlReader {
public:
    /// Starts a frame.
    void begin(const Layout& layout);

    /// Each of the controller's actions, up to 64 and always in the same order. `value` is absent if it is inactive.
    /// One that is not a position has only an x, which is 0 or 1 for a switch.
    void add(profile_table::Signal signal, Control control, std::optional<glm::vec2> value);

    /// `is_present` is whether the device is there at all.
    RawControls end(bool is_present);

    bool any_active() const { return answering_ != 0; }

    /// For when the user may have unbound some, which is not an interruption.
    void forget_active_actions() { ever_active_ = 0; }

private:
    std::uint64_t ever_active_ = 0;  ///< A bit for each action.
    ControlMask pressed_by_force_ = 0;

    // Of this frame.
    Layout layout_;
    std::uint64_t action_bit_ = 1;
    ControlMask answering_ = 0;
    ControlMask silent_ = 0;
    ControlMask interrupted_ = 0;
    RawControls controls_;
};

}  // namespace vergence::detail
