#include "interaction/grasps.hpp"

#include <utility>

#include "interaction/reach.hpp"

namespace vergence::detail {
namespace {

using Kind = InteractionEvent::Kind;

/// People close their hand ahead of a catch.
constexpr std::chrono::milliseconds catching_time{150};

constexpr float snap_tick = 0.4F;

/// Metres. A hand that goes farther from where it holds a mechanism loses it.
constexpr float longest_stretch = 0.75F;

Pose grip_of(Hand hand, const InteractionContext& context) { return context.rig.to_world(context.hands[hand].grip); }

std::uint64_t revision_of(const Thing* thing) { return thing != nullptr ? thing->revision : 0; }

/// Absent once it is gone.
std::optional<Pose> pose_of(ObjectId object, const Thing* thing, const World& world) {
    const auto pose = world.pose_of(object);
    const Mechanism* const mechanism = thing != nullptr ? thing->mechanism() : nullptr;
    return pose && mechanism != nullptr ? pose_at(*mechanism, thing->value, world) : pose;
}

}  // namespace

/// Null for a plain thing, and for one whose handling has changed since it was taken.
Thing* Grasps::thing_in(Hand hand, Things& things) const {
    Thing* const thing = things.find(grasps_[hand].held->object);
    return revision_of(thing) == grasps_[hand].revision ? thing : nullptr;
}

void Grasps::update(Things& things, glm::vec3 walking, const InteractionContext& context) {
    walking_ = walking;
    for (const Hand hand : both_hands) grasps_[hand].carry.advance(context.elapsed);
    place(things, context.world, context.hands, context.rig);

    for (const Hand hand : both_hands) {
        const Controller& controller = context.controller(hand);
        Grasp& grasp = grasps_[hand];
        if (grasp.used != 0 && (!context.enabled || !controller.held(Alias::use)))
            stop_using(hand, !context.enabled || controller.cancelled(Alias::use), context);
        if (grasp.held) keep_hold(hand, things, context);
        if (!grasp.held) feel(hand, things, context);

        if (controller.just_pressed(Alias::grab) && !grasp.held) grasp.closed_at = context.moment.time;
        if (!controller.held(Alias::grab) || context.moment.time - grasp.closed_at.value_or(Time{}) > catching_time)
            grasp.closed_at.reset();
        if (grasp.closed_at) grab(hand, things, context);

        const bool may_use = grasp.touched.object != 0 && grasp.used == 0 && !context.moment.menu_is_open;
        if (may_use && controller.just_pressed(Alias::use)) {
            grasp.used = grasp.touched.object;
            context.events.push_back({Kind::used, hand, grasp.used});
        }
    }
}

void Grasps::place(Things& things, const World& world, const PerHand<TrackedHand>& hands, const Rig& rig) {
    const auto grip = [&](Hand hand) { return rig.to_world(hands[hand].grip); };
    for (const Hand hand : both_hands) {
        std::optional<Held>& held = grasps_[hand].held;
        if (!held) continue;
        Thing* const thing = thing_in(hand, things);
        if (thing != nullptr && thing->mechanism() != nullptr) {
            held->pose = pose_at(*thing->mechanism(), thing->value, world).value_or(held->pose);
            continue;
        }
        held->pose = grasps_[hand].carry.pose(grip(hand));
        if (thing == nullptr) continue;
        if (both_) {
            const auto [pose, scale] = both_->carry.place(grip(both_->first), grip(other(both_->first)),
                                                          thing->handling, rig.world_per_metre());
            held->pose = pose;
            thing->scale = scale;
        }
        held->scale = thing->scale;
        const auto near_place = things.place_near(*thing, held->pose.position, world);
        held->place = near_place ? near_place->id : 0;
    }
}

/// A hand that holds something touches that, and nothing else.
void Grasps::feel(Hand hand, Things& things, const InteractionContext& context) {
    Grasp& grasp = grasps_[hand];
    const ObjectId before = grasp.touched.object;
    grasp.touched = context.enabled ? find_touched(hand, context) : Contact{};
    const ObjectId now = grasp.touched.object;
    grasp.distant = context.enabled && now == 0 ? find_distant(hand, things, context) : 0;
    if (const auto& others = grasps_[other(hand)].held; others && others->object == grasp.distant) grasp.distant = 0;
    if (now == before) return;
    if (before != 0) context.events.push_back({Kind::untouched, hand, before});
    if (now != 0) context.events.push_back({Kind::touched, hand, now});
}

void Grasps::keep_hold(Hand hand, Things& things, const InteractionContext& context) {
    const Controller& controller = context.controller(hand);
    Grasp& grasp = grasps_[hand];
    const ObjectId object = grasp.held->object;
    Thing* const thing = things.find(object);
    const bool taken_away = !context.enabled || controller.cancelled(Alias::grab) ||
                            revision_of(thing) != grasp.revision || !pose_of(object, thing, context.world);
    if (taken_away || !controller.held(Alias::grab)) return release(hand, taken_away, things, context);
    if (thing == nullptr || thing->mechanism() == nullptr) return;

    // A teleport or a turn takes the hand off a thing that is fixed to the world.
    const auto jumps = [](const InteractionEvent& event) {
        return event.kind == Kind::teleported || event.kind == Kind::turned;
    };
    if (std::ranges::any_of(context.events, jumps)) return release(hand, true, things, context);

    const float metre = context.rig.world_per_metre();
    if (glm::distance(grasp.held->pose * grasp.taken_at, grip_of(hand, context).position) > longest_stretch * metre)
        return release(hand, true, things, context);

    const auto rest = rest_of(*thing->mechanism(), context.world);
    if (!rest) return;
    if (!context.hands[hand].grip_before) grasp.mechanism.follow(*thing, *rest, std::nullopt, metre);
    if (context.hands[hand].has_grip)
        move_to(grasp.mechanism.follow(*thing, *rest, grip_of(hand, context), metre), object, *thing, hand, context);
}

void Grasps::grab(Hand hand, Things& things, const InteractionContext& context) {
    Grasp& grasp = grasps_[hand];
    const bool is_distant = grasp.distant != 0;
    const ObjectId object = is_distant ? grasp.distant : grasp.touched.object;
    Thing* const thing = things.find(object);
    if ((!is_distant && !grasp.touched.grabbable) || (thing != nullptr && thing->is_button())) return;
    auto pose = pose_of(object, thing, context.world);
    if (!pose) return;

    const Pose grip = grip_of(hand, context);
    if (const std::optional<Held>& others = grasps_[other(hand)].held; others && others->object == object) {
        pose = others->pose;
        if (thing != nullptr && thing->handling.two_hands != TwoHands::take_over) {
            both_ = {other(hand), TwoHandedCarry(grip_of(other(hand), context), grip, {*pose, thing->scale})};
        } else {
            release(other(hand), true, things, context);
        }
    }
    if (is_distant) context.events.push_back({Kind::touched, hand, object});
    if (thing != nullptr && thing->place != 0) {
        context.events.push_back(
            {.kind = Kind::unsnapped, .hand = hand, .object = object, .place = std::exchange(thing->place, 0)});
    }
    grasp = {
        .touched = {object, true}, .used = grasp.used, .held = Held{object, *pose}, .revision = revision_of(thing)};
    grasp.carry.take(grip, *pose);
    context.events.push_back({Kind::grabbed, hand, object, {*pose}, false, thing != nullptr ? thing->value : 0});
    if (thing == nullptr || both_) return;

    if (const Mechanism* const mechanism = thing->mechanism()) {
        const Pose rest = rest_of(*mechanism, context.world).value_or(*pose);
        grasp.taken_at = inverse(*pose) * grip.position;
        grasp.mechanism.follow(*thing, rest, grip, context.rig.world_per_metre());
    } else if (const std::optional<Pose>& in_hand = thing->handling.in_hand[hand]) {
        grasp.carry.draw_in({in_hand->position * thing->scale, in_hand->orientation});
    } else if (is_distant) {
        grasp.carry.draw_in({.orientation = (inverse(grip) * *pose).orientation});
    }
}

void Grasps::release(Hand hand, bool cancelled, Things& things, const InteractionContext& context) {
    Grasp& grasp = grasps_[hand];
    Thing* const thing = thing_in(hand, things);
    const Held held = *std::exchange(grasp.held, std::nullopt);
    const bool has_passed_on = std::exchange(both_, std::nullopt).has_value();
    if (has_passed_on) grasps_[other(hand)].carry.take(grip_of(other(hand), context), held.pose);
    cancelled |= has_passed_on;
    if (grasp.used == held.object) stop_using(hand, cancelled, context);

    const Mechanism* const mechanism = thing != nullptr ? thing->mechanism() : nullptr;
    const auto place =
        thing != nullptr && !cancelled ? things.place_near(*thing, held.pose.position, context.world) : std::nullopt;
    Pose pose = place ? place->pose : held.pose;
    if (mechanism != nullptr) {
        move_to(settled_value(*thing), held.object, *thing, hand, context);
        pose = pose_at(*mechanism, thing->value, context.world).value_or(pose);
    }

    Motion motion{context.rig.to_tracking(pose), glm::vec3(0.0F), glm::vec3(0.0F)};
    if (!cancelled && !place && mechanism == nullptr && grasp.carry.has_arrived()) {
        motion = context.hands[hand].history.carried(motion.pose);
        *motion.velocity += walking_;
    }
    WorldMotion thrown = context.rig.to_world(motion);
    thrown.pose = pose;
    context.events.push_back(
        {Kind::released, hand, held.object, thrown, cancelled, thing != nullptr ? thing->value : 0});
    if (!place) return;
    thing->place = place->id;
    context.events.push_back({Kind::snapped, hand, held.object, {pose}, false, 0.0F, place->id});
    context.tick(hand, snap_tick);
}

void Grasps::stop_using(Hand hand, bool cancelled, const InteractionContext& context) {
    context.events.push_back({Kind::unused, hand, std::exchange(grasps_[hand].used, 0), {}, cancelled});
}

}  // namespace vergence::detail
