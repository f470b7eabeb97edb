#pragma once

#include <optional>
#include <vector>

#include <vergence/sides.hpp>
#include <vergence/world_queries.hpp>

namespace vergence {

/// What happens when the second hand grabs a thing.
enum class TwoHands {
    take_over,
    aim,    ///< The first hand carries it, and it turns to follow the second: a rifle, a spade.
    scale,  ///< It moves, turns and grows with the line between the hands.
};

/// Where a thing goes if it is let go nearby. It takes one thing at a time.
struct SnapPlace {
    ObjectId id = 0;             ///< Not 0. Things that name the same id share the place.
    std::optional<Pose> pose{};  ///< In the world. Without one, it is wherever `pose_of(id)` says: a holster.
    float radius = 0.15F;        ///< World units.
};

/// A thing that only slides or turns. Its value is in world units along its axis, or in radians about it.
struct Mechanism {
    enum class Kind {
        button,  ///< A fingertip or a controller's tip pushes it along the axis, as does `use`. It springs back.
        slider,
        hinge,  ///< A lever or a door. It follows the hand's place round the axis.
        knob,   ///< It follows the hand's twist about the axis.
    };

    Kind kind = Kind::slider;
    Pose rest{};              ///< Its pose at value 0. The axis goes through its origin; a button's face is there.
    glm::vec3 axis{1, 0, 0};  ///< In its own space. A turn is in the sense of `glm::angleAxis`.
    float least = 0.0F;
    float most = 1.0F;
    float value = 0.0F;         ///< At first.
    int detents = 0;            ///< 0, or 2 to 1000 evenly spaced stops, ends included. It settles in the nearest.
    bool springs_back = false;  ///< To its first value, when it is let go.
    float tick = 0.5F;          ///< The amplitude of the pulse at a detent or a limit, 0 to 1.
    float radius = 0.02F;       ///< Of a button's face, in world units.
    ObjectId mount = 0;         ///< Unless this is 0, `rest` is relative to that thing's pose: a vehicle's, say.
};

/// How one thing is to be held. See `Interaction::set_handling`.
struct Handling {
    TwoHands two_hands = TwoHands::take_over;
    float scale = 1.0F;  ///< Its size at first, for `TwoHands::scale`, which keeps it within the next two.
    float least_scale = 0.1F;
    float most_scale = 10.0F;

    /// Its pose relative to the grip's pose in the world, at scale 1. Without one it is taken as it lies.
    PerHand<std::optional<Pose>> in_hand{};

    float grab_distance = 0.0F;  ///< Metres of the user's room, up to 100: it flies to a hand that points from so far.
    std::vector<SnapPlace> places{};
    std::optional<Mechanism> mechanism{};  ///< With one, the rest does not apply.
};

}  // namespace vergence
