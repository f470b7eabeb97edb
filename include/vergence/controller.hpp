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
class ControllerSlot;
}

/// One hand's or tracker's controls in one frame. "Just" means since the frame before, and is the same for every
/// reader. A control that the device lacks is at rest.
class Controller {
public:
    Role role() const { return role_; }
    bool connected() const { return profile_ != nullptr; }
    DeviceId device() const { return device_; }
    const Profile* profile() const { return profile_; }  ///< Null unless it is connected.
    bool enabled() const { return enabled_; }
    bool model_shown() const { return model_shown_; }  ///< Whether the program wants it drawn.

    bool held(Control control, Stage stage = Stage::press) const { return contains(mask(stage), control); }
    bool just_pressed(Control control, Stage stage = Stage::press) const {
        return contains(began_[index(stage)], control);
    }

    /// True for a cancelled end too, so that nothing sticks. Ask `cancelled` before acting on a release.
    bool just_released(Control control, Stage stage = Stage::press) const {
        return contains(ended_[index(stage)], control);
    }
    bool cancelled(Control control) const { return contains(cancelled_, control); }

    bool touched(Control control) const { return held(control, Stage::touch); }
    bool any_button() const { return mask(Stage::press) != 0; }
    ControlMask mask(Stage stage) const { return on_[index(stage)]; }

    float trigger() const { return travel_[0]; }
    float grip() const { return travel_[1]; }
    glm::vec2 pad() const { return pads_[0]; }
    glm::vec2 pad2() const { return pads_[1]; }
    std::optional<float> pad_angle() const { return vergence::pad_angle(pad()); }

    /// Whether it had an axis event in this frame.
    bool axis_changed(Control control) const { return contains(axes_changed_, control); }

    bool held(Alias alias) const { return has(aliases_on_, alias); }
    bool just_pressed(Alias alias) const { return has(aliases_began_, alias); }
    bool just_released(Alias alias) const { return has(aliases_ended_, alias); }
    bool cancelled(Alias alias) const { return has(aliases_cancelled_, alias); }

    /// The same states, with nothing having just happened.
    Controller settled() const {
        Controller later = *this;
        later.forget_edges();
        return later;
    }

private:
    friend class detail::ControllerSlot;
    static constexpr std::size_t index(Stage stage) { return static_cast<std::size_t>(stage); }
    static constexpr bool has(std::uint64_t set, Alias alias) {
        return (set >> static_cast<unsigned>(alias) & 1U) != 0;
    }

    void forget_edges() {
        began_ = ended_ = {};
        cancelled_ = axes_changed_ = aliases_began_ = aliases_ended_ = aliases_cancelled_ = 0;
    }

    const Profile* profile_ = nullptr;
    Role role_ = Role::none;
    DeviceId device_ = 0;
    bool enabled_ = true;
    bool model_shown_ = true;
    std::array<float, 2> travel_{};
    std::array<glm::vec2, 2> pads_{glm::vec2(0.0F), glm::vec2(0.0F)};
    std::array<ControlMask, stage_count> on_{};
    std::array<ControlMask, stage_count> began_{};
    std::array<ControlMask, stage_count> ended_{};
    ControlMask cancelled_ = 0;
    ControlMask axes_changed_ = 0;
    std::uint64_t aliases_on_ = 0;
    std::uint64_t aliases_began_ = 0;
    std::uint64_t aliases_ended_ = 0;
    std::uint64_t aliases_cancelled_ = 0;
};

}  // namespace vergence
