#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "demo/ball.hpp"
#include "demo/demo.hpp"
#include "demo/gadgets.hpp"

namespace viewer {

/// Something that a prop did.
struct PropEvent {
    vergence::ObjectId object = 0;
    const char* change = "";  ///< "on", "off", "landed" or "returned".
    glm::vec3 position{0.0F};
};

/// The things in a demo scene that the user can work: balls, the lamp's switch, the gadgets and the door.
class Props {
public:
    static constexpr vergence::ObjectId lever = Solids::door + 1;
    static constexpr vergence::ObjectId first_ball = lever + 1;

    /// "door", "switch", a gadget's, or "ball 1" and so on.
    static std::string name(vergence::ObjectId object);

    /// A scene for each part that moves or hides. `place` takes their models in the same order.
    static std::vector<Scene> meshes(const Demo& demo);

    explicit Props(const Demo& demo);

    /// Tells `interaction` how each is handled.
    void introduce(vergence::Interaction& interaction) const;

    /// Radians from on.
    float lever_angle() const { return lever_angle_; }

    std::optional<vergence::Contact> nearest(glm::vec3 centre, float radius) const;
    std::optional<vergence::Pose> pose_of(vergence::ObjectId object) const;

    /// The ball round a thing that a hand would reach for, as centre and radius. Absent for the door.
    std::optional<glm::vec4> handle_of(vergence::ObjectId object, glm::vec3 near_point = {}) const;

    void react(const vergence::InteractionEvent& event, std::vector<PropEvent>& events);
    void hold(const vergence::Held& held);
    void advance(float seconds, const Solids& solids, std::vector<PropEvent>& events);

    void place(std::span<const Model> meshes, std::vector<Placed>& models) const;

private:
    bool is_ball(vergence::ObjectId object) const {
        return object >= first_ball && object - first_ball < balls_.size();
    }
    vergence::Pose lever_pose() const;
    void set_lamp(bool on, std::vector<PropEvent>& events);
    void react_to_gadget(const vergence::InteractionEvent& event, std::vector<PropEvent>& events);

    std::vector<Ball> balls_;
    Gadgets gadgets_;
    Bounds door_;
    vergence::Pose lever_when_on_;
    float lever_angle_ = 0.0F;
    bool lever_is_held_ = false;
    bool lamp_on_ = true;
};

}  // namespace viewer
