#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <glm/vec2.hpp>

namespace vergence {

/// The one layout that every controller is mapped onto, in the order in which a frame's events come.
enum class Control : std::uint8_t {
    trigger,  ///< 0 to 1.
    grip,     ///< 0 to 1.
    pad,      ///< The main stick or trackpad: -1 to 1 each way, +y up.
    pad2,     ///< A trackpad beside a stick.
    dpad_up,  ///< These four come from `pad`, one at a time.
    dpad_right,
    dpad_down,
    dpad_left,
    button_one,
    button_two,
    start_menu,
};

inline constexpr std::size_t control_count = static_cast<std::size_t>(Control::start_menu) + 1;

/// A set of controls, one bit each.
using ControlMask = std::uint64_t;

template <class... Controls>
constexpr ControlMask mask_of(Controls... controls) {
    return (ControlMask{0} | ... | (ControlMask{1} << static_cast<unsigned>(static_cast<Control>(controls))));
}

constexpr bool contains(ControlMask mask, Control control) { return (mask & mask_of(control)) != 0; }

inline constexpr ControlMask analog_controls = mask_of(Control::trigger, Control::grip);
inline constexpr ControlMask pad_controls = mask_of(Control::pad, Control::pad2);
inline constexpr ControlMask dpad_controls =
    mask_of(Control::dpad_up, Control::dpad_right, Control::dpad_down, Control::dpad_left);
inline constexpr ControlMask button_controls = mask_of(Control::button_one, Control::button_two, Control::start_menu);

/// How far a control has gone. Only `trigger` and `grip` have `hairline` and `click`.
enum class Stage : std::uint8_t {
    touch,
    hairline,  ///< The first small squeeze, from wherever it last rested.
    press,
    click,  ///< The end of its travel.
};

inline constexpr std::size_t stage_count = 4;

/// What the hardware reports, before any rest zone or threshold.
struct RawControls {
    float trigger = 0.0F;
    float grip = 0.0F;
    glm::vec2 pad{0.0F};
    glm::vec2 pad2{0.0F};
    ControlMask pressed = 0;   ///< Buttons and pads.
    ControlMask touched = 0;   ///< From touch sensors alone.
    ControlMask inactive = 0;  ///< The runtime is keeping these from the program for now.
    /// 0 to 1: how hard the grip is squeezed. Absent without such a sensor.
    std::optional<float> grip_force{};

    bool operator==(const RawControls&) const = default;
};

/// Degrees: 0 up, 90 right, 180 down, 270 left. Absent at the centre.
std::optional<float> pad_angle(glm::vec2 position);

/// The enumerators' own names.
std::string_view name(Control control);
std::string_view name(Stage stage);

}  // namespace vergence
