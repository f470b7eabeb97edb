#include "interaction/buttons.hpp"

#include <algorithm>

#include "interaction/mechanism.hpp"
#include "interaction/reach.hpp"

namespace vergence::detail {
namespace {

using Kind = InteractionEvent::Kind;

// Shares of the travel.
constexpr float press_on = 0.7F;
constexpr float press_off = 0.3F;

// Metres.
constexpr float tip_radius = 0.01F;
constexpr float deepest_push = 0.15F;  // Nothing stops a real hand at the end of the travel.

bool can_be_pushed(ObjectId object, const InteractionContext& context) {
    return context.enabled && context.moment.focused && !context.moment.menu_is_open && context.world.pose_of(object);
}

/// How far a hand's tip has pushed the button along its axis. A tip that comes from the side or behind does not.
std::optional<float> depth_of(Hand hand, ObjectId object, Thing& button, const Pose& rest,
                              const InteractionContext& context) {
    const Mechanism& mechanism = *button.mechanism();
    const std::optional<glm::vec3>& tip = context.hands[hand].tip;
    bool& is_approached = button.is_approached[hand];
    const bool was_approached = std::exchange(is_approached, false);
    if (!tip) return std::nullopt;

    const float metre = context.rig.world_per_metre();
    const glm::vec3 local = inverse(rest) * context.rig.to_world(*tip);
    const float along = glm::dot(local, mechanism.axis);
    const float slack = button.pressed_by == hand ? 3.0F : 1.0F;
    if (glm::length(local - along * mechanism.axis) > mechanism.radius + slack * tip_radius * metre)
        return std::nullopt;
    is_approached = along <= mechanism.least ? !is_out_of_reach(object, *tip, context)
                                             : was_approached && along < mechanism.most + deepest_push * metre;
    return is_approached ? std::optional(along) : std::nullopt;
}

}  // namespace

void Buttons::push(ObjectId object, Thing& button, PerHand<ObjectId> used, const InteractionContext& context) {
    const Mechanism& mechanism = *button.mechanism();
    const auto rest = rest_of(mechanism, context.world);
    float value = mechanism.least;
    Hand pusher = button.pressed_by.value_or(Hand::right);
    const bool is_ready = rest && can_be_pushed(object, context);
    for (const Hand hand : both_hands) {
        const bool may_push = is_ready && context.controller(hand).enabled();
        if (!may_push || context.moment.recentered) button.is_approached[hand] = false;
        if (!may_push) continue;
        const float depth =
            used[hand] == object ? mechanism.most : depth_of(hand, object, button, *rest, context).value_or(value);
        if (depth <= value) continue;
        value = depth;
        pusher = hand;
    }
    move_to(value, object, button, pusher, context);

    const float share = (button.value - mechanism.least) / (mechanism.most - mechanism.least);
    if (share < press_off) button.pressed_by.reset();
    if (share < press_on || button.pressed_by) return;
    button.pressed_by = pusher;
    down_.push_back({object, pusher});
    const Pose pose = pose_at(mechanism, button.value, context.world).value_or(Pose{});
    context.events.push_back({Kind::pressed, pusher, object, {pose}, false, button.value});
    context.tick(pusher, mechanism.tick);
}

void Buttons::update(Things& things, PerHand<ObjectId> used, const InteractionContext& context) {
    const auto end_presses = [&] {
        std::erase_if(down_, [&](const Press& press) {
            const Thing* const button = things.find(press.object);
            if (button != nullptr && button->pressed_by) return false;
            const bool is_there = button != nullptr && button->is_button();
            const auto pose = is_there ? pose_at(*button->mechanism(), button->value, context.world) : std::nullopt;
            const bool cancelled = !pose || !can_be_pushed(press.object, context) || !context.hands[press.hand].tip;
            context.events.push_back({Kind::unpressed,
                                      press.hand,
                                      press.object,
                                      {pose.value_or(Pose{})},
                                      cancelled,
                                      pose ? button->value : 0});
            return true;
        });
    };
    end_presses();  // Of buttons that were replaced, before those can be pressed anew.
    for (auto& [object, thing] : things.all()) {
        if (thing.is_button()) push(object, thing, used, context);
    }
    end_presses();
}

}  // namespace vergence::detail
