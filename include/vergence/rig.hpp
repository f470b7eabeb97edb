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

/// A `Motion` in the program's world. Moving the rig adds nothing to either velocity; `Rig::set_velocity` does.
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
/// The rig's position is kept in doubles. World positions that are floats, here and everywhere else in Vergence, are
/// measured from `reference()`; those named "absolute" are doubles, and measured from the world's own origin.
///
/// A change that is not finite, or that takes `world_per_metre()` outside 1e-24 to 1e24, is refused and changes
/// nothing.
class Rig {
public:
    /// Declare these once. For millimetres, `units_per_metre` is 1000.
    [[nodiscard]] Result<> set_convention(const Axes& axes, float units_per_metre = 1.0F);
    Axes axes() const { return {basis_[0], basis_[1], -basis_[2]}; }
    float units_per_metre() const { return units_per_metre_; }

    /// Where the rig is in the world. Tracking space's origin is `user_height()` above it.
    Pose origin() const { return {glm::vec3(position_ - reference_), orientation_}; }
    [[nodiscard]] Result<> set_origin(const Pose& origin);
    glm::dvec3 absolute_position() const { return position_; }
    [[nodiscard]] Result<> set_absolute_position(glm::dvec3 position);

    /// An absolute point, at first zero. Floats are good to 0.1 mm only within about 1 km of it, so in a larger world
    /// keep it near the user. Setting it does not move the rig.
    glm::dvec3 reference() const { return reference_; }
    [[nodiscard]] Result<> set_reference(glm::dvec3 point);

    /// The user's size in the world: at 10, one step covers ten metres of it. `pivot`, in tracking space, stays put;
    /// without one, `origin()` does.
    float scale() const { return scale_; }
    [[nodiscard]] Result<> set_scale(float scale);
    [[nodiscard]] Result<> set_scale(float scale, glm::vec3 pivot);

    /// The user's own choices, which the `SettingsMenu` sets. They stay when the program places or scales the rig.
    /// The scale multiplies `scale()`. The height lifts the user by that many metres of their room.
    float user_scale() const { return user_scale_; }
    [[nodiscard]] Result<> set_user_scale(float scale);
    [[nodiscard]] Result<> set_user_scale(float scale, glm::vec3 pivot);
    float user_height() const { return user_height_; }
    [[nodiscard]] Result<> set_user_height(float metres);

    /// By a vector in the world.
    [[nodiscard]] Result<> move(glm::vec3 offset);

    /// About the rig's own up, positive to the user's left. `pivot`, in tracking space, stays put: pass the head's.
    [[nodiscard]] Result<> turn(float radians, glm::vec3 pivot = glm::vec3(0.0F));

    /// Tells how fast the program is moving the rig, as in a vehicle: world units a second, and rad/s about `origin()`.
    /// It moves nothing. Every `WorldMotion` includes it, so a thing that is let go keeps up with the vehicle.
    [[nodiscard]] Result<> set_velocity(glm::vec3 velocity, glm::vec3 angular_velocity = glm::vec3(0.0F));
    glm::vec3 velocity() const { return velocity_; }
    glm::vec3 angular_velocity() const { return angular_velocity_; }

    /// World units in one metre of the user's room.
    float world_per_metre() const { return scale_ * user_scale_ * units_per_metre_; }

    /// From tracking space to the world, with the axes and the scale: a model matrix for what is in the user's room.
    glm::mat4 matrix() const;

    glm::vec3 to_world(glm::vec3 point) const;
    Pose to_world(const Pose& pose) const;
    WorldMotion to_world(const Motion& motion) const;
    Ray to_world(const Ray& ray) const;
    DepthRange to_world(const DepthRange& metres) const;
    glm::dvec3 to_absolute(glm::vec3 point) const;
    glm::vec3 to_tracking(glm::vec3 point) const;
    Pose to_tracking(const Pose& pose) const;
    Ray to_tracking(const Ray& ray) const;

    /// The world ray along which a pose in tracking space looks or points.
    Ray ray(const Pose& pose) const;

    Listener listener(const Motion& head) const;

    /// From the world to the space of an eye given in tracking space: right-handed, looking along -Z, in world units.
    glm::mat4 view_matrix(const Pose& eye) const;
    glm::dmat4 absolute_view_matrix(const Pose& eye) const;

private:
    glm::vec3 direction_to_world(glm::vec3 direction) const;
    /// From the rig's position to a point of tracking space, in the world.
    glm::dvec3 offset_to(glm::vec3 point) const;
    glm::dmat4 view_matrix_from(glm::dvec3 zero, const Pose& eye) const;
    /// Becomes `changed`, moved so that `pivot` stays put, unless that is out of range.
    [[nodiscard]] Result<> become(Rig changed, std::optional<glm::vec3> pivot = {});

    glm::mat3 basis_{1.0F};  ///< Turns our axes into the program's; a mirroring if those are left-handed.
    float units_per_metre_ = 1.0F;
    float scale_ = 1.0F;
    float user_scale_ = 1.0F;
    float user_height_ = 0.0F;
    glm::dvec3 position_{0.0};
    glm::dvec3 reference_{0.0};
    glm::quat orientation_{1.0F, 0.0F, 0.0F, 0.0F};
    glm::vec3 velocity_{0.0F};
    glm::vec3 angular_velocity_{0.0F};
};

}  // namespace vergence
