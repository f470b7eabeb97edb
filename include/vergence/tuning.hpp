#pragma once

namespace vergence {

/// Where the stages of a trigger or a grip begin and end, 0 to 1. A stage begins at its `on` value and ends below
/// its `off` value; the gap between them keeps a resting finger from chattering.
struct Thresholds {
    float rest = 0.03F;  ///< Less reads as 0. A real trigger rests at about 0.02.
    float touch_on = 0.10F;
    float touch_off = 0.05F;
    float hairline = 0.10F;  ///< The travel, either way, that turns it on or off.
    float press_on = 0.55F;
    float press_off = 0.45F;
    float click_on = 0.95F;  ///< Many triggers never reach 1.
    float click_off = 0.90F;
    bool zero_when_untouched = false;  ///< Travel reads as 0 until the touch stage begins.

    bool operator==(const Thresholds&) const = default;
};

struct Tuning {
    Thresholds trigger{};
    Thresholds grip{};
    float dead_zone = 0.1F;      ///< A stick within this radius reads as centred. Outside it, values are not rescaled.
    float dpad_trackpad = 0.3F;  ///< The radius beyond which a press of a trackpad is one of the d-pad.
    float dpad_stick_on = 0.7F;
    float dpad_stick_off = 0.5F;
    int fidelity = 1;  ///< 0 to 6 decimal places. At 1 an axis event needs a change of 0.05, at 2 of 0.005.
    /// A grip that senses force is pressed only once it is squeezed this hard, since the Index's reads full travel
    /// under resting fingers, at a force of about 0.1. Its travel alone lets it go.
    float grip_force_on = 0.3F;
};

}  // namespace vergence
