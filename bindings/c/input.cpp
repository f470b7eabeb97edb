#include <vergence/clutch.hpp>

#include "values.hpp"

namespace vergence::c {

VERGENCE_HANDLE(vg_clutch, Clutch, 6);

namespace {

static_assert(VG_INPUT_MODEL_HIDDEN == static_cast<int>(InputEvent::Kind::model_hidden));

template <class AnyMotion>
vg_motion describe_motion(const AnyMotion& motion, bool measured) {
    return {0, measured, to_c(motion.pose), to_c(motion.velocity), to_c(motion.angular_velocity)};
}

vg_controller describe(const Controller& own) {
    vg_controller told{.connected = own.connected(),
                       .trigger = own.trigger(),
                       .grip = own.grip(),
                       .pad = to_c(own.pad()),
                       .pad2 = to_c(own.pad2()),
                       .touched = own.mask(Stage::touch),
                       .held = own.mask(Stage::press)};
    const auto bit = [](bool is_set, std::size_t place) { return std::uint64_t{is_set} << place; };
    for (std::size_t place = 0; place < control_count; ++place) {
        const auto one = static_cast<Control>(place);
        told.just_pressed |= bit(own.just_pressed(one), place);
        told.just_released |= bit(own.just_released(one), place);
        told.cancelled |= bit(own.cancelled(one), place);
    }
    for (std::size_t place = 0; place < max_aliases; ++place) {
        const auto one = static_cast<Alias>(place);
        told.aliases_held |= bit(own.held(one), place);
        told.aliases_just_pressed |= bit(own.just_pressed(one), place);
        told.aliases_just_released |= bit(own.just_released(one), place);
        told.aliases_cancelled |= bit(own.cancelled(one), place);
    }
    if (own.connected()) copy_text(own.profile()->path, told.profile);
    return told;
}

vg_hand_joints describe(const HandJoints& own, const Rig& rig) {
    vg_hand_joints told{.pinch = own.pinch(), .fist = own.fist()};
    for (std::size_t i = 0; i < HandJoints::count; ++i) {
        told.poses[i] = to_c(rig.to_world(own.joints[i].pose));
        told.radii[i] = own.joints[i].radius * rig.world_per_metre();
    }
    return told;
}

vg_ray describe_ray(const Ray& ray) { return to_c(ray); }

}  // namespace
}  // namespace vergence::c

using namespace vergence;
using namespace vergence::c;

vg_result vg_frame_motion(vg_frame frame, vg_role role, vg_motion* motion) {
    return call(__func__, [&] {
        const auto own = get(frame);
        const Role device = c::role(role);
        return write_if(own->motion(device), motion,
                        [&](const WorldMotion& found) { return describe_motion(found, own->sample(device).measured); });
    });
}

vg_result vg_frame_aim(vg_frame frame, vg_side hand, vg_ray* ray) {
    return call(__func__, [&] { return write_if(get(frame)->aim(c::hand(hand)), ray, describe_ray); });
}

vg_result vg_frame_eye_gaze(vg_frame frame, vg_ray* ray) {
    return call(__func__, [&] { return write_if(get(frame)->eye_gaze(), ray, describe_ray); });
}

vg_result vg_frame_joints(vg_frame frame, vg_side hand, vg_hand_joints* joints) {
    return call(__func__, [&] {
        const auto own = get(frame);
        return write_if(own->joints(c::hand(hand)), joints,
                        [&](const HandJoints& found) { return describe(found, own->rig()); });
    });
}

vg_result vg_frame_controller(vg_frame frame, vg_role role, vg_controller* controller) {
    return call(__func__, [&] { write(describe(get(frame)->controller(c::role(role))), controller); });
}

vg_result vg_frame_input_event(vg_frame frame, uint32_t index, vg_input_event* event) {
    return call(__func__, [&] {
        return write_if(item(get(frame)->input_events(), index), event, [](const InputEvent& own) {
            return vg_input_event{
                0,         to_c(own.kind), to_c(own.role), to_c(own.control), to_c(own.alias), own.cancelled,
                own.value, to_c(own.pad)};
        });
    });
}

vg_result vg_session_now(vg_session session, vg_nanoseconds* time) {
    return call(__func__, [&] { required(time) = get(session)->now().time_since_epoch().count(); });
}

vg_result vg_session_locate(vg_session session, vg_role role, vg_nanoseconds time, vg_motion* motion) {
    return call(__func__, [&] {
        const Sample sample = get(session)->sample(c::role(role), Time(duration(time)));
        return write_if(sample.motion, motion,
                        [&](const Motion& found) { return describe_motion(found, sample.measured); });
    });
}

vg_result vg_session_vibrate(vg_session session, vg_role role, vg_nanoseconds duration, float amplitude, float hertz) {
    return call(__func__,
                [&] { must(get(session)->input().vibrate(c::role(role), c::duration(duration), amplitude, hertz)); });
}

vg_result vg_session_alias(vg_session session, const char* name, vg_alias* alias) {
    return call(__func__, [&] {
        required(alias);
        *alias = to_c(must(get(session)->input().alias(text(name))));
    });
}

vg_result vg_session_bind(vg_session session, vg_alias alias, vg_control control, vg_stage stage) {
    return call(__func__, [&] {
        const AliasSource source{c::control(control), enumerator(stage, Stage::click, "stage")};
        must(get(session)->input().bind(enumerator(alias, static_cast<Alias>(max_aliases - 1), "alias"), source));
    });
}

vg_result vg_session_load_bindings(vg_session session, const char* file) {
    return call(__func__, [&] { must(get(session)->input().load_bindings(path(&required(file)))); });
}

vg_result vg_session_set_hand_look(vg_session session, vg_bool arms, vg_bool pointers) {
    return call(__func__, [&] { get(session)->set_hand_look({arms != 0, pointers != 0}); });
}

vg_result vg_session_set_hint(vg_session session, vg_side hand, vg_control control, const char* text) {
    return call(__func__, [&] { must(get(session)->set_hint(c::hand(hand), c::control(control), c::text(text))); });
}

vg_result vg_clutch_create(const vg_pose* target, float scale, vg_clutch* clutch) {
    return call(__func__, [&] {
        create(clutch, [&] { return must(Clutch::create(from_c(required(target)), {.scale = scale})); });
    });
}

vg_result vg_clutch_destroy(vg_clutch clutch) {
    return call(__func__, [&] { destroy(clutch); });
}

vg_result vg_clutch_update(vg_clutch clutch, vg_frame frame, vg_role hand, vg_bool* engaged, vg_pose* target) {
    return call(__func__, [&] {
        required(engaged) = false;
        required(target);
        const auto own = get(clutch);
        const auto now = get(frame);
        *engaged = own->update(now->sample(role(hand)), now->rig());
        *target = to_c(own->target());
    });
}
