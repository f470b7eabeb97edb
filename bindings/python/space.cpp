#include <vergence/headset.hpp>
#include <vergence/panel_shape.hpp>

#include "module.hpp"

namespace vergence::python {
namespace {

void bind_poses(nb::module_& module) {
    ENUMERATION(module, Eye, "A side.", left, right);
    ENUMERATION(module, Hand, "A side.", left, right);
    RECORD(module, Pose, "A place and a way of facing: +Y up, -Z forward, metres. The quaternion is x, y, z, w.",
           position, orientation)
        .def(
            "__mul__", [](const Pose& parent, const Pose& child) { return parent * child; }, nb::is_operator())
        .def("__mul__", [](const Pose& pose, glm::vec3 point) { return pose * point; }, nb::is_operator());
    RECORD(module, Ray, "The direction is of unit length.", origin, direction);
    RECORD(module, Motion, "A pose and its rates in tracking space: m/s and rad/s.", pose, velocity, angular_velocity);
    RECORD(module, WorldMotion, "A pose and its rates in the program's world.", pose, velocity, angular_velocity);
    REPORT(module, Listener, "What an audio engine asks for, in the world.", pose, forward, up, velocity, ears);

    module.def("inverse", nb::overload_cast<const Pose&>(&inverse), "pose"_a, "The pose that undoes this one.");
    module.def("to_matrix", &to_matrix, "pose"_a, "A 4x4 array that acts on column vectors.");
    module.def("is_valid", nb::overload_cast<const Pose&>(&is_valid), "pose"_a, "Finite, with a unit quaternion.");
    module.def("yaw_of", &yaw_of, "orientation"_a, "Radians about +Y, positive to the left; 0 faces -Z.");
    module.def("from_yaw", &from_yaw, "radians"_a, "A quaternion that turns about +Y.");
    module.def("levelled", &levelled, "pose"_a, "The same position and yaw, with no pitch or roll.");
}

void bind_optics(nb::module_& module) {
    RECORD(module, Frustum, "Where a view cuts its own z = -1 plane. These are tangents.", left, right, bottom, top)
        .def_static("symmetric", &Frustum::symmetric, "horizontal"_a, "vertical"_a, "From whole angles in radians.")
        .def_prop_ro("width", &Frustum::width)
        .def_prop_ro("height", &Frustum::height)
        .def_prop_ro("aspect", &Frustum::aspect)
        .def_prop_ro("horizontal_angle", &Frustum::horizontal_angle)
        .def_prop_ro("vertical_angle", &Frustum::vertical_angle)
        .def("to_uv", &Frustum::to_uv, "tangent"_a, "Where a point of the plane falls; (0, 0) is the top left.")
        .def("from_uv", &Frustum::from_uv, "uv"_a);
    RECORD(module, EyeGeometry, "An eye, relative to the head.", pose, frustum);
    REPORT(module, FieldOfView, "What both eyes span together, in radians.", horizontal, vertical, overlap);
    ENUMERATION(module, ClipSpace, "Whose convention a projection follows.", vulkan, opengl, direct3d);
    RECORD(module, DepthRange, "The clip planes. Reversed, the near one has depth 1.", nearest, farthest, reversed);
    ENUMERATION(module, FrustumMode, "Symmetric is for renderers that take only a field of view.", device, symmetric);
    RECORD(module, Framing, "How an eye's picture lies in its target.", mode, margin);
    module.def("field_of_view", &field_of_view, "eyes"_a, "Before any hidden area is taken off.");
    module.def("projection", &projection, "frustum"_a, "space"_a, "depth"_a = DepthRange{}, "From eye to clip space.");

    nb::class_<Culler>(module, "Culler", "Keeps whatever either eye sees, in the world.")
        .def("sees_sphere", &Culler::sees_sphere, "centre"_a, "radius"_a)
        .def("sees_box", &Culler::sees_box, "min"_a, "max"_a);
    nb::class_<HiddenArea>(module, "HiddenArea", "What nobody sees of an eye's target: three points to a triangle.")
        .def_prop_ro("empty", &HiddenArea::empty)
        .def_prop_ro("tangents", &HiddenArea::tangents, "On the eye's z = -1 plane.")
        .def_prop_ro("target", &HiddenArea::target, "From (0, 0) at the top left to (1, 1).")
        .def("clip", &HiddenArea::clip, "space"_a, "As clip-space x and y.");

    RECORD(module, Headset, "The optics of a simulated headset.", name, refresh_hz, eye_size, eyes, hidden_triangles);
    module.def("default_headset", &default_headset, "Canted and asymmetric, and small enough to render in software.");
    module.def("built_in_headset_names", &built_in_headset_names, "What `built_in_headset` takes.");
    module.def("built_in_headset", &built_in_headset, "name"_a, "Letter case and hyphens do not matter.");
    module.def("load_headset", &load_headset, "file"_a, "From a JSON file.");

    REPORT(module, PanelHit, "A point of a panel. (0, 0) is its top left.", point, normal, uv, distance);
    RECORD(module, PanelShape, "A rectangle, flat or bent. A radius of 0 is flat.", centre, size, radius)
        .def("point_at", &PanelShape::point_at, "uv"_a)
        .def("hit", &PanelShape::hit, "ray"_a);
}

void bind_rig(nb::module_& module) {
    RECORD(module, Axes, "Which way a program's world lies.", right, up, forward)
        .def_static("y_up", &Axes::y_up, "glTF, OpenXR")
        .def_static("z_up", &Axes::z_up, "Blender, MuJoCo, most CAD")
        .def_static("z_up_x_forward", &Axes::z_up_x_forward, "ROS")
        .def_static("y_up_left_handed", &Axes::y_up_left_handed, "Unity")
        .def_static("z_up_left_handed", &Axes::z_up_left_handed, "Unreal");

    using Pivot = std::optional<glm::vec3>;
    const glm::vec3 zero(0.0F);
    nb::class_<Rig> rig(module, "Rig", "Places the user's room, which is tracking space, in the program's world.");
    rig.def(nb::init<>())
        .def("__copy__", [](const Rig& self) { return self; })
        .def("set_convention", &Rig::set_convention, "axes"_a, "units_per_metre"_a = 1.0F, "Declare these once.")
        .def_prop_ro("axes", &Rig::axes)
        .def_prop_ro("units_per_metre", &Rig::units_per_metre)
        .def_prop_ro("origin", &Rig::origin, "Where the rig is in the world.")
        .def("set_origin", &Rig::set_origin, "origin"_a)
        .def_prop_ro("absolute_position", &Rig::absolute_position)
        .def("set_absolute_position", &Rig::set_absolute_position, "position"_a)
        .def_prop_ro("reference", &Rig::reference, "World positions are measured from here. Keep it near the user.")
        .def("set_reference", &Rig::set_reference, "point"_a)
        .def_prop_ro("scale", &Rig::scale, "The user's size in the world.")
        .def(
            "set_scale",
            [](Rig& self, float scale, Pivot pivot) {
                return pivot ? self.set_scale(scale, *pivot) : self.set_scale(scale);
            },
            "scale"_a, "pivot"_a = nb::none(), "The pivot, in tracking space, stays put.")
        .def_prop_ro("user_scale", &Rig::user_scale)
        .def("set_user_scale", nb::overload_cast<float>(&Rig::set_user_scale), "scale"_a)
        .def_prop_ro("user_height", &Rig::user_height)
        .def("set_user_height", &Rig::set_user_height, "metres"_a)
        .def("move", &Rig::move, "offset"_a, "By a vector in the world.")
        .def("turn", &Rig::turn, "radians"_a, "pivot"_a = zero, "To the user's left, about a point of tracking space.")
        .def("set_velocity", &Rig::set_velocity, "velocity"_a, "angular_velocity"_a = zero, "As in a vehicle.")
        .def_prop_ro("velocity", &Rig::velocity)
        .def_prop_ro("angular_velocity", &Rig::angular_velocity)
        .def_prop_ro("world_per_metre", &Rig::world_per_metre)
        .def_prop_ro("matrix", &Rig::matrix, "From tracking space to the world.")
        .def("to_world", nb::overload_cast<const Pose&>(&Rig::to_world, nb::const_), "pose"_a)
        .def("to_world", nb::overload_cast<const Motion&>(&Rig::to_world, nb::const_), "motion"_a)
        .def("to_world", nb::overload_cast<const Ray&>(&Rig::to_world, nb::const_), "ray"_a)
        .def("to_world", nb::overload_cast<glm::vec3>(&Rig::to_world, nb::const_), "point"_a)
        .def("to_absolute", &Rig::to_absolute, "point"_a)
        .def("to_tracking", nb::overload_cast<const Pose&>(&Rig::to_tracking, nb::const_), "pose"_a)
        .def("to_tracking", nb::overload_cast<const Ray&>(&Rig::to_tracking, nb::const_), "ray"_a)
        .def("to_tracking", nb::overload_cast<glm::vec3>(&Rig::to_tracking, nb::const_), "point"_a)
        .def("ray", &Rig::ray, "pose"_a, "The world ray along which a pose in tracking space points.")
        .def("view_matrix", &Rig::view_matrix, "eye"_a);
    add_repr(rig, {"origin", "scale"});
}

}  // namespace

void bind_space(nb::module_& module) {
    bind_poses(module);
    bind_optics(module);
    bind_rig(module);
}

}  // namespace vergence::python
