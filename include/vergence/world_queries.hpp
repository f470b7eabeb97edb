#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <vergence/pose.hpp>

namespace vergence {

/// The program's own name for a thing in its world. 0 is scenery that has none.
using ObjectId = std::uint64_t;

struct SurfaceHit {
    glm::vec3 point{0.0F};
    glm::vec3 normal{0.0F};  ///< Unit length, on the side that the ray came from.
    ObjectId object = 0;
    bool walkable = true;  ///< False forbids standing there. Slope and room are checked for you.
};

struct Contact {
    ObjectId object = 0;
    bool grabbable = false;
};

/// All that interaction needs to know of a world, in its own axes and units. One that is left out finds nothing.
struct WorldQueries {
    /// The first surface within `reach`. Leave out what the user is holding.
    std::function<std::optional<SurfaceHit>(const Ray& ray, float reach)> cast{};

    /// The nearest thing that can be grabbed or used, of those that touch this ball.
    std::function<std::optional<Contact>(glm::vec3 centre, float radius)> overlap{};

    /// Where a thing is, about its centre of mass. Absent once it has been removed.
    std::function<std::optional<Pose>(ObjectId)> pose_of{};
};

/// A world that is nothing but an endless floor through the origin, which is enough to teleport and walk on.
WorldQueries level_floor(glm::vec3 up = {0, 1, 0});

}  // namespace vergence
