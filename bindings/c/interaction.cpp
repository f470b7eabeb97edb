#include <vergence/interaction.hpp>

#include "values.hpp"

namespace vergence::c {

struct DrivenInteraction : Interaction {
    Subscription driving;
};

VERGENCE_HANDLE(vg_interaction, DrivenInteraction, 9);

namespace {

static_assert(VG_INTERACTION_UNPRESSED == static_cast<int>(InteractionEvent::Kind::unpressed));

WorldQueries queries_from(const vg_world& given) {
    WorldQueries world;
    if (from_c(given.floor_up) != glm::vec3(0.0F)) world = level_floor(from_c(given.floor_up));
    if (given.cast != nullptr) {
        world.cast = [given](const Ray& ray, float reach) -> std::optional<SurfaceHit> {
            const vg_ray asked = to_c(ray);
            vg_surface_hit hit{};
            if (given.cast(given.user, &asked, reach, &hit) == 0) return std::nullopt;
            return SurfaceHit{from_c(hit.point), from_c(hit.normal), hit.object, hit.not_walkable == 0};
        };
    }
    if (given.overlap != nullptr) {
        world.overlap = [given](glm::vec3 centre, float radius) -> std::optional<Contact> {
            const vg_vec3 asked = to_c(centre);
            vg_object object = 0;
            vg_bool grabbable = 0;
            if (given.overlap(given.user, &asked, radius, &object, &grabbable) == 0) return std::nullopt;
            return Contact{object, grabbable != 0};
        };
    }
    if (given.pose_of != nullptr) {
        world.pose_of = [given](ObjectId object) {
            vg_pose pose = to_c(Pose{});
            return given.pose_of(given.user, object, &pose) != 0 ? std::optional(from_c(pose)) : std::nullopt;
        };
    }
    return world;
}

InteractionOptions options_from(const vg_interaction_options& given) {
    return {.pointer = given.laser != 0 ? PointerShape::laser : PointerShape::arc,
            .teleport = given.teleport != 0,
            .snap_turn = given.snap_turn,
            .stick_teleport = given.stick_teleport != 0,
            .comfort = {given.smooth_turning != 0 ? Turning::smooth : Turning::snap,
                        enumerator(given.moving, Moving::by_hand, "way of moving"), given.vignette != 0},
            .walking_speed = given.walking_speed,
            .drag_world = given.drag_world != 0,
            .walls_stop_head = given.walls_stop_head != 0};
}

Handling handling_from(const vg_handling& given) {
    Handling handling{.two_hands = enumerator(given.two_hands, TwoHands::scale, "use of two hands"),
                      .grab_distance = given.grab_distance};
    if (given.in_left_hand != nullptr) handling.in_hand.left = from_c(*given.in_left_hand);
    if (given.in_right_hand != nullptr) handling.in_hand.right = from_c(*given.in_right_hand);
    if (given.place_count != 0) required(given.places);
    for (const vg_snap_place& place : std::span(given.places, given.place_count))
        handling.places.push_back({place.id, from_c(place.pose), place.radius});
    if (enumerator(given.mechanism, vg_mechanism{VG_MECHANISM_KNOB}, "mechanism") == VG_MECHANISM_NONE) return handling;
    handling.mechanism = {static_cast<Mechanism::Kind>(given.mechanism - 1),
                          from_c(given.rest),
                          from_c(given.axis),
                          given.least,
                          given.most,
                          given.value,
                          given.detents,
                          given.springs_back != 0};
    return handling;
}

}  // namespace
}  // namespace vergence::c

using namespace vergence;
using namespace vergence::c;

vg_result vg_default_interaction_options(vg_interaction_options* options) {
    return call(__func__, [&] {
        const InteractionOptions usual;
        write(vg_interaction_options{0, usual.pointer == PointerShape::laser, usual.teleport, usual.stick_teleport,
                                     to_c(usual.comfort.moving), usual.walking_speed,
                                     usual.comfort.turning == Turning::smooth, usual.snap_turn, usual.comfort.vignette,
                                     usual.drag_world, usual.walls_stop_head},
              options);
    });
}

vg_result vg_interaction_create(vg_session session, const vg_world* world, const vg_interaction_options* options,
                                vg_interaction* interaction) {
    return call(__func__, [&] {
        create(interaction, [&] {
            DrivenInteraction made{must(Interaction::create(
                queries_from(read(world)), options != nullptr ? options_from(read(options)) : InteractionOptions{}))};
            made.driving = get(session)->drive(made);
            return made;
        });
    });
}

vg_result vg_interaction_destroy(vg_interaction interaction) {
    return call(__func__, [&] { destroy(interaction); });
}

vg_result vg_interaction_set_enabled(vg_interaction interaction, vg_bool enabled) {
    return call(__func__, [&] { get(interaction)->set_enabled(enabled != 0); });
}

vg_result vg_interaction_set_handling(vg_interaction interaction, vg_object object, const vg_handling* handling) {
    return call(__func__, [&] {
        const auto own = get(interaction);
        must(handling != nullptr ? own->set_handling(object, handling_from(read(handling))) : own->forget(object));
    });
}

vg_result vg_interaction_get_event(vg_interaction interaction, uint32_t index, vg_interaction_event* event) {
    return call(__func__, [&] {
        return write_if(item(get(interaction)->events(), index), event, [](const InteractionEvent& own) {
            return vg_interaction_event{0,
                                        to_c(own.kind),
                                        to_c(own.hand),
                                        own.cancelled,
                                        own.object,
                                        own.place,
                                        to_c(own.motion.pose),
                                        to_c(own.motion.velocity),
                                        to_c(own.motion.angular_velocity),
                                        own.value};
        });
    });
}

vg_result vg_interaction_held(vg_interaction interaction, vg_side hand, vg_held* held) {
    return call(__func__, [&] {
        return write_if(get(interaction)->held(c::hand(hand)), held,
                        [](const Held& own) { return vg_held{0, own.scale, own.object, to_c(own.pose)}; });
    });
}

vg_result vg_interaction_mechanism(vg_interaction interaction, vg_object object, float* value, vg_pose* pose) {
    return call(__func__, [&] {
        const auto own = get(interaction);
        required(value);
        write_if(own->mechanism_pose(object), pose, [](const Pose& found) { return to_c(found); });
        return write_if(own->value(object), value, std::identity());
    });
}

vg_result vg_interaction_pointer(vg_interaction interaction, vg_side hand, vg_vec3* points, uint32_t capacity,
                                 uint32_t* count, vg_bool* can_teleport) {
    return call(__func__, [&] {
        const auto own = get(interaction);
        const PointerLine line = own->pointer(c::hand(hand));
        required(can_teleport) = line.can_teleport;
        write_points(line.points, points, capacity, count);
    });
}
