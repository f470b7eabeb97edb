#include <algorithm>
#include <array>
#include <cmath>

#include <vergence/interaction.hpp>

#include "base/call_scope.hpp"
#include "base/ramp.hpp"
#include "base/try.hpp"
#include "interaction/hand_grasp.hpp"
#include "interaction/hand_pointer.hpp"

namespace vergence {

using namespace detail;

namespace {

using Kind = InteractionEvent::Kind;

std::optional<Pose> if_valid(const std::optional<Pose>& pose) { return pose && is_valid(*pose) ? pose : std::nullopt; }

Device device_of(std::span<const Device> devices, Role role) {
    const Device* device = find_device(devices, role);
    return device != nullptr ? *device : Device{};
}

/// 1 to the left, -1 to the right, or 0.
float turn_asked(const Controller& controller) {
    return static_cast<float>(controller.just_pressed(Control::dpad_left)) -
           static_cast<float>(controller.just_pressed(Control::dpad_right));
}

/// A query that throws finds nothing.
template <class Found, class... Args>
void guard(std::function<Found(Args...)>& query) {
    if (!query) return;
    query = [inner = std::move(query)](Args... arguments) {
        Found found;
        if (CallScope::may_call_back()) call_back([&] { found = inner(arguments...); });
        return found;
    };
}

WorldQueries guarded(WorldQueries world) {
    guard(world.cast);
    guard(world.overlap);
    guard(world.pose_of);
    return world;
}

}  // namespace

std::string_view name(InteractionEvent::Kind kind) {
    constexpr std::array names{"pointer_enter", "pointer_leave", "select",   "teleported", "turned", "touched",
                               "untouched",     "grabbed",       "released", "used",       "unused"};
    return names[static_cast<std::size_t>(kind)];
}

Result<> teleport(Rig& rig, glm::vec3 feet, glm::vec3 target, float radians) {
    Rig moved = rig;
    VERGENCE_TRY(moved.turn(radians, feet));
    VERGENCE_TRY(moved.move(target - moved.to_world(feet)));
    rig = moved;
    return {};
}

struct Interaction::State {
    struct Leap {
        Hand hand;
        glm::vec3 target;
    };

    WorldQueries world;
    InteractionOptions options;
    bool wanted = true;
    bool enabled = true;
    bool is_updating = false;
    std::shared_ptr<std::weak_ptr<State>> updated;  ///< What its updaters call.
    PerHand<HandPointer> pointers{HandPointer(Hand::left), HandPointer(Hand::right)};
    PerHand<HandGrasp> grasps{HandGrasp(Hand::left), HandGrasp(Hand::right)};
    PerHand<std::optional<Held>> held;
    std::optional<Leap> leap;
    Ramp<float> blink{0.0F};
    std::vector<InteractionEvent> events;

    /// Starts a teleport or makes a turn, if the hand asks for one.
    void steer(Hand hand, const Controller& controller, const std::optional<Pose>& head, Rig& rig) {
        // On a trackpad one press is both the d-pad's and the pointer's. At the sides it turns.
        const float turn =
            enabled && head && !pointers[hand].is_on() ? turn_asked(controller) * options.snap_turn : 0.0F;
        if (turn != 0.0F && rig.turn(turn, head->position)) events.push_back({Kind::turned, hand});

        const auto target = pointers[hand].follow(controller, turn == 0.0F, enabled, {world, options, rig, events});
        if (!target || leap) return;
        leap = {hand, *target};
        blink.go_to(1.0F, options.blink_out);
    }

    void land_if_dark(const Moment& moment, const std::optional<Pose>& head, Rig& rig) {
        blink.advance(moment.time);
        if (!leap || (enabled && !blink.arrived())) return;
        if (enabled && head && teleport(rig, {head->position.x, moment.floor_height, head->position.z}, leap->target)) {
            events.push_back({Kind::teleported, leap->hand, 0, {{leap->target}}});
        }
        leap.reset();
        blink.go_to(0.0F, options.blink_in);
    }

    void update(const Moment& moment, const Input& input, Rig& rig) {
        if (is_updating) return;
        if (!moment.keeps_events) events.clear();
        if (moment.is_placeholder) return;
        CallScope scope;
        is_updating = true;
        enabled = wanted && !moment.changing_scene;
        const auto head_motion = device_of(moment.devices, Role::head).motion;
        const auto head = head_motion ? if_valid(head_motion->pose) : std::nullopt;

        // The rig moves first, so that lines and held things are where this frame's views are.
        for (const Hand hand : both_hands) steer(hand, input.controller(role_of(hand)), head, rig);
        land_if_dark(moment, head, rig);

        const InteractionContext context{world, options, rig, events,
                                         head ? head->position.y - moment.floor_height : 0.0F};
        for (const Hand hand : both_hands) {
            const Device device = device_of(moment.devices, role_of(hand));
            pointers[hand].trace(if_valid(device.aim), head, context);
            grasps[hand].track(moment, device);
        }
        for (const Hand hand : both_hands) {
            HandGrasp& other = grasps[hand == Hand::left ? Hand::right : Hand::left];
            grasps[hand].update(input.controller(role_of(hand)), enabled, other, context);
        }
        for (const Hand hand : both_hands) held[hand] = grasps[hand].held(rig);
        is_updating = false;
        scope.rethrow();
    }
};

Result<Interaction> Interaction::create(WorldQueries world, const InteractionOptions& options) {
    const std::array lengths{options.laser_reach, options.arc_speed, options.steepest_ground, options.headroom,
                             options.elbow_room,  options.snap_turn, options.touch_radius};
    if (!std::ranges::all_of(lengths, [](float value) { return std::isfinite(value) && value >= 0.0F; }) ||
        std::min(options.blink_out, options.blink_in) < Duration{}) {
        return fail(ErrorCode::invalid_argument,
                    "interaction's lengths, angles and times must be finite and 0 or more");
    }
    auto state = std::make_shared<State>(State{guarded(std::move(world)), options});
    state->events.reserve(32);
    return Interaction(std::move(state));
}

Interaction::Interaction(std::shared_ptr<State> state) : state_(std::move(state)) {}
Interaction::Interaction(Interaction&&) noexcept = default;
Interaction::~Interaction() = default;

Interaction& Interaction::operator=(Interaction&& other) noexcept {
    if (this == &other) return *this;
    const auto replaced = std::exchange(state_, std::move(other.state_));
    // A new one that is put in the place of a driven one is driven in its stead.
    if (replaced && replaced->updated && state_ && !state_->updated) {
        state_->updated = std::move(replaced->updated);
        *state_->updated = state_;
    }
    return *this;
}

Interaction::State& Interaction::state() const {
    if (!state_) state_ = std::make_shared<State>();
    return *state_;
}

void Interaction::update(const Moment& moment, const Input& input, Rig& rig) {
    state();
    std::shared_ptr(state_)->update(moment, input, rig);  // A query may destroy this.
}

Interaction::Updater Interaction::updater() {
    auto& updated = state().updated;
    if (!updated) updated = std::make_shared<std::weak_ptr<State>>(state_);
    return [updated](const Moment& moment, const Input& input, Rig& rig) {
        const std::shared_ptr<State> alive = updated->lock();
        if (alive) alive->update(moment, input, rig);
        return alive ? alive->blink.value() : 0.0F;
    };
}

void Interaction::set_enabled(bool enabled) { state().wanted = enabled; }
std::span<const InteractionEvent> Interaction::events() const { return state().events; }
PointerLine Interaction::pointer(Hand hand) const { return state().pointers[hand].line(); }
std::optional<Held> Interaction::held(Hand hand) const { return state().held[hand]; }
ObjectId Interaction::touched(Hand hand) const { return state().grasps[hand].touched(); }
float Interaction::blink() const { return state().blink.value(); }

}  // namespace vergence
