#include <algorithm>
#include <mutex>

#include <vergence/input.hpp>

#include "base/signal.hpp"
#include "base/try.hpp"
#include "input/bare_hands.hpp"
#include "input/controller_slot.hpp"
#include "input/haptics.hpp"

namespace vergence {

using namespace detail;

struct Input::State {
    struct Entry {
        ControllerSlot slot;
        const Device* device = nullptr;  ///< During an update.
        bool in_use = false;
    };

    Motors motors;
    Bindings bindings;
    std::array<Entry, role_count> entries;
    std::vector<Role> roles;
    EventList events;
    Signal<const InputEvent&> handlers;
    bool dispatching = false;

    /// What any thread may use.
    struct Motor {
        HapticPlayer player;
        std::optional<DeviceId> device;
        bool may_play = false;
    };
    std::recursive_mutex motor_mutex;  ///< The program's own `Motors` may vibrate in turn.
    std::array<Motor, role_count> motor_of;
    Time now;

    Entry& operator[](Role role) { return entries[static_cast<std::size_t>(role)]; }

    Entry& use(Role role) {
        Entry& entry = (*this)[role];
        if (entry.in_use) return entry;
        roles.insert(std::ranges::upper_bound(roles, role), role);
        events.add_controller();
        entry.in_use = true;
        return entry;
    }

    void advance_motors(bool focused, Time time) {
        const std::scoped_lock lock(motor_mutex);
        now = time;
        for (const Role role : roles) {
            const Controller& controller = (*this)[role].slot.state();
            auto& [player, device, may_play] = motor_of[static_cast<std::size_t>(role)];
            device = controller.connected() ? std::optional(controller.device()) : std::nullopt;
            may_play = focused && device && controller.enabled();
            if (!player.is_playing()) continue;
            may_play&& device == player.device() ? player.advance(now, motors) : player.stop(motors);
        }
    }
};

Input::Input(Motors motors) : state_(std::make_shared<State>()) {
    state_->motors = [motors = std::move(motors)](DeviceId device, const Vibration& vibration) {
        if (motors)
            CallScope().attempt([&] { motors(device, vibration); });  // Under a lock, so what it throws is logged.
    };
    for (std::size_t role = 0; role < role_count; ++role)
        state_->entries[role].slot = ControllerSlot(static_cast<Role>(role));
    for (const Hand hand : both_hands) state_->use(role_of(hand));
}

Input::State& Input::state() const {
    if (!state_) state_ = Input().state_;
    return *state_;
}

Input::Input(Input&&) noexcept = default;
Input& Input::operator=(Input&&) noexcept = default;
Input::~Input() = default;

void Input::update(std::span<const Device> devices, bool focused, Time now) {
    State& state = this->state();
    const auto alive = state_;      // A handler may destroy this.
    if (state.dispatching) return;  // The events that are being told must stay as they are.
    CallScope scope;
    state.events.clear();
    for (const Device& device : devices) {
        if (device.connected && device.profile != nullptr && device.role != Role::none)
            state.use(device.role).device = &device;
    }

    for (const Role role : state.roles) {
        auto& [slot, device, in_use] = state[role];
        slot.set_palm_to_face(device != nullptr && shows_palm(*device, devices));
        slot.update(std::exchange(device, nullptr), focused, state.bindings, state.events);
    }
    state.advance_motors(focused, now);

    state.dispatching = true;
    state.handlers.emit_each(state.events.span());
    state.dispatching = false;
    scope.rethrow();
}

const Controller& Input::controller(Role role) const { return state()[role].slot.state(); }
std::span<const Role> Input::roles() const { return state().roles; }
std::span<const InputEvent> Input::events() const { return state().events.span(); }

Subscription Input::on(Handler handler) { return state().handlers.subscribe(std::move(handler)); }

Subscription Input::on(Alias alias, Handler handler) {
    if (!handler) return {};
    return on([alias, handler = std::move(handler)](const InputEvent& event) {
        if (event.is_of_alias() && event.alias == alias) handler(event);
    });
}

Subscription Input::on(Control control, InputEvent::Kind kind, Handler handler) {
    if (!handler) return {};
    return on([control, kind, handler = std::move(handler)](const InputEvent& event) {
        if (event.kind == kind && event.control == control) handler(event);
    });
}

void Input::set_enabled(Role role, bool enabled) { state()[role].slot.set_enabled(enabled); }
void Input::set_model_shown(Role role, bool shown) { state()[role].slot.set_model_shown(shown); }

void Input::set_claim(Role role, InterfaceClaim claim) { state()[role].slot.set_claim(claim); }

Result<Alias> Input::alias(std::string_view name) { return state().bindings.alias(name); }
std::string_view Input::name(Alias alias) const { return state().bindings.name(alias); }
Result<> Input::bind(Alias alias, std::optional<AliasSource> source) { return state().bindings.bind(alias, source); }
Result<> Input::set_tuning(const Tuning& tuning) { return state().bindings.set_tuning(tuning); }
Result<> Input::load_bindings(const std::filesystem::path& file) { return state().bindings.load(file); }

Result<> Input::vibrate(Role role, Duration duration, float amplitude, float frequency) {
    return vibrate(role, std::array{Vibration{duration, amplitude, frequency}});
}

Result<> Input::vibrate(Role role, std::span<const Vibration> pattern) {
    VERGENCE_TRY(HapticPlayer::check(pattern));
    State& state = this->state();
    const CallScope scope;
    const std::scoped_lock lock(state.motor_mutex);
    State::Motor& motor = state.motor_of[static_cast<std::size_t>(role)];
    if (motor.may_play) motor.player.start(*motor.device, pattern, state.now, state.motors);
    return {};
}

void Input::stop_vibrating(Role role) {
    State& state = this->state();
    const CallScope scope;
    const std::scoped_lock lock(state.motor_mutex);
    State::Motor& motor = state.motor_of[static_cast<std::size_t>(role)];
    if (motor.device) motor.player.start(*motor.device, {}, state.now, state.motors);
}

}  // namespace vergence
