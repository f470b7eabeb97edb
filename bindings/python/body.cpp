#include <vergence/arms.hpp>
#include <vergence/ik.hpp>

#include "module.hpp"

namespace vergence::python {
namespace {

void bind_hands(nb::module_& module) {
    ENUMERATION(module, Finger, "A finger.", thumb, index, middle, ring, little);
    ENUMERATION(module, JointSource, "Whether cameras see the fingers.", unknown, measured, inferred);
    RECORD(module, Joint, "Its -Z is along the bone, and its +Y out of the back of the hand.", pose, radius);
    auto joints = RECORD(module, HandJoints, "A tracked hand's 26 joints, in OpenXR's order.", joints, source);
    joints.def_prop_ro("palm", &HandJoints::palm)
        .def_prop_ro("wrist", &HandJoints::wrist)
        .def("tip", &HandJoints::tip, "finger"_a, nb::rv_policy::copy)
        .def_prop_ro("pinch", &HandJoints::pinch, "0 to 1.")
        .def_prop_ro("fist", &HandJoints::fist, "0 to 1.")
        .def("grip", &HandJoints::grip, "hand"_a)
        .def_prop_ro("aim", &HandJoints::aim)
        .def_prop_ro(
            "positions",
            [](const HandJoints& self) {
                std::vector<glm::vec3> positions;
                positions.reserve(self.joints.size());
                for (const Joint& joint : self.joints) positions.push_back(joint.pose.position);
                return positions;
            },
            "26 by 3.");
    add_repr(joints, {"wrist", "pinch", "fist", "source"});
    module.def("posed_hand", &posed_hand, "hand"_a, "grip"_a, "controls"_a,
               "Fingers for a hand whose own are not tracked.");
    RECORD(module, HandLook, "What `draw_hands` draws.", arms, pointers, body_height);

    using Vertex = TriangleMesh::Vertex;
    nb::class_<TriangleMesh> mesh(module, "TriangleMesh", "In tracking space. The arrays share its memory.");
    for (const auto& [name, offset] : {std::pair{"positions", offsetof(Vertex, position)},
                                       {"normals", offsetof(Vertex, normal)},
                                       {"colors", offsetof(Vertex, color)}}) {
        mesh.def_prop_ro(
            name,
            [offset = offset](nb::pointer_and_handle<TriangleMesh> self) {
                const std::vector<Vertex>& vertices = self.p->vertices;
                const char* const first =
                    vertices.empty() ? nullptr : reinterpret_cast<const char*>(vertices.data()) + offset;
                return make_array(Number::f32, {{std::ssize(vertices), sizeof(Vertex)}, {3, sizeof(float)}}, first,
                                  self.h);
            },
            nb::sig(("def " + std::string(name) + "(self) -> numpy.typing.NDArray[numpy.float32]").c_str()));
    }
    mesh.def_prop_ro(
        "indices",
        [](nb::pointer_and_handle<TriangleMesh> self) {
            return make_array(Number::u32, {{std::ssize(self.p->indices) / 3, 12}, {3, 4}}, self.p->indices.data(),
                              self.h);
        },
        nb::sig("def indices(self) -> numpy.typing.NDArray[numpy.uint32]"), "A row for each triangle.");
}

void bind_ik(nb::module_& module) {
    REPORT(module, TwoBoneSolution, "Where a limb's middle joint and its end are.", joint, end, reached);
    nb::class_<OrientedTwoBone, TwoBoneSolution>(module, "OrientedTwoBone", "Each bone lies along its own -Z.")
        .def_ro("upper", &OrientedTwoBone::upper)
        .def_ro("lower", &OrientedTwoBone::lower);
    module.def("solve_two_bone", &solve_two_bone, "root"_a, "target"_a, "pole"_a, "upper"_a, "lower"_a,
               "Bends a limb toward the point `pole`, so that it ends at `target`.");
    module.def("orient_two_bone", &orient_two_bone, "root"_a, "target"_a, "pole"_a, "upper"_a, "lower"_a,
               "`solve_two_bone`, with both joints' rotations.");
    module.def("estimate_elbow", &estimate_elbow, "hand"_a, "head"_a, "shoulder"_a, "wrist"_a, "upper"_a, "lower"_a,
               "Where a person's elbow is likely to be.");
    RECORD(module, LimbJoint, "A joint in its parent's space, as in glTF.", translation, rotation, scale);
    RECORD(module, Limb, "Three joints, each the parent of the next.", root, middle, end);
    RECORD(module, LimbGoal, "In the space of the root's parent.", target, pole, up, up_axis, blend);
    module.def("apply_two_bone", &apply_two_bone, "limb"_a, "goal"_a,
               "Changes the limb's rotations. Says whether it reaches.");

    RECORD(module, BodySize, "Metres.", upper_arm, forearm, shoulder_width, neck)
        .def_static("from_height", &BodySize::from_height, "height"_a = 1.7F);
    REPORT(module, Arm, "In tracking space.", shoulder, elbow, wrist, reached, tracked);
    module.def("wrist_from_grip", &wrist_from_grip, "hand"_a, "grip"_a, "The wrist of a hand that holds a controller.");
    module.def("estimate_shoulders", &estimate_shoulders, "size"_a, "head"_a, "wrists"_a, "In tracking space.");
    nb::class_<Arms>(module, "Arms", "Both arms, from the headset and the hands alone.")
        .def(nb::init<const BodySize&>(), "size"_a = BodySize::from_height())
        .def("update", &Arms::update, "head"_a, "wrists"_a, "elapsed"_a, "Once a frame. A wrist may be None.")
        .def("reset", &Arms::reset)
        .def("__getitem__", &Arms::operator[], nb::rv_policy::copy)
        .def_prop_ro("size", &Arms::size, nb::rv_policy::copy);
}

}  // namespace

void bind_body(nb::module_& module) {
    bind_hands(module);
    bind_ik(module);
}

}  // namespace vergence::python
