#pragma once

#include <optional>

#include <glm/vec3.hpp>

#include <vergence/pose.hpp>

namespace vergence {

/// A pose and its rates in tracking space: the user's room, in metres. `Rig::to_world` makes a `WorldMotion` of it.
struct Motion {
    Pose pose{};
    std::optional<glm::vec3> velocity{};          ///< m/s
    std::optional<glm::vec3> angular_velocity{};  ///< rad/s, about the space's axes and not the device's own

    bool operator==(const Motion&) const = default;
};

/// The same motion, seen from the space in which `space` is given.
Motion operator*(const Pose& space, const Motion& motion);

}  // namespace vergence
