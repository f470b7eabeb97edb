#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>

#include <vergence/comfort.hpp>
#include <vergence/hand_joints.hpp>
#include <vergence/handling.hpp>
#include <vergence/input.hpp>
#include <vergence/interaction_event.hpp>
#include <vergence/pointer_line.hpp>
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

    /// Pushing a stick forward aims a teleport, turning it chooses the way to face, and letting it go teleports.
    bool stick_teleport = false;
    /// A bare hand that touches nothing points while it pinches, unless `Alias::pointer` is bound for it.
    bool pinch_teleport = true;

    Comfort comfort{};           ///< The user's own choices, as from the menu, lie over these.
    float walking_speed = 1.5F;  ///< m/s
    float step_height = 0.3F;    ///< What is lower is stepped on or over.
    float turn_speed = 1.75F;    ///< rad/s, for smooth turning.

    /// A grip that closes on nothing drags the world. Two turn it and scale it too, keeping `Rig::scale` in a range.
    bool drag_world = false;
    float least_scale = 0.01F;
    float most_scale = 100.0F;

    /// A head that goes through a surface sees nothing and cannot teleport. After 2 s the user is moved back.
    bool walls_stop_head = true;
};

struct Held {
    ObjectId object = 0;
    Pose pose;           ///< Where to put it, in the world.
    float scale = 1.0F;  ///< See `Handling::scale`.
    ObjectId place = 0;  ///< The one that it would snap into if it were let go now.
};

/// Pointing, moving, grabbing, using and throwing, driven by the aliases. It draws nothing and moves nothing but the
/// rig: it gives poses, lines and events. `Session::drive` runs it every frame.
class Interaction {
public:
    [[nodiscard]] static Result<Interaction> create(WorldQueries world, const InteractionOptions& options = {});

    Interaction(Interaction&&) noexcept;
    Interaction& operator=(Interaction&&) noexcept;
    ~Interaction();

    const InteractionOptions& options() const;
    [[nodiscard]] Result<> set_options(const InteractionOptions& options);

    /// Replaces what was set for that thing, and a hand that holds it lets go. `forget` makes it a plain thing again,
    /// and frees its place. Neither may be called from a query.
    [[nodiscard]] Result<> set_handling(ObjectId object, Handling handling);
    [[nodiscard]] Result<> forget(ObjectId object);

    /// A mechanism's. They are absent for any other thing. A value that is set gives no event.
    std::optional<float> value(ObjectId object) const;
    std::optional<Pose> mechanism_pose(ObjectId object) const;
    [[nodiscard]] Result<> set_value(ObjectId object, float value);

    struct Moment {
        std::span<const Device> devices;
        Time time;
        float floor_height = 0.0F;  ///< In tracking space.
        bool recentered = false;
        bool changing_scene = false;  ///< It then acts as if it were not enabled.
        bool keeps_events = false;    ///< The program missed those of the last update, so new ones are added to them.
        bool is_placeholder = false;  ///< No frame could be made, and nothing happens.
        bool menu_is_open = false;    ///< Nothing is then used or pointed at, and the user stays. Hands still hold.
        bool focused = true;
        PerHand<const HandJoints*> joints{};
        ComfortChoices choices{};
    };

    /// Once a frame, after the input's update and before the views are made.
    void update(const Moment& moment, const Input& input, Rig& rig);

    /// If the rig has been moved since `update`, this brings lines and held things along.
    void follow(const Rig& rig);

    /// What the last update asks to be shown and felt.
    struct Feedback {
        float blink = 0.0F;
        float vignette = 0.0F;    ///< 0 to 1.
        PerHand<float> ticks{};   ///< The amplitude of a short pulse, or 0.
        PerHand<bool> touches{};  ///< Something that can be grabbed.
        PerHand<PointerLine> pointers{};
        Comfort comfort{};  ///< The program's.
    };
    Feedback feedback() const;

    /// Stands for this object even when that is moved, and for nothing once it is gone.
    class Handle;
    Handle handle();

    /// While it is off, all that was begun ends as cancelled and nothing begins.
    void set_enabled(bool enabled);

    /// These are of the last update, and last until the next.
    std::span<const InteractionEvent> events() const;
    PointerLine pointer(Hand hand) const;
    std::optional<Held> held(Hand hand) const;
    ObjectId touched(Hand hand) const;
    ObjectId distant(Hand hand) const;  ///< What a grab would fetch from a distance.
    float blink() const;                ///< How dark the view should be, 0 to 1.

private:
    struct State;
    explicit Interaction(std::shared_ptr<State> state);
    State& state() const;

    mutable std::shared_ptr<State> state_;  ///< Null after a move, until it is used again.
};

class Interaction::Handle {
public:
    /// One that shares its state with the original.
    std::optional<Interaction> lock() const;

private:
    friend class Interaction;
    std::shared_ptr<std::weak_ptr<State>> state_;
};

/// Moves the rig so that `feet`, the floor under the head in tracking space, is at `target` in the world, after
/// turning the user by `radians` to their left.
[[nodiscard]] Result<> teleport(Rig& rig, glm::vec3 feet, glm::vec3 target, float radians = 0.0F);

}  // namespace vergence
