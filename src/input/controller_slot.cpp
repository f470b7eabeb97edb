#include "input/controller_slot.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace vergence::detail {
namespace {

using Kind = InputEvent::Kind;
using enum Control;

enum StageIndex : std::size_t { touch, hairline, press, click };

/// Makes a difference between decimals count as it reads: 0.3 - 0.2 is exactly 0.1, which in binary it is not.
constexpr float rounding = 2e-7F;

/// A direction of the d-pad is kept until the pad is 6 degrees past the diagonal. This is the tangent of 51 degrees.
constexpr float dpad_overlap = 1.235F;

constexpr std::uint64_t bit_of(Alias alias) { return std::uint64_t{1} << static_cast<unsigned>(alias); }

constexpr ControlMask mask_if(bool condition, ControlMask mask) { return condition ? mask : 0; }

/// Which of its pair a trigger or grip, or a pad or pad2, is.
constexpr std::size_t slot_of(Control control) { return static_cast<std::size_t>(control) % 2; }

float within_one(float value) {
    return std::abs(value) <= 1.0F ? value : (std::isnan(value) ? 0.0F : std::copysign(1.0F, value));
}

bool is_worth_telling(float value, float told, float step) {
    return std::abs(value - told) >= step || (value != told && (value == 0.0F || std::abs(value) == 1.0F));
}

float square(float value) { return value * value; }

ControlMask active_of(ControlMask controls, const RawControls& raw) {
    return controls & ~(raw.inactive | mask_if(contains(raw.inactive, pad), dpad_controls));
}

/// Those whose events would mean something else. Rebinding an alias takes the whole hand; a new one, only its control.
ControlMask controls_changed(const Mapping& before, const Mapping& after) {
    const Tuning& was = before.tuning;
    const Tuning& is = after.tuning;
    const auto dpad_of = [](const Tuning& of) {
        return std::array{of.dpad_trackpad, of.dpad_stick_on, of.dpad_stick_off};
    };
    ControlMask changed = mask_if(was.trigger != is.trigger, mask_of(trigger)) |
                          mask_if(was.grip != is.grip || was.grip_force_on != is.grip_force_on, mask_of(grip)) |
                          mask_if(dpad_of(was) != dpad_of(is), dpad_controls);
    for (std::size_t alias = 0; alias < max_aliases; ++alias) {
        if (before.sources[alias] == after.sources[alias]) continue;
        changed |= before.sources[alias] ? ~ControlMask{0} : mask_of(after.sources[alias]->control);
    }
    return changed;
}

}  // namespace

void ControllerSlot::update(const Device* device, bool focused, const Bindings& bindings, EventList& events) {
    state_.forget_edges();
    const bool same_device = device != nullptr ? device->profile == state_.profile && device->id == state_.device
                                               : state_.profile == nullptr;
    if (!same_device || enable_ != state_.enabled || show_model_ != state_.model_shown ||
        bindings.revision() != bindings_revision_) {
        change_over(device, focused, bindings, events);
    } else if (device != nullptr) {
        step(device->controls, mask_if(focused && enable_, layout_.controls), events);
    }
    controller_ = Controller(state_);
}

/// The rare frame in which more than the controls change.
void ControllerSlot::change_over(const Device* device, bool focused, const Bindings& bindings, EventList& events) {
    const Profile* profile = device != nullptr ? device->profile : nullptr;
    const Mapping mapping = bindings.resolve(profile, state_.role);
    const bool arrives = device != nullptr && state_.profile == nullptr;
    const bool leaves = device == nullptr && state_.profile != nullptr;
    const bool swaps = device != nullptr && !arrives && (profile != state_.profile || device->id != state_.device);
    const ControlMask remapped = mask_if(state_.profile != nullptr && !swaps, controls_changed(mapping_, mapping));

    if (swaps) step({}, 0, events);
    if (arrives || swaps) {
        state_.profile = profile;
        state_.device = device->id;
        layout_ = profile->layouts[hand_of(state_.role).value_or(Hand::left)];
        announce(arrives ? Kind::connected : Kind::changed, events);
    }
    if (enable_ && !state_.enabled) announce(Kind::enabled, events);
    if (show_model_ != state_.model_shown) announce(show_model_ ? Kind::model_shown : Kind::model_hidden, events);

    // What is on ends under the mapping that it began under, and this frame is its first sight under the new one.
    const ControlMask live = mask_if(device != nullptr && focused && enable_, layout_.controls);
    const RawControls raw = device != nullptr ? device->controls : RawControls{};
    if (leaves || remapped != 0) {
        step(raw, live & ~remapped, events);
        use(mapping);
        block_held(raw, active_of(live, raw));
    } else {
        use(mapping);
        step(raw, live, events);
    }

    if (!enable_ && state_.enabled) announce(Kind::disabled, events);
    if (leaves) announce(Kind::disconnected, events);
    state_.profile = profile;
    state_.enabled = enable_;
    state_.model_shown = show_model_;
    bindings_revision_ = bindings.revision();
}

void ControllerSlot::announce(Kind kind, EventList& events) const {
    events.push_back({kind, state_.role, state_.device});
}

void ControllerSlot::use(const Mapping& mapping) {
    mapping_ = mapping;
    axis_step_ = 0.5F * std::pow(10.0F, static_cast<float>(-mapping.tuning.fidelity)) - rounding;
    followers_ = {};
    fire_at_end_ = state_.aliases_bound = 0;
    for (std::size_t alias = 0; alias < max_aliases; ++alias) {
        const auto& source = mapping.sources[alias];
        if (!source) continue;
        followers_[static_cast<std::size_t>(source->control)][static_cast<std::size_t>(source->stage)] |= AliasMask{1}
                                                                                                          << alias;
        fire_at_end_ |= mask_if(source->at_end, AliasMask{1} << alias);
        state_.aliases_bound |= mask_if(contains(layout_.controls, source->control), AliasMask{1} << alias);
    }

    // A bare hand has no button for the menu.
    pinch_opens_menu_ = state_.profile != nullptr && state_.profile->kind == ProfileKind::bare_hand &&
                        mapping.sources[static_cast<std::size_t>(Alias::menu)] &&
                        (state_.aliases_bound & bit_of(Alias::menu)) == 0;
    followers_[static_cast<std::size_t>(trigger)][press] |= mask_if(pinch_opens_menu_, bit_of(Alias::menu));
}

inline ControlMask ControllerSlot::dpad_direction(glm::vec2 position, bool pressed, ControlMask before) const {
    const Tuning& tuning = mapping_.tuning;
    const float reach = square(position.x) + square(position.y);
    const bool held = !contains(layout_.sticks, pad) ? pressed && reach > square(tuning.dpad_trackpad)
                      : before != 0                  ? reach >= square(tuning.dpad_stick_off)
                                                     : reach > square(tuning.dpad_stick_on);
    if (!held) return 0;
    const ControlMask upright = mask_of(position.y > 0 ? dpad_up : dpad_down);
    const ControlMask sideways = mask_of(position.x > 0 ? dpad_right : dpad_left);
    const float rise = std::abs(position.y) * (before == upright ? dpad_overlap : 1.0F);
    return rise >= std::abs(position.x) * (before == sideways ? dpad_overlap : 1.0F) ? upright : sideways;
}

/// A push belongs to whoever had the pad when it began.
inline void ControllerSlot::read_push(bool is_pressed) {
    const glm::vec2 position = state_.pads[0];
    const bool is_centred = square(position.x) + square(position.y) <= square(mapping_.tuning.dead_zone);
    state_.push = is_centred ? glm::vec2(0.0F) : position;
    if (std::exchange(pad_was_at_rest_, is_centred && !is_pressed)) state_.pad_on_interface = claim_.pad;
}

/// Whether the fingers only lie on a grip that senses force, whatever its travel.
inline bool ControllerSlot::is_resting(const RawControls& raw) const {
    return raw.grip_force && !(*raw.grip_force >= mapping_.tuning.grip_force_on);
}

/// A control that is already pressed when it becomes live does not count until it has been let go.
void ControllerSlot::block_held(const RawControls& raw, ControlMask live) {
    const ControlMask fresh = live & ~std::exchange(live_, live);

    const auto held = [&](float Thresholds::* limit, bool was_held) {
        return (raw.pressed & (pad_controls | button_controls)) |
               mask_if(raw.trigger >= mapping_.tuning.trigger.*limit, mask_of(trigger)) |
               mask_if(raw.grip >= mapping_.tuning.grip.*limit && (was_held || !is_resting(raw)), mask_of(grip)) |
               mask_if(dpad_direction(raw.pad, contains(raw.pressed, pad), mask_if(was_held, dpad_controls)) != 0,
                       dpad_controls);
    };
    blocked_ = (blocked_ & live & held(&Thresholds::press_off, true)) | (fresh & held(&Thresholds::press_on, false));
}

/// Adds its stages to `next`, and gives its bit if its axis has moved.
[[gnu::always_inline]] inline ControlMask ControllerSlot::read_analog(Control control, float value, bool sensor,
                                                                      const Thresholds& limits, Stages& next) {
    const ControlMask bit = mask_of(control);
    const std::size_t slot = slot_of(control);
    const auto is_on = [&](StageIndex stage) { return (state_.on[stage] & bit) != 0; };

    value = value >= limits.rest ? std::min(value, 1.0F) : 0.0F;
    if (sensor || value >= (is_on(touch) ? limits.touch_off : limits.touch_on)) {
        next[touch] |= bit;
    } else if (limits.zero_when_untouched) {
        value = 0.0F;
    }
    if (value >= (is_on(press) ? limits.press_off : limits.press_on)) next[press] |= bit;
    if (value >= (is_on(click) ? limits.click_off : limits.click_on)) next[click] |= bit;

    float& extreme = extreme_[slot];
    const float travel = limits.hairline + rounding;
    const bool squeezed =
        is_on(hairline) ? extreme - value <= travel && value > 0.0F : value - extreme > travel || value == 1.0F;
    if (squeezed) next[hairline] |= bit;
    extreme = squeezed ? std::max(extreme, value) : std::min(extreme, value);

    state_.travel[slot] = value;
    if (!is_worth_telling(value, told_travel_[slot], axis_step_)) return 0;
    told_travel_[slot] = value;
    return bit;
}

/// Gives its bit if it has moved.
[[gnu::always_inline]] inline ControlMask ControllerSlot::read_pad(Control control, glm::vec2 position) {
    position = {within_one(position.x), within_one(position.y)};
    if (contains(layout_.sticks, control) &&
        square(position.x) + square(position.y) <= square(mapping_.tuning.dead_zone)) {
        position = glm::vec2(0.0F);
    }
    state_.pads[slot_of(control)] = position;
    glm::vec2& told = told_pads_[slot_of(control)];
    if (!is_worth_telling(position.x, told.x, axis_step_) && !is_worth_telling(position.y, told.y, axis_step_))
        return 0;
    told = position;
    return mask_of(control);
}

void ControllerSlot::step(const RawControls& raw, ControlMask live, EventList& events) {
    live = active_of(live, raw);
    if (live != live_ || blocked_ != 0) block_held(raw, live);
    const ControlMask usable = live & ~blocked_;
    const ControlMask sensed = raw.touched & layout_.touch_sensors & usable;
    const auto if_usable = [usable](Control control, auto value) {
        return contains(usable, control) ? value : decltype(value)(0);
    };

    Stages next{};
    next[touch] = sensed;
    next[press] = raw.pressed & (pad_controls | button_controls) & usable;
    const ControlMask moved =
        read_analog(trigger, if_usable(trigger, raw.trigger), contains(sensed, trigger), mapping_.tuning.trigger,
                    next) |
        read_analog(grip, if_usable(grip, raw.grip), contains(sensed, grip), mapping_.tuning.grip, next) |
        read_pad(pad, if_usable(pad, raw.pad)) | read_pad(pad2, if_usable(pad2, raw.pad2));
    state_.grip_force = raw.grip_force;
    if (raw.grip_force) {
        state_.grip_force = if_usable(grip, std::max(within_one(*raw.grip_force), 0.0F));
        const ControlMask unsqueezed = mask_if(is_resting(raw), mask_of(grip)) & ~(state_.on[press] | state_.on[click]);
        next[press] &= ~unsqueezed;
        next[click] &= ~unsqueezed;
    }
    next[press] |=
        usable & dpad_direction(state_.pads[0], contains(next[press], pad), state_.on[press] & dpad_controls);
    read_push(contains(next[press], pad));

    const Stages before = std::exchange(state_.on, next);
    ControlMask switched = 0;
    for (std::size_t stage = 0; stage < stage_count; ++stage) switched |= next[stage] ^ before[stage];
    const ControlMask changed = switched | moved;
    state_.axes_changed |= moved;
    state_.cancelled |= changed & ~live;

    const auto tell = [&](Control control, float value) {
        if (!contains(changed, control)) return;
        const InputEvent event{Kind::axis,
                               state_.role,
                               state_.device,
                               control,
                               {},
                               !contains(live, control),
                               value,
                               state_.pads[control == pad2 ? 1 : 0]};
        if (contains(switched, control)) tell_stages(event, before, events);
        if (contains(moved, control)) events.push_back(event);
    };
    const auto depth = [&](Control control) { return contains(next[press], control) ? 1.0F : 0.0F; };
    tell(trigger, state_.travel[0]);
    tell(grip, state_.travel[1]);
    tell(pad, depth(pad));
    tell(pad2, depth(pad2));

    // The d-pad's old direction ends before its new one begins.
    for (ControlMask waiting = switched & (dpad_controls | button_controls); waiting != 0;) {
        const ControlMask old_direction = waiting & before[press] & dpad_controls;
        const auto control = static_cast<Control>(std::countr_zero(old_direction != 0 ? old_direction : waiting));
        waiting &= ~mask_of(control);
        tell(control, depth(control));
    }
}

/// Stages begin from the lightest, and end from the deepest.
void ControllerSlot::tell_stages(InputEvent event, const Stages& before, EventList& events) {
    const ControlMask bit = mask_of(event.control);
    const auto tell = [&](std::size_t stage, std::size_t kind, Stages& edges) {
        edges[stage] |= bit;
        event.kind = static_cast<Kind>(kind);
        events.push_back(event);
        const AliasMask aliases = followers_[static_cast<std::size_t>(event.control)][stage];
        if (aliases != 0) tell_aliases(aliases, event, events);
    };
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        if ((state_.on[stage] & ~before[stage] & bit) != 0) tell(stage, stage, state_.began);
    }
    for (std::size_t stage = stage_count; stage-- > 0;) {
        if ((before[stage] & ~state_.on[stage] & bit) != 0) tell(stage, 2 * stage_count - 1 - stage, state_.ended);
    }
}

/// Of the aliases that a control is about to begin, those that stay off.
ControllerSlot::AliasMask ControllerSlot::to_mute(AliasMask beginning, Control control) const {
    constexpr AliasMask menu = bit_of(Alias::menu);
    constexpr AliasMask ui_click = bit_of(Alias::ui_click);
    const bool is_pinch = pinch_opens_menu_ && (beginning & menu) != 0;
    if (is_pinch && palm_to_face_) return beginning & ~menu;

    const bool is_claimed = (claim_.click && (beginning & ui_click) != 0) ||
                            (state_.pad_on_interface && contains(mask_of(pad) | dpad_controls, control));
    return beginning & (mask_if(is_claimed, ~(ui_click | menu)) | mask_if(is_pinch, menu) |
                        mask_if(claim_.grab, bit_of(Alias::grab)));
}

void ControllerSlot::tell_aliases(AliasMask aliases, InputEvent event, EventList& events) {
    const bool begins = event.kind <= Kind::click;
    if (begins) state_.aliases_muted |= to_mute(aliases, event.control);
    const AliasMask muted = aliases & state_.aliases_muted;
    aliases &= ~muted;
    if (!begins) state_.aliases_muted &= ~muted;

    const AliasMask lasting = aliases & ~fire_at_end_;
    const AliasMask going_on = begins ? lasting : mask_if(!event.cancelled, aliases & fire_at_end_);
    const AliasMask going_off = mask_if(!begins, lasting);
    state_.aliases_on ^= lasting;
    state_.aliases_began |= going_on;
    state_.aliases_ended |= going_off;
    state_.aliases_cancelled |= mask_if(event.cancelled, going_off);

    for (AliasMask waiting = going_on | going_off; waiting != 0; waiting &= waiting - 1) {
        const int alias = std::countr_zero(waiting);
        event.alias = static_cast<Alias>(alias);
        event.kind = (going_on >> alias & 1U) != 0 ? Kind::on : Kind::off;
        events.push_back(event);
    }
}

}  // namespace vergence::detail
