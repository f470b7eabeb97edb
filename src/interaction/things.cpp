#include "interaction/things.hpp"

#include <algorithm>
#include <cmath>

namespace vergence::detail {
namespace {

bool is_size(float value) { return std::isfinite(value) && value > 0.0F; }
bool is_valid_if_given(const std::optional<Pose>& pose) { return !pose || is_valid(*pose); }

/// What is wrong with it, or null.
const char* fault_of(const Mechanism& mechanism) {
    if (!is_valid(mechanism.rest)) return "a mechanism's rest pose must be finite, with a unit quaternion";
    if (!std::isnormal(glm::length(mechanism.axis))) return "a mechanism's axis must be finite and not zero";
    if (!is_size(mechanism.most - mechanism.least)) return "a mechanism's limits must be finite, with least below most";
    if (!(mechanism.value >= mechanism.least && mechanism.value <= mechanism.most))
        return "a mechanism's value must be within its limits";
    if (mechanism.detents < 0 || mechanism.detents == 1 || mechanism.detents > 1000)
        return "a mechanism has no detents, or 2 to 1000";
    if (!(mechanism.tick >= 0.0F && mechanism.tick <= 1.0F)) return "a mechanism's tick must be 0 to 1";
    return is_size(mechanism.radius) ? nullptr : "a mechanism's radius must be finite and above zero";
}

const char* fault_of(const Handling& handling) {
    if (!is_size(handling.least_scale) || !is_size(handling.most_scale) ||
        !(handling.scale >= handling.least_scale && handling.scale <= handling.most_scale))
        return "a thing's scale must be within its least and most, which are finite and above zero";
    if (!is_valid_if_given(handling.in_hand.left) || !is_valid_if_given(handling.in_hand.right))
        return "a pose in the hand must be finite, with a unit quaternion";
    if (!(handling.grab_distance >= 0.0F && handling.grab_distance <= 100.0F))
        return "a grab distance must be 0 to 100 metres";
    for (const SnapPlace& place : handling.places) {
        if (place.id == 0 || !is_valid_if_given(place.pose) || !is_size(place.radius))
            return "a snap place needs an id other than 0, a valid pose and a radius above zero";
    }
    return handling.mechanism ? fault_of(*handling.mechanism) : nullptr;
}

}  // namespace

Result<> Things::set(ObjectId object, Handling handling) {
    if (object == 0) return fail(ErrorCode::invalid_argument, "the id 0 is for scenery, which cannot be held");
    if (const char* fault = fault_of(handling)) return fail(ErrorCode::invalid_argument, fault);
    Thing thing{.revision = ++revision_, .scale = handling.scale};
    if (auto& mechanism = handling.mechanism) {
        mechanism->axis = glm::normalize(mechanism->axis);
        thing.value = mechanism->value;
        thing.handling.mechanism = mechanism;
    } else {
        thing.handling = std::move(handling);
    }
    grab_distance_ = std::max(grab_distance_, thing.handling.grab_distance);
    things_[object] = std::move(thing);
    return {};
}

Thing* Things::find(ObjectId object) {
    const auto found = things_.find(object);
    return found != things_.end() ? &found->second : nullptr;
}

/// A thing that the program has taken away, or that is gone, takes no room.
bool Things::is_taken(const Place& place, float radius, const World& world) const {
    return std::ranges::any_of(things_, [&](const auto& entry) {
        const auto pose = entry.second.place == place.id ? world.pose_of(entry.first) : std::nullopt;
        return pose && glm::distance(pose->position, place.pose.position) <= radius;
    });
}

std::optional<Things::Place> Things::place_near(const Thing& thing, glm::vec3 point, const World& world) const {
    std::optional<Place> nearest;
    for (const SnapPlace& place : thing.handling.places) {
        const auto pose = place.pose ? place.pose : world.pose_of(place.id);
        if (!pose) continue;
        const float distance = glm::distance(pose->position, point);
        const bool is_nearer = !nearest || distance < glm::distance(nearest->pose.position, point);
        if (distance <= place.radius && is_nearer && !is_taken({place.id, *pose}, place.radius, world))
            nearest = {place.id, *pose};
    }
    return nearest;
}

}  // namespace vergence::detail
