#pragma once

#include <algorithm>
#include <vector>

#include <vergence/interaction.hpp>

#include "interaction/tracked_hand.hpp"
#include "interaction/world.hpp"

namespace vergence::detail {

inline constexpr glm::vec3 upward{0, 1, 0};

constexpr Hand other(Hand hand) { return hand == Hand::left ? Hand::right : Hand::left; }

/// What each part of interaction works with in one frame.
struct InteractionContext {
    const World& world;
    const InteractionOptions& options;
    const Interaction::Moment& moment;
    const Input& input;
    const PerHand<TrackedHand>& hands;
    Rig& rig;
    std::vector<InteractionEvent>& events;
    PerHand<float>& ticks;
    std::optional<Pose> head;  ///< In tracking space.
    float elapsed = 0.0F;      ///< Seconds since the last update, and never many.
    bool enabled = true;

    const Controller& controller(Hand hand) const { return input.controller(role_of(hand)); }

    /// These need a head.
    glm::vec3 feet() const { return {head->position.x, moment.floor_height, head->position.z}; }
    float eye_height() const { return head->position.y - moment.floor_height; }

    std::optional<SurfaceHit> cast(glm::vec3 from, glm::vec3 to) const { return world.cast(rig, from, to); }

    /// A hit's point and normal in tracking space.
    Ray surface(const SurfaceHit& hit) const { return rig.to_tracking(Ray{hit.point, hit.normal}); }

    /// Moves the user by metres of tracking space.
    bool move_user(glm::vec3 way) const {
        const glm::dvec3 offset = rig.to_absolute(way) - rig.to_absolute(glm::vec3(0.0F));
        return rig.set_absolute_position(rig.absolute_position() + offset).has_value();
    }

    void tick(Hand hand, float amplitude) const { ticks[hand] = std::max(ticks[hand], amplitude); }
};

}  // namespace vergence::detail
