#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <vergence/controller.hpp>
#include <vergence/error.hpp>
#include <vergence/input_event.hpp>
#include <vergence/subscription.hpp>
#include <vergence/tuning.hpp>
#include <vergence/vibration.hpp>

namespace vergence {

/// Which of a hand's controls an interface has. A press that begins on one of them reaches no alias of the scene's.
struct InterfaceClaim {
    bool click = false;  ///< The control that `Alias::ui_click` follows. That alias itself goes on.
    bool pad = false;    ///< With the d-pad.
    bool grab = false;
};

/// Turns what controllers report into states and events that never stick: every begin has exactly one end.
///
/// A session has one, and updates it in `next_frame`. It needs no runtime, so it can also be fed by hand.
class Input {
public:
    using Handler = std::function<void(const InputEvent&)>;

    /// Replaces what a device's motor is doing. A duration of zero stops it.
    using Motors = std::function<void(DeviceId, const Vibration&)>;

    explicit Input(Motors motors = {});
    Input(Input&&) noexcept;
    Input& operator=(Input&&) noexcept;
    ~Input();

    /// Once a frame: works out the new state, then runs the handlers.
    void update(std::span<const Device> devices, bool focused, Time now);

    /// The hands are two permanent slots, whatever device fills them. A tracker's is by its role.
    const Controller& controller(Role role) const;
    const Controller& left() const { return controller(Role::left_hand); }
    const Controller& right() const { return controller(Role::right_hand); }

    /// Both hands, and each tracker that has ever been connected.
    std::span<const Role> roles() const;

    /// This frame's: the left hand's, the right's, then the trackers'.
    std::span<const InputEvent> events() const;

    /// Handlers may subscribe and unsubscribe, themselves too. A new one runs from the next event.
    Subscription on(Handler handler);
    Subscription on(Alias alias, Handler handler);
    Subscription on(Control control, InputEvent::Kind kind, Handler handler);

    /// These take effect at the next update. Disabling cancels what is held.
    void set_enabled(Role role, bool enabled);
    void set_model_shown(Role role, bool shown);

    /// While a hand points at an interface, its click and its pad do not reach the scene. A session sets this for
    /// overlays that take mouse input.
    void set_on_interface(Role role, bool on_interface) { set_claim(role, {on_interface, on_interface}); }
    void set_claim(Role role, InterfaceClaim claim);

    /// Finds an alias by name, in any letter case, or adds one that follows nothing yet.
    [[nodiscard]] Result<Alias> alias(std::string_view name);
    std::string_view name(Alias alias) const;

    /// The program's own choices, which a bindings file overrides. A change cancels the controls that it concerns.
    [[nodiscard]] Result<> bind(Alias alias, std::optional<AliasSource> source);
    [[nodiscard]] Result<> set_tuning(const Tuning& tuning);

    /// Replaces the file that was loaded before. On failure, that one stays.
    [[nodiscard]] Result<> load_bindings(const std::filesystem::path& file);

    /// Starts at once, in place of whatever that device was playing. Nothing plays without focus. Any thread may call
    /// these three.
    Result<> vibrate(Role role, Duration duration, float amplitude = 1.0F, float frequency = 0.0F);
    Result<> vibrate(Role role, std::span<const Vibration> pattern);
    void stop_vibrating(Role role);

private:
    struct State;
    State& state() const;

    mutable std::shared_ptr<State> state_;  ///< Null after a move, until it is used again.
};

}  // namespace vergence
