#include "interaction_object.hpp"
#include "module.hpp"

namespace vergence::python {
namespace {

template <class Signature>
using Query = std::optional<Function<Signature>>;

using Cast = Query<std::optional<SurfaceHit>(Ray, float)>;
using Overlap = Query<std::optional<Contact>(glm::vec3, float)>;
using PoseOf = Query<std::optional<Pose>(ObjectId)>;

/// What Python knows as `WorldQueries`.
struct World {
    explicit World(WorldQueries own) : queries(std::move(own)) {}

    World(const Cast& cast, const Overlap& overlap, const PoseOf& pose_of) {
        take(cast, queries.cast);
        take(overlap, queries.overlap);
        take(pose_of, queries.pose_of);
    }

    template <class Given, class Answer, class... Arguments>
    void take(const Given& given, std::function<Answer(Arguments...)>& query) {
        if (!given) return;
        query = [callback = callbacks.hold(*given)](Arguments... arguments) {
            return callback.template call<Answer>(arguments...);
        };
    }

    WorldQueries queries;
    Callbacks callbacks;
};

/// A `PointerLine` that has its own points.
struct Line {
    std::vector<glm::vec3> points;
    std::optional<SurfaceHit> hit;
    bool can_teleport = false;
    std::optional<glm::vec3> facing;
};

void bind_world(nb::module_& module) {
    RECORD(module, SurfaceHit, "What a ray met. Object 0 is scenery.", point, normal, object, walkable);
    RECORD(module, Contact, "What a hand touches.", object, grabbable);
    nb::class_<World>(module, "WorldQueries", collected<World>(),
                      "How interaction asks about the world: `cast(ray, reach)`, `overlap(centre, radius)` and "
                      "`pose_of(object)`. Each gives None if it finds nothing.")
        .def(nb::init<const Cast&, const Overlap&, const PoseOf&>(), "cast"_a = nb::none(), "overlap"_a = nb::none(),
             "pose_of"_a = nb::none());
    module.def(
        "level_floor", [](glm::vec3 up) { return World(level_floor(up)); }, "up"_a = glm::vec3(0, 1, 0),
        "A world that is only a floor, which is enough to teleport on.");
    module.def("teleport", &teleport, "rig"_a, "feet"_a, "target"_a, "radians"_a = 0.0F,
               "Puts `feet`, in tracking space, at `target`, in the world.");

    ENUMERATION(module, TwoHands, "What a second hand does.", take_over, aim, scale);
    RECORD(module, SnapPlace, "Where a thing goes if it is let go nearby.", id, pose, radius);
    nb::class_<Mechanism> mechanism(module, "Mechanism", "A thing that only slides or turns.");
    ENUMERATION(mechanism, Mechanism::Kind, "How it moves.", button, slider, hinge, knob);
    add_fields(mechanism,
               FIELDS(Mechanism, kind, rest, axis, least, most, value, detents, springs_back, tick, radius, mount));

    ENUMERATION(module, Turning, "How the user turns.", snap, smooth);
    ENUMERATION(module, Moving, "Teleporting works with all three.", teleport, by_head, by_hand);
    ENUMERATION(module, PointerShape, "Of a hand's pointer.", laser, arc);
    RECORD(module, Comfort, "How the user gets about.", turning, moving, vignette, dominant_hand);
    RECORD(module, ComfortChoices, "What the user has chosen in place of the program's.", turning, moving, vignette,
           dominant_hand);
    REPORT(module, Held, "Where to put what a hand holds, in the world.", object, pose, scale, place);
    bind_report(module, "PointerLine", "What to draw for a hand's pointer.",
                FIELDS(Line, points, hit, can_teleport, facing));
    const auto event =
        REPORT(module, InteractionEvent, "What the user did.", kind, hand, object, motion, cancelled, value, place);
    ENUMERATION(event, InteractionEvent::Kind, "What happened.", pointer_enter, pointer_leave, select, teleported,
                turned, touched, untouched, grabbed, released, used, unused, snapped, unsnapped, moved, detent, pressed,
                unpressed);
}

}  // namespace

void bind_interaction(nb::module_& module) {
    using Self = InteractionObject;
    bind_world(module);
    const auto options =
        FIELDS(InteractionOptions, pointer, laser_reach, arc_speed, teleport, steepest_ground, headroom, elbow_room,
               blink_out, blink_in, snap_turn, touch_radius, stick_teleport, pinch_teleport, comfort, walking_speed,
               step_height, turn_speed, drag_world, least_scale, most_scale, walls_stop_head);
    bind_record(module, "InteractionOptions", "Metres of the user's room, radians and seconds.", options);

    nb::class_<Self> type(module, "Interaction", collected<Self>(),
                          "Pointing, moving, grabbing and throwing. `Session.drive` runs it.");
    def_with_fields<Self*, nb::pointer_and_handle<World>>(
        type, "__init__", options,
        [](Self* self, nb::pointer_and_handle<World> world, const InteractionOptions& given) {
            new (self) Self(must(Interaction::create(world.p->queries, given)));
            self->callbacks.hold(world.h);
        },
        "world"_a, nb::kw_only());
    def_with_fields<Self&, ObjectId>(
        type, "set_handling",
        FIELDS(Handling, two_hands, scale, least_scale, most_scale, in_hand, grab_distance, places, mechanism),
        [](Self& self, ObjectId object, Handling&& handling) { return self.set_handling(object, std::move(handling)); },
        in_turn, "How a thing is to be held. It replaces what was set for it.", "object"_a, nb::kw_only());
    type.def_prop_ro("options", &Self::options, nb::rv_policy::copy, in_turn)
        .def(
            "set_options",
            [](Self& self, const std::optional<InteractionOptions>& given, const nb::kwargs& changes) {
                return self.set_options(changed(self.options(), given, changes));
            },
            "options"_a = nb::none(), "changes"_a, in_turn, "What is not named stays.")
        .def("forget", &Self::forget, "object"_a, in_turn)
        .def("value", &Self::value, "object"_a, in_turn, "A mechanism's.")
        .def("mechanism_pose", &Self::mechanism_pose, "object"_a, in_turn)
        .def("set_value", &Self::set_value, "object"_a, "value"_a, in_turn)
        .def("set_enabled", &Self::set_enabled, "enabled"_a, in_turn)
        .def_prop_ro("events", &Self::events, in_turn, "Of the latest frame.")
        .def(
            "pointer",
            [](const Self& self, Hand hand) {
                const auto [points, hit, can_teleport, facing] = self.pointer(hand);
                return Line{{points.begin(), points.end()}, hit, can_teleport, facing};
            },
            "hand"_a, in_turn)
        .def("held", &Self::held, "hand"_a, in_turn)
        .def("touched", &Self::touched, "hand"_a, in_turn)
        .def("distant", &Self::distant, "hand"_a, in_turn)
        .def_prop_ro("blink", &Self::blink, in_turn);
}

}  // namespace vergence::python
