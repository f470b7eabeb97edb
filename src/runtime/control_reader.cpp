#include "runtime/control_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vergence::detail {
namespace {

using profile_table::Signal;

float in_range(float value, float lowest) { return std::isnan(value) ? 0.0F : std::clamp(value, lowest, 1.0F); }

}  // namespace

void ControlReader::begin(const Layout& layout) {
    layout_ = layout;
    action_bit_ = 1;
    answering_ = silent_ = interrupted_ = 0;
    controls_ = {};
}

void ControlReader::add(Signal signal, Control control, std::optional<glm::vec2> value) {
    const std::uint64_t bit = std::exchange(action_bit_, action_bit_ << 1U);
    const ControlMask mask = mask_of(control);
    (value ? answering_ : silent_) |= mask;
    if (!value) {
        if ((ever_active_ & bit) != 0) interrupted_ |= mask;
        return;
    }
    ever_active_ |= bit;

    const float amount = in_range(value->x, 0.0F);
    if (signal == Signal::touch) {
        if (amount != 0.0F) controls_.touched |= mask;
    } else if (signal == Signal::position) {
        (control == Control::pad ? controls_.pad : controls_.pad2) =
            glm::vec2(in_range(value->x, -1), in_range(value->y, -1));
    } else if (signal == Signal::force && control == Control::grip) {
        controls_.grip_force = amount;
    } else if (signal == Signal::force) {
        const bool pressed = profile_table::is_pressed_by(amount, (pressed_by_force_ & mask) != 0);
        pressed_by_force_ = pressed ? pressed_by_force_ | mask : pressed_by_force_ & ~mask;
        controls_.pressed |= pressed_by_force_ & mask;
    } else if (contains(analog_controls, control)) {
        float& travel = control == Control::trigger ? controls_.trigger : controls_.grip;
        travel = std::max(travel, (layout_.switches & mask) != 0 ? std::round(amount) : amount);
    } else if (amount != 0.0F) {
        controls_.pressed |= mask;
    }
}

RawControls ControlReader::end(bool is_present) {
    // An action that was never active is a sensor that the real device lacks, and must not take its control with it.
    controls_.inactive = interrupted_ | (silent_ & ~answering_);
    if (!is_present) ever_active_ = 0;
    return controls_;
}

}  // namespace vergence::detail
