#pragma once

#include <optional>

#include <vergence/rig.hpp>
#include <vergence/world_queries.hpp>

namespace vergence::detail {

/// The program's queries, made safe. One that is missing, throws or gives what is not finite finds nothing.
class World {
public:
    explicit World(WorldQueries queries = {}) : queries_(std::move(queries)) {}

    bool has_surfaces() const { return static_cast<bool>(queries_.cast); }

    /// The first surface between two points of tracking space. The hit is in the world.
    std::optional<SurfaceHit> cast(const Rig& rig, glm::vec3 from, glm::vec3 to) const;

    /// Of a ball in tracking space. Its object is 0 if there is none.
    Contact overlap(const Rig& rig, glm::vec3 centre, float radius) const;

    std::optional<Pose> pose_of(ObjectId object) const;

    /// Counts the casts that went wrong, so that a move which rests on finding nothing can be called off.
    unsigned failed_casts() const { return failed_casts_; }

private:
    WorldQueries queries_;
    mutable unsigned failed_casts_ = 0;
};

}  // namespace vergence::detail
