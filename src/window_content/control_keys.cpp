#include "window_content/control_keys.hpp"

#include <array>

#include <glm/geometric.hpp>

namespace vergence::detail {
namespace {

using Keys = DesktopInput::Keys;

// How far a control goes: each is between two stages of the default thresholds.
constexpr float resting_travel = 0.1F;
constexpr float light_travel = 0.3F;
constexpr float firm_travel = 0.65F;

struct PressKey {
    Control control;
    int code;
};

constexpr std::array press_keys{PressKey{Control::trigger, key::left_button},
                                PressKey{Control::grip, key::middle_button},
                                PressKey{Control::grip, 'G'},
                                PressKey{Control::pad, ' '},
                                PressKey{Control::pad2, 'U'},
                                PressKey{Control::button_one, '1'},
                                PressKey{Control::button_two, '2'},
                                PressKey{Control::start_menu, '3'}};

glm::vec2 direction(const Keys& keys, int up, int left, int down, int right) {
    const glm::vec2 way(key_axis(keys, left, right), key_axis(keys, down, up));
    return way == glm::vec2(0.0F) ? way : glm::normalize(way);
}

float travel(const Keys& keys) {
    if (keys['Z']) return light_travel;
    return keys['X'] ? firm_travel : 1.0F;
}

}  // namespace

RawControls keyed_controls(const Keys& keys, const Layout& layout) {
    ControlMask worked = 0;
    for (const auto [control, code] : press_keys) worked |= keys[code] ? mask_of(control) : 0;
    const bool touch_only = keys['T'];

    const auto pull = [&](Control control) {
        if (!contains(worked, control)) return 0.0F;
        if (!touch_only) return travel(keys);
        // With no sensor, only the finger's weight tells of a touch.
        return contains(layout.touch_sensors, control) ? 0.0F : resting_travel;
    };
    RawControls controls{.trigger = pull(Control::trigger),
                         .grip = pull(Control::grip),
                         .pad = travel(keys) * direction(keys, key::up, key::left, key::down, key::right),
                         .pad2 = travel(keys) * direction(keys, 'I', 'J', 'K', 'L'),
                         .pressed = touch_only ? 0 : worked & ~analog_controls,
                         .touched = worked};
    if (controls.pad != glm::vec2(0.0F)) controls.touched |= mask_of(Control::pad);
    if (controls.pad2 != glm::vec2(0.0F)) controls.touched |= mask_of(Control::pad2);
    return controls;
}

RawControls with_changes(RawControls controls, const RawControls& before, const RawControls& after) {
    if (after.trigger != before.trigger) controls.trigger = after.trigger;
    if (after.grip != before.grip) controls.grip = after.grip;
    if (after.pad != before.pad) controls.pad = after.pad;
    if (after.pad2 != before.pad2) controls.pad2 = after.pad2;
    for (const auto mask : {&RawControls::pressed, &RawControls::touched}) {
        const ControlMask changed = before.*mask ^ after.*mask;
        controls.*mask = (controls.*mask & ~changed) | (after.*mask & changed);
    }
    return controls;
}

std::vector<KeyHint> control_hints(const Layout& layout) {
    const auto hint = [&](const char* keys, Control control, const char* how = "") {
        return KeyHint{keys, how + std::string(name(control)), !contains(layout.controls, control)};
    };
    return {hint("Left button", Control::trigger), hint("G", Control::grip),       hint("Arrows", Control::pad),
            hint("Space", Control::pad, "press "), hint("I J K L", Control::pad2), hint("U", Control::pad2, "press "),
            hint("1", Control::button_one),        hint("2", Control::button_two), hint("3", Control::start_menu)};
}

std::vector<KeyHint> modifier_hints() {
    return {{"T", "only touch"}, {"Z", "light pull, short of a press"}, {"X", "firm pull, short of a click"}};
}

}  // namespace vergence::detail
