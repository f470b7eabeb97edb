#include <algorithm>
#include <array>
#include <cmath>

#include <vergence/interaction.hpp>

#include "base/call_scope.hpp"
#include "base/try.hpp"
#include "interaction/buttons.hpp"
#include "interaction/grasps.hpp"
#include "interaction/locomotion.hpp"

namespace vergence {

using namespace detail;

namespace {

/// After a stall, the user takes a step and not a leap. Seconds.
constexpr float longest_step = 0.1F;

std::optional<Pose> head_in(std::span<const Device> devices) {
    const Device* head = find_device(devices, Role::head);
    const bool has_pose = head != nullptr && head->motion && is_valid(head->motion->pose);
    return has_pose ? std::optional(head->motion->pose) : std::nullopt;
}

Result<> check(const InteractionOptions& options) {
    const std::array amounts{options.laser_reach, options.arc_speed,  options.steepest_ground, options.headroom,
                             options.elbow_room,  options.snap_turn,  options.touch_radius,    options.walking_speed,
                             options.step_height, options.turn_speed, options.most_scale};
    if (!std::ranges::all_of(amounts, [](float value) { return std::isfinite(value) && value >= 0.0F; }) ||
        std::min(options.blink_out, options.blink_in) < Duration{}) {
        return fail(ErrorCode::invalid_argument,
                    "interaction's lengths, angles, speeds and times must be finite and 0 or more");
    }
    if (options.least_scale > 0.0F && options.least_scale <= options.most_scale) return {};
    return fail(ErrorCode::invalid_argument, "interaction's least_scale must be above 0, and at most most_scale");
}

Result<> called_from_query() { return fail(ErrorCode::call_order, "a query may not change how things are handled"); }

}  // namespace

std::string_view name(InteractionEvent::Kind kind) {
    constexpr std::array names{"pointer_enter", "pointer_leave", "select",   "teleported", "turned",   "touched",
                               "untouched",     "grabbed",       "released", "used",       "unused",   "snapped",
                               "unsnapped",     "moved",         "detent",   "pressed",    "unpressed"};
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
    World world;
    InteractionOptions options;
    bool wanted = true;
    bool is_busy = false;                          ///< The program's queries may be running.
    std::shared_ptr<std::weak_ptr<State>> handle;  ///< What its handles share.

    PerHand<TrackedHand> hands;
    Things things;
    Locomotion locomotion;
    Grasps grasps;
    Buttons buttons;

    std::optional<Time> time;
    Rig seen_rig;  ///< That the results are for.
    PerHand<float> ticks;
    std::vector<InteractionEvent> events;
    std::size_t first_new_event = 0;

    /// Runs work that calls the queries. What they throw waits until it is done.
    template <class Work>
    void querying(Work work) {
        if (std::exchange(is_busy, true)) return;
        CallScope scope;
        work();
        is_busy = false;
        scope.rethrow();
    }

    void update(const Moment& moment, const Input& input, Rig& rig) {
        if (!moment.keeps_events) events.clear();
        first_new_event = events.size();
        ticks = {};
        if (moment.is_placeholder) return;

        const Seconds elapsed = moment.time - std::exchange(time, moment.time).value_or(moment.time);
        const InteractionContext context{world,
                                         options,
                                         moment,
                                         input,
                                         hands,
                                         rig,
                                         events,
                                         ticks,
                                         head_in(moment.devices),
                                         std::clamp(elapsed.count(), 0.0F, longest_step),
                                         wanted && !moment.changing_scene};
        PerHand<bool> is_free;
        for (const Hand hand : both_hands) {
            hands[hand].update(find_device(moment.devices, role_of(hand)), moment.joints[hand], moment.time,
                               moment.recentered);
            is_free[hand] = grasps.touched(hand).object == 0;
        }

        // The rig moves first, so that held things are where this frame's views are.
        locomotion.update(is_free, context);
        grasps.update(things, locomotion.walking_velocity(), context);
        buttons.update(things, {grasps.used(Hand::left), grasps.used(Hand::right)}, context);
        grasps.place(things, world, hands, rig);
        seen_rig = rig;
    }

    void follow(const Rig& rig) {
        if (rig.matrix() == seen_rig.matrix() && rig.velocity() == seen_rig.velocity()) return;
        for (const Hand hand : both_hands) locomotion.pointers()[hand].carry(seen_rig, rig);
        grasps.place(things, world, hands, rig);
        for (InteractionEvent& event : std::span(events).subspan(first_new_event)) follow(rig, event);
        seen_rig = rig;
    }

    /// What is let go leaves from where the hand is seen. A mechanism goes with its mount, and not with the user.
    void follow(const Rig& rig, InteractionEvent& event) {
        const Thing* const thing = things.find(event.object);
        Pose& pose = event.motion.pose;
        if (thing != nullptr && thing->mechanism() != nullptr) {
            if (pose != Pose{}) pose = pose_at(*thing->mechanism(), event.value, world).value_or(pose);
        } else if (event.kind == InteractionEvent::Kind::released && (thing == nullptr || thing->place == 0)) {
            pose = rig.to_world(seen_rig.to_tracking(pose));
            *event.motion.velocity += rig.velocity() - seen_rig.velocity();
        }
    }
};

Result<Interaction> Interaction::create(WorldQueries world, const InteractionOptions& options) {
    VERGENCE_TRY(check(options));
    auto state = std::make_shared<State>(State{World(std::move(world)), options});
    state->events.reserve(64);
    return Interaction(std::move(state));
}

Interaction::Interaction(std::shared_ptr<State> state) : state_(std::move(state)) {}
Interaction::Interaction(Interaction&&) noexcept = default;
Interaction::~Interaction() = default;

Interaction& Interaction::operator=(Interaction&& other) noexcept {
    if (this == &other) return *this;
    const auto replaced = std::exchange(state_, std::move(other.state_));
    // A new one that is put in the place of a driven one is driven in its stead.
    if (replaced && replaced->handle && state_ && !state_->handle) {
        state_->handle = std::move(replaced->handle);
        *state_->handle = state_;
    }
    return *this;
}

Interaction::State& Interaction::state() const {
    if (!state_) state_ = std::make_shared<State>();
    return *state_;
}

const InteractionOptions& Interaction::options() const { return state().options; }

Result<> Interaction::set_options(const InteractionOptions& options) {
    return check(options).map([&] { state().options = options; });
}

Result<> Interaction::set_handling(ObjectId object, Handling handling) {
    return state().is_busy ? called_from_query() : state().things.set(object, std::move(handling));
}

Result<> Interaction::forget(ObjectId object) {
    if (state().is_busy) return called_from_query();
    state().things.forget(object);
    return {};
}

std::optional<float> Interaction::value(ObjectId object) const {
    const Thing* const thing = state().things.find(object);
    return thing != nullptr && thing->mechanism() != nullptr ? std::optional(thing->value) : std::nullopt;
}

std::optional<Pose> Interaction::mechanism_pose(ObjectId object) const {
    const auto now = value(object);
    if (!now) return std::nullopt;
    const auto alive = state_;  // The query may destroy this, or replace the mechanism.
    const Mechanism mechanism = *alive->things.find(object)->mechanism();
    CallScope scope;
    const auto pose = pose_at(mechanism, *now, alive->world);
    scope.rethrow();
    return pose;
}

Result<> Interaction::set_value(ObjectId object, float value) {
    if (!this->value(object)) return fail(ErrorCode::invalid_argument, "that thing's handling has no mechanism");
    Thing& thing = *state().things.find(object);
    if (!(value >= thing.mechanism()->least && value <= thing.mechanism()->most))
        return fail(ErrorCode::invalid_argument, "a mechanism's value must be within its limits");
    thing.value = value;
    return {};
}

// These two hold the state themselves, since a query may destroy the interaction.
void Interaction::update(const Moment& moment, const Input& input, Rig& rig) {
    state();
    const std::shared_ptr alive = state_;
    alive->querying([&] { alive->update(moment, input, rig); });
}

void Interaction::follow(const Rig& rig) {
    state();
    const std::shared_ptr alive = state_;
    alive->querying([&] { alive->follow(rig); });
}

Interaction::Feedback Interaction::feedback() const {
    const State& now = state();
    return {now.locomotion.darkness(),
            now.locomotion.vignette(),
            now.ticks,
            {now.grasps.touched(Hand::left).grabbable, now.grasps.touched(Hand::right).grabbable},
            {pointer(Hand::left), pointer(Hand::right)},
            now.options.comfort};
}

Interaction::Handle Interaction::handle() {
    Handle made;
    if (!state().handle) state_->handle = std::make_shared<std::weak_ptr<State>>(state_);
    made.state_ = state_->handle;
    return made;
}

std::optional<Interaction> Interaction::Handle::lock() const {
    auto alive = state_ ? state_->lock() : nullptr;
    return alive ? std::optional(Interaction(std::move(alive))) : std::nullopt;
}

void Interaction::set_enabled(bool enabled) { state().wanted = enabled; }
std::span<const InteractionEvent> Interaction::events() const { return state().events; }
PointerLine Interaction::pointer(Hand hand) const { return state().locomotion.pointers()[hand].line(); }
std::optional<Held> Interaction::held(Hand hand) const { return state().grasps.held(hand); }
ObjectId Interaction::touched(Hand hand) const { return state().grasps.touched(hand).object; }
ObjectId Interaction::distant(Hand hand) const { return state().grasps.distant(hand); }
float Interaction::blink() const { return state().locomotion.darkness(); }

}  // namespace vergence
