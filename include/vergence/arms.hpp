#pragma once

#include <chrono>
#include <optional>

#include <glm/vec3.hpp>

#include <vergence/pose.hpp>
#include <vergence/sides.hpp>

namespace vergence {

/// The wrist of an adult's hand that holds a controller, from the controller's OpenXR grip pose.
/// The wrist's -Z is along the fingers, and its +Y out of the back of the hand. A grip that is not valid comes
/// back as it is, and `Arms` takes that for an absent hand.
Pose wrist_from_grip(Hand hand, Pose grip);

/// Metres.
struct BodySize {
    float upper_arm = 0;
    float forearm = 0;
    float shoulder_width = 0;  ///< From joint to joint.
    float neck = 0;            ///< How far the shoulder joints are below the eyes.

    /// From the floor to the top of the head, which is about 1.07 times the height of the eyes.
    /// Clamped to between 0.5 and 2.5 m. A height that is not a finite number above zero counts as 1.7 m.
    static BodySize from_height(float height = 1.7F);
};

/// Absent for a hand that is not tracked. A pose that is not valid counts as absent.
using Wrists = PerHand<std::optional<Pose>>;

/// In tracking space. The chest faces between the head and the hands, and each shoulder follows its hand a little.
/// A head that is not valid counts as `Pose{}`, and a size with a length that is not above zero as the default.
PerHand<glm::vec3> estimate_shoulders(const BodySize& size, const Pose& head, const Wrists& wrists);

/// In tracking space. The bones always have the lengths of the `BodySize`.
struct Arm {
    glm::vec3 shoulder{0.0F};
    glm::vec3 elbow{0.0F};
    Pose wrist;            ///< As given, unless that is beyond reach: then as near to it as the arm gets.
    bool reached = false;  ///< False too for an absent hand, whose arm hangs at the side.
    bool tracked = false;  ///< The hand was present.
};

/// Both arms, from the headset and the hands alone. It remembers how each was last bent, so that elbows never flip.
class Arms {
public:
    /// A size with a length that is not a finite number above zero counts as the default.
    explicit Arms(const BodySize& size = BodySize::from_height());

    /// Once a frame, in tracking space. In the time `elapsed`, an elbow swings about the line from shoulder to wrist
    /// at up to 1.1 m/s. A head that is not valid leaves the arms as they were.
    const PerHand<Arm>& update(const Pose& head, const Wrists& wrists, std::chrono::duration<float> elapsed);

    /// Forgets the last bends. `update` does so by itself when the head jumps, as at a recenter.
    void reset() { bends_ = {}; }

    const Arm& operator[](Hand hand) const { return arms_[hand]; }
    const BodySize& size() const { return size_; }

private:
    /// Unit vectors at right angles.
    struct Bend {
        glm::vec3 along{0.0F};  ///< From the shoulder to the wrist.
        glm::vec3 out{0.0F};    ///< From that line to the elbow.
    };

    Bend next_bend(Hand hand, const Pose& head, glm::vec3 shoulder, const Pose& wrist, float seconds) const;

    BodySize size_;
    Pose head_;
    PerHand<Arm> arms_;
    PerHand<std::optional<Bend>> bends_;
};

}  // namespace vergence
