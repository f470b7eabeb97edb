#pragma once

#include <cstdint>
#include <vector>

#include <vergence/arms.hpp>
#include <vergence/controller.hpp>
#include <vergence/hand_joints.hpp>
#include <vergence/pointer_line.hpp>
#include <vergence/rig.hpp>

/// What `SessionOptions::draw_hands` draws, as plain data. `Frame::hand_mesh` has all of it for one frame.
namespace vergence {

/// In tracking space, so `Rig::matrix` is its model matrix. Front faces are counter-clockwise there.
struct TriangleMesh {
    struct Vertex {
        glm::vec3 position{0.0F};
        glm::vec3 normal{0.0F};  ///< Unit length, or zero for what shines by itself.
        glm::vec3 color{1.0F};   ///< Linear.
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;  ///< Three to a triangle.
};

struct HandLook {
    bool arms = false;  ///< With them comes a hand round each controller.
    bool pointers = true;
    float body_height = 1.7F;  ///< Metres, for the arms.
};

// Each of these appends to `mesh`. What has no valid pose adds nothing.

/// A controller with the parts that its profile has, as its controls stand, or a tracker. The parts in `marked` glow.
void add_device(TriangleMesh& mesh, const Device& device, const Controller& controls, ControlMask marked = 0);

/// One smooth surface.
void add_hand(TriangleMesh& mesh, Hand hand, const HandJoints& joints);

/// A sleeve, from the shoulder to the wrist.
void add_arm(TriangleMesh& mesh, const Arm& arm);

/// The line, and its marker: a ring where the user can teleport, a dot on a thing with an id, and otherwise a cross.
void add_pointer(TriangleMesh& mesh, const PointerLine& line, const Rig& rig);

/// Fingers for a hand whose own are not tracked: round its controller, or else pinching and grasping.
HandJoints posed_hand(Hand hand, const Pose& grip, const Controller& controls);

/// Where `add_device` puts a control, relative to the grip.
glm::vec3 place_of(Control control, const Controller& controls);

}  // namespace vergence
