#pragma once

#include <array>

#include <vergence/input.hpp>

#include "input/bindings.hpp"
#include "input/event_list.hpp"

namespace vergence::detail {

/// One hand, or one tracker's role, whatever device fills it.
///
/// Every event is the difference between two states, which is why each begin has exactly one end. Cancelling is a
/// step to the state of rest.
class ControllerSlot {
public:
    explicit ControllerSlot(Role role = Role::none) {
        state_.role = role;
        controller_ = Controller(state_);
    }

    const Controller& state() const { return controller_; }

    void set_enabled(bool enabled) { enable_ = enabled; }
    void set_model_shown(bool shown) { show_model_ = shown; }

    void set_claim(InterfaceClaim claim) { claim_ = claim; }
    void set_palm_to_face(bool is_so) { palm_to_face_ = is_so; }

    /// `device` is connected and has a profile, or is null.
    void update(const Device* device, bool focused, const Bindings& bindings, EventList& events);

private:
    using Stages = std::array<ControlMask, stage_count>;
    using AliasMask = std::uint64_t;

    void change_over(const Device* device, bool focused, const Bindings& bindings, EventList& events);
    void announce(InputEvent::Kind kind, EventList& events) const;
    void use(const Mapping& mapping);

    /// Controls outside `live` go to rest, and their events are marked as cancelled.
    void step(const RawControls& raw, ControlMask live, EventList& events);
    void block_held(const RawControls& raw, ControlMask live);
    ControlMask read_analog(Control control, float value, bool sensor, const Thresholds& limits, Stages& next);
    bool is_resting(const RawControls& raw) const;
    ControlMask read_pad(Control control, glm::vec2 position);
    ControlMask dpad_direction(glm::vec2 position, bool pressed, ControlMask before) const;
    void read_push(bool is_pressed);
    void tell_stages(InputEvent event, const Stages& before, EventList& events);
    AliasMask to_mute(AliasMask beginning, Control control) const;
    void tell_aliases(AliasMask aliases, InputEvent event, EventList& events);

    ControllerState state_;
    Controller controller_;  ///< As of the last update.
    bool enable_ = true;
    bool show_model_ = true;
    InterfaceClaim claim_;
    bool palm_to_face_ = false;
    bool pad_was_at_rest_ = true;
    Layout layout_;

    std::uint64_t bindings_revision_ = 0;
    Mapping mapping_;
    float axis_step_ = 0.0F;
    std::array<std::array<AliasMask, stage_count>, control_count> followers_{};
    AliasMask fire_at_end_ = 0;
    bool pinch_opens_menu_ = false;

    ControlMask live_ = 0;
    ControlMask blocked_ = 0;             ///< Pressed when first seen, and not let go since.
    std::array<float, 2> extreme_{};      ///< The highest travel while the hairline is on, the lowest while it is off.
    std::array<float, 2> told_travel_{};  ///< As of the last axis event.
    std::array<glm::vec2, 2> told_pads_{glm::vec2(0.0F), glm::vec2(0.0F)};
};

}  // namespace vergence::detail
