#pragma once

#include <optional>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <vergence/error.hpp>
#include <vergence/frustum.hpp>
#include <vergence/motion.hpp>

namespace vergence {

/// Which way a program's world lies: three unit vectors at right angles, in its own coordinates.
struct Axes {
    glm::vec3 right{1, 0, 0};
    glm::vec3 up{0, 1, 0};
    glm::vec3 forward{0, 0, -1};

    static Axes y_up() { return {}; }                                             ///< glTF, OpenXR
    static Axes z_up() { return {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}; }              ///< Blender, most CAD
    static Axes z_up_x_forward() { return {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}}; }   ///< ROS
    static Axes y_up_left_handed() { return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}; }  ///< Unity
    static Axes z_up_left_handed() { return {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}; }  ///< Unreal
};

/// A `Motion` in the program's world. Moving the rig adds nothing to either velocity.
struct WorldMotion {
    Pose pose;
    std::optional<glm::vec3> velocity;          ///< World units a second.
    std::optional<glm::vec3> angular_velocity;  ///< rad/s, in the sense of `glm::angleAxis`. Scale leaves it alone.
};

/// What an audio engine asks for, in the program's world.
struct Listener {
    Pose pose;
    glm::vec3 forward{0.0F};
    glm::vec3 up{0.0F};
    glm::vec3 velocity{0.0F};  ///< Zero where the runtime tells none.
    PerEye<glm::vec3> ears;
};

/// Places the user's room (tracking space) in the program's world. A world pose uses the program's axes for its own
/// directions too: with `Axes::z_up()`, a head looks along its own +Y.
///
/// A change that is not finite, or a scale that is not above zero, is refused and changes nothing.
class Rig {
public:
    /// Declare these once. For millimetres, `units_per_metre` is 1000.
    Result<> set_convention(const Axes& axes, float units_per_metre = 1.0F);
    Axes axes() const { return {basis_[0], basis_[1], -basis_[2]}; }

    /// Where the tracking space's origin is in the world.
    const Pose& origin() const { return origin_; }
    Result<> set_origin(const Pose& origin);

    /// The user's size in the world: at 10, one step covers ten metres of it. `pivot`, in tracking space, stays put.
    float scale() const { return scale_; }
    Result<> set_scale(float scale, glm::vec3 pivot = glm::vec3(0.0F));

    /// By a vector in the world.
    Result<> move(glm::vec3 offset);

    /// About the rig's own up, positive to the user's left. `pivot`, in tracking space, stays put: pass the head's.
    Result<> turn(float radians, glm::vec3 pivot = glm::vec3(0.0F));

    /// World units in one metre of the user's room.
    float world_per_metre() const { return scale_ * units_per_metre_; }

    glm::vec3 to_world(glm::vec3 point) const;
    Pose to_world(const Pose& pose) const;
    WorldMotion to_world(const Motion& motion) const;
    Ray to_world(const Ray& ray) const;
    DepthRange to_world(const DepthRange& metres) const;
    glm::vec3 to_tracking(glm::vec3 point) const;
    Pose to_tracking(const Pose& pose) const;
    Ray to_tracking(const Ray& ray) const;

    /// The world ray along which a pose in tracking space looks or points.
    Ray ray(const Pose& pose) const;
    Listener listener(const Motion& head) const;

    /// From the world to the space of an eye given in tracking space: right-handed, looking along -Z, in world units.
    glm::mat4 view_matrix(const Pose& eye) const;

private:
    glm::vec3 direction_to_world(glm::vec3 direction) const;

    glm::mat3 basis_{1.0F};    ///< Turns our axes into the program's; a mirroring if those are left-handed.
    float handedness_ = 1.0F;  ///< The determinant of `basis_`.
    float units_per_metre_ = 1.0F;
    float scale_ = 1.0F;
    Pose origin_;
};

}  // namespace vergence
