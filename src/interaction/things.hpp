#pragma once

#include <map>
#include <optional>

#include <vergence/handling.hpp>

#include "interaction/world.hpp"

namespace vergence::detail {

/// A thing that has a `Handling`, and how it stands now.
struct Thing {
    Handling handling;
    std::uint64_t revision = 0;  ///< Another with each `Handling`.
    float scale = 1.0F;
    float value = 0.0F;  ///< A mechanism's.
    ObjectId place = 0;  ///< The one that it lies in.

    // For a button.
    std::optional<Hand> pressed_by;
    PerHand<bool> is_approached;  ///< The hand's tip has come from in front of its face.

    const Mechanism* mechanism() const { return handling.mechanism ? &*handling.mechanism : nullptr; }
    bool is_button() const { return handling.mechanism && handling.mechanism->kind == Mechanism::Kind::button; }
};

/// The things for which the program has asked for more than a plain grab.
class Things {
public:
    Result<> set(ObjectId object, Handling handling);
    void forget(ObjectId object) { things_.erase(object); }

    Thing* find(ObjectId object);
    std::map<ObjectId, Thing>& all() { return things_; }

    /// Metres. No thing's is more.
    float grab_distance() const { return grab_distance_; }

    struct Place {
        ObjectId id;
        Pose pose;
    };
    /// The nearest of a thing's places that is free and within its radius of a point in the world.
    std::optional<Place> place_near(const Thing& thing, glm::vec3 point, const World& world) const;

private:
    bool is_taken(const Place& place, float radius, const World& world) const;

    std::map<ObjectId, Thing> things_;
    std::uint64_t revision_ = 0;
    float grab_distance_ = 0.0F;
};

}  // namespace vergence::detail
