#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <vergence/world_queries.hpp>

#include "scene/ray_caster.hpp"

namespace viewer {

/// What stops pointers and thrown things in one place. It never moves.
class Solids {
public:
    static constexpr vergence::ObjectId door = 1;

    /// The last `door_parts` instances are the door.
    explicit Solids(const Scene& scene, std::size_t door_parts = 0);
    explicit Solids(RayCaster caster) : caster_(std::move(caster)) {}

    std::optional<vergence::SurfaceHit> cast(const vergence::Ray& ray, float reach) const;

private:
    RayCaster caster_;
    std::size_t first_of_door_ = SIZE_MAX;
};

/// Whether any triangle is level enough to stand on.
bool has_ground(const Scene& scene);

}  // namespace viewer
