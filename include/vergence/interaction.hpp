#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>

#include <vergence/input.hpp>
#include <vergence/interaction_event.hpp>
#include <vergence/rig.hpp>
#include <vergence/world_queries.hpp>

namespace vergence {

enum class PointerShape { laser, arc };

/// Lengths are metres of the user's room, so they follow the rig's scale. Angles are radians.
struct InteractionOptions {
    PointerShape pointer = PointerShape::arc;
    float laser_reach = 30.0F;
    float arc_speed = 8.0F;  ///< m/s: the arc is the flight of a ball thrown this fast.

    bool teleport = true;
    float steepest_ground = 0.6F;
    float headroom = 1.5F;    ///< Or more, for a user who is taller.
    float elbow_room = 0.2F;  ///< Kept clear round the spot, so that the head lands in no wall.
    Duration blink_out = std::chrono::milliseconds(60);
    Duration blink_in = std::chrono::milliseconds(150);

    float snap_turn = 0.5235988F;  ///< At the d-pad's left and right: 30°. 0 turns it off.
    float touch_radius = 0.07F;    ///< Round the grip.
};

/// What to draw for one hand's pointer.
struct PointerLine {
    std::span<const glm::vec3> points;  ///< In the world, from the hand. Empty while the pointer is off.
    std::optional<SurfaceHit> hit;
    bool can_teleport = false;
};

struct Held {
    ObjectId object = 0;
    Pose pose;  ///< Where to put it, in the world.
};

/// Pointing, teleporting, turning, grabbing, using and throwing, driven by the aliases. It draws nothing and moves
/// nothing but the rig: it gives poses, lines and events. `Session::drive` runs it every frame.
class Interaction {
public:
    [[nodiscard]] static Result<Interaction> create(WorldQueries world, const InteractionOptions& options = {});

    Interaction(Interaction&&) noexcept;
    Interaction& operator=(Interaction&&) noexcept;
    ~Interaction();

    struct Moment {
        std::span<const Device> devices;
        Time time;
        float floor_height = 0.0F;  ///< In tracking space.
        bool recentered = false;
        bool changing_scene = false;  ///< It then acts as if it were not enabled.
        bool keeps_events = false;    ///< The program missed those of the last update, so new ones are added to them.
        bool is_placeholder = false;  ///< No frame could be made, and nothing happens.
    };

    /// Once a frame, after the input's update and before the views are made.
    void update(const Moment& moment, const Input& input, Rig& rig);

    /// Calls `update`, and gives `blink()`. It follows this object when that is moved, and does nothing once it is
    /// gone.
    using Updater = std::function<float(const Moment& moment, const Input& input, Rig& rig)>;
    Updater updater();

    /// While it is off, all that was begun ends as cancelled and nothing begins.
    void set_enabled(bool enabled);

    /// These are of the last update, and last until the next.
    std::span<const InteractionEvent> events() const;
    PointerLine pointer(Hand hand) const;
    std::optional<Held> held(Hand hand) const;
    ObjectId touched(Hand hand) const;
    float blink() const;  ///< How dark the view should be, 0 to 1.

private:
    struct State;
    explicit Interaction(std::shared_ptr<State> state);
    State& state() const;

    mutable std::shared_ptr<State> state_;  ///< Null after a move, until it is used again.
};

/// Moves the rig so that `feet`, the floor under the head in tracking space, is at `target` in the world, after
/// turning the user by `radians` to their left.
[[nodiscard]] Result<> teleport(Rig& rig, glm::vec3 feet, glm::vec3 target, float radians = 0.0F);

}  // namespace vergence
