#include "interaction/reach.hpp"

#include <algorithm>

namespace vergence::detail {
namespace {

// Metres.
constexpr float chest_below_eyes = 0.4F;
constexpr float skin = 0.01F;

/// The tangent of the cone's half angle.
constexpr float cone_spread = 0.1F;

/// Whether a surface between two points of tracking space has the thing behind it, and is not the thing's own.
bool is_walled_off(ObjectId object, glm::vec3 from, glm::vec3 to, const InteractionContext& context) {
    const auto hit = context.cast(from, to);
    if (!hit || hit->object == object) return false;
    const auto pose = context.world.pose_of(object);
    if (pose && glm::dot(pose->position - hit->point, hit->normal) > 0.0F) return false;
    return context.world.overlap(context.rig, context.surface(*hit).origin, skin).object != object;
}

}  // namespace

/// An arm goes round a table's edge, so the thing is in reach if the eyes, the chest or the hip have a way to it.
bool is_out_of_reach(ObjectId object, glm::vec3 hand, const InteractionContext& context) {
    if (!context.head) return false;
    const glm::vec3 eyes = context.head->position;
    return std::ranges::all_of(std::array{eyes.y, eyes.y - chest_below_eyes, hand.y}, [&](float height) {
        return is_walled_off(object, {eyes.x, height, eyes.z}, hand, context);
    });
}

Contact find_touched(Hand hand, const InteractionContext& context) {
    const TrackedHand& tracked = context.hands[hand];
    if (!tracked.has_grip) return {};
    const Contact contact = context.world.overlap(context.rig, tracked.grip.position, context.options.touch_radius);
    return contact.object != 0 && !is_out_of_reach(contact.object, tracked.grip.position, context) ? contact
                                                                                                   : Contact{};
}

ObjectId find_distant(Hand hand, Things& things, const InteractionContext& context) {
    const std::optional<Pose>& aim = context.hands[hand].aim;
    if (!aim) return 0;
    constexpr float least_radius = 0.07F;
    ObjectId refused = 0;
    for (float distance = least_radius; distance < things.grab_distance();) {
        const float radius = std::max(least_radius, cone_spread * distance);
        const Contact contact = context.world.overlap(context.rig, *aim * glm::vec3(0, 0, -distance), radius);
        distance += radius;
        const Thing* const thing =
            contact.grabbable && contact.object != refused ? things.find(contact.object) : nullptr;
        const auto pose = thing != nullptr ? context.world.pose_of(contact.object) : std::nullopt;
        if (!pose) continue;

        const glm::vec3 centre = context.rig.to_tracking(pose->position);
        if (glm::distance(centre, aim->position) <= thing->handling.grab_distance &&
            !is_walled_off(contact.object, aim->position, centre, context) &&
            !is_out_of_reach(contact.object, aim->position, context))
            return contact.object;
        refused = contact.object;
    }
    return 0;
}

}  // namespace vergence::detail
