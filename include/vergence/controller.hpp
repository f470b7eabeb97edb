#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <glm/vec2.hpp>

#include <vergence/alias.hpp>
#include <vergence/controls.hpp>
#include <vergence/device.hpp>
#include <vergence/profile.hpp>

namespace vergence {

namespace detail {

/// All that a `Controller` knows. Arrays are by `Stage`; or trigger, then grip; or `pad`, then `pad2`.
struct ControllerState {
    const Profile* profile = nullptr;
    Role role = Role::none;
    DeviceId device = 0;
    bool enabled = true;
    bool model_shown = true;
    std::array<float, 2> travel{};
    std::optional<float> grip_force;
    std::array<glm::vec2, 2> pads{glm::vec2(0.0F), glm::vec2(0.0F)};
    glm::vec2 push{0.0F};
    bool pad_on_interface = false;
    std::array<ControlMask, stage_count> on{};
    std::array<ControlMask, stage_count> began{};
    std::array<ControlMask, stage_count> ended{};
    ControlMask cancelled = 0;
    ControlMask axes_changed = 0;
    std::uint64_t aliases_on = 0;
    std::uint64_t aliases_began = 0;
    std::uint64_t aliases_ended = 0;
    std::uint64_t aliases_cancelled = 0;
    std::uint64_t aliases_bound = 0;
    std::uint64_t aliases_muted = 0;

    /// Keeps the states, with nothing having just happened.
    void forget_edges() {
        began = ended = {};
        cancelled = axes_changed = aliases_began = aliases_ended = aliases_cancelled = 0;
    }

    void add_edges(const ControllerState& other) {
        for (std::size_t stage = 0; stage < stage_count; ++stage) {
            began[stage] |= other.began[stage];
            ended[stage] |= other.ended[stage];
        }
        cancelled |= other.cancelled;
        axes_changed |= other.axes_changed;
        aliases_began |= other.aliases_began;
        aliases_ended |= other.aliases_ended;
        aliases_cancelled |= other.aliases_cancelled;
    }
};

}  // namespace detail

/// One hand's or tracker's controls in one frame. "Just" means since the frame before, and is the same for every
/// reader. A control that the device lacks is at rest.
class Controller {
public:
    Controller() = default;
    explicit Controller(const detail::ControllerState& state) : state_(state) {}

    Role role() const { return state_.role; }
    bool connected() const { return state_.profile != nullptr; }
    DeviceId device() const { return state_.device; }
    const Profile* profile() const { return state_.profile; }  ///< Null unless it is connected.
    bool enabled() const { return state_.enabled; }
    bool model_shown() const { return state_.model_shown; }  ///< Whether the program wants it drawn.

    bool held(Control control, Stage stage = Stage::press) const { return contains(mask(stage), control); }
    bool just_pressed(Control control, Stage stage = Stage::press) const {
        return contains(state_.began[index(stage)], control);
    }

    /// True for a cancelled end too, so that nothing sticks. Ask `cancelled` before acting on a release.
    bool just_released(Control control, Stage stage = Stage::press) const {
        return contains(state_.ended[index(stage)], control);
    }
    bool cancelled(Control control) const { return contains(state_.cancelled, control); }

    bool touched(Control control) const { return held(control, Stage::touch); }
    bool any_button() const { return mask(Stage::press) != 0; }
    ControlMask mask(Stage stage) const { return state_.on[index(stage)]; }

    float trigger() const { return state_.travel[0]; }
    float grip() const { return state_.travel[1]; }
    /// 0 to 1: how hard the grip is squeezed, where it senses that, as the Index's does.
    std::optional<float> grip_force() const { return state_.grip_force; }
    glm::vec2 pad() const { return state_.pads[0]; }
    glm::vec2 pad2() const { return state_.pads[1]; }
    std::optional<float> pad_angle() const { return vergence::pad_angle(pad()); }

    /// `pad`, with the dead zone applied to a trackpad too: for moving and scrolling.
    glm::vec2 push() const { return state_.push; }

    /// Whether `pad` left its rest while an interface had it. The scene should then ignore it until it is back.
    bool pad_on_interface() const { return state_.pad_on_interface; }

    /// Whether it had an axis event in this frame.
    bool axis_changed(Control control) const { return contains(state_.axes_changed, control); }

    bool held(Alias alias) const { return has(state_.aliases_on, alias); }
    bool just_pressed(Alias alias) const { return has(state_.aliases_began, alias); }
    bool just_released(Alias alias) const { return has(state_.aliases_ended, alias); }
    bool cancelled(Alias alias) const { return has(state_.aliases_cancelled, alias); }

    /// Whether the alias follows a control that this device has.
    bool is_bound(Alias alias) const { return has(state_.aliases_bound, alias); }

    /// Whether it would be held, but its press went to an interface.
    bool held_on_interface(Alias alias) const { return has(state_.aliases_muted, alias); }

    /// The same states, with nothing having just happened.
    Controller settled() const {
        Controller later = *this;
        later.state_.forget_edges();
        return later;
    }

    /// The same, with what had just happened in a frame that was missed as well.
    Controller after(const Controller& missed) const {
        Controller both = *this;
        both.state_.add_edges(missed.state_);
        return both;
    }

private:
    static constexpr std::size_t index(Stage stage) { return static_cast<std::size_t>(stage); }
    static constexpr bool has(std::uint64_t set, Alias alias) {
        return (set >> static_cast<unsigned>(alias) & 1U) != 0;
    }

    detail::ControllerState state_;
};

}  // namespace vergence
