#include "values.hpp"

namespace vergence::c {
namespace {

StereoOptions stereo_from(const vg_stereo_options* options) {
    const vg_stereo_options given = read(options);
    constexpr std::array depths{DepthTarget::provided, DepthTarget::submitted, DepthTarget::none};
    const auto or_else = [](auto value, auto usual) { return value != 0 ? value : usual; };
    const DepthRange usual;
    return {.framing = {given.symmetric != 0 ? FrustumMode::symmetric : FrustumMode::device},
            .depth_range = {or_else(given.nearest, usual.nearest), or_else(given.farthest, usual.farthest),
                            given.reversed_depth != 0},
            .layout = given.array != 0 ? TargetLayout::array : TargetLayout::image_per_eye,
            .format = given.half_float != 0 ? ColorFormat::half_float : ColorFormat::srgb8,
            .encoding = given.encoded != 0 ? ColorEncoding::encoded : ColorEncoding::linear,
            .depth = depths[enumerator(given.depth, depths.size() - 1, "kind of depth target")],
            .samples = or_else(given.samples, 1U),
            .resolution_scale = or_else(given.resolution_scale, 1.0F),
            .stencil = given.stencil != 0,
            .foveated = given.foveated != 0};
}

TrackingSpace space_from(vg_space space) { return enumerator(space, TrackingSpace::local_floor, "tracking space"); }

SessionOptions options_from(const vg_session_options& given) {
    SessionOptions options{.runtime = runtime(given.runtime),
                           .space = space_from(given.space),
                           .overlay_only = given.overlay_only != 0,
                           .reconnect = given.no_reconnect == 0,
                           .eye_gaze = given.eye_gaze != 0,
                           .draw_hands = given.draw_hands != 0};
    if (given.name != nullptr) options.name = given.name;
    if (given.graphics != nullptr) options.graphics = *get(given.graphics);
    if (given.simulator != nullptr) options.simulator = *get(given.simulator);
    if (given.stereo != nullptr) options.stereo = stereo_from(given.stereo);
    if (given.open_timeout != 0) options.open_timeout = duration(given.open_timeout);
    return options;
}

}  // namespace
}  // namespace vergence::c

using namespace vergence;
using namespace vergence::c;

vg_result vg_session_open(const vg_session_options* options, vg_session* session) {
    return call(__func__, [&] {
        create(session, [&] {
            return must(Session::open(options != nullptr ? options_from(read(options)) : SessionOptions{}));
        });
    });
}

vg_result vg_session_close(vg_session session) {
    return call(__func__, [&] {
        get(session)->close();
        destroy(session);
    });
}

vg_result vg_session_request_exit(vg_session session) {
    return call(__func__, [&] { get(session)->request_exit(); });
}

vg_result vg_session_info(vg_session session, vg_runtime_info* info) {
    return call(__func__, [&] {
        const auto held = get(session);
        const RuntimeInfo& own = held->info();
        vg_runtime_info told{0,
                             to_c(own.kind),
                             held->connected(),
                             own.refresh_hz.value_or(0.0F),
                             to_c(own.recommended_eye_size),
                             own.capabilities.max_layers,
                             own.capabilities.passthrough,
                             own.capabilities.eye_gaze};
        copy_text(own.name, told.name);
        copy_text(own.version, told.version);
        write(told, info);
    });
}

vg_result vg_session_set_stereo(vg_session session, const vg_stereo_options* options) {
    return call(__func__, [&] { must(get(session)->scene().set_options(stereo_from(options))); });
}

vg_result vg_session_rig(vg_session session, vg_rig* rig) {
    return call(__func__, [&] {
        const Rig own = get(session)->rig();
        const Axes axes = own.axes();
        write(vg_rig{0, to_c(own.origin()), own.scale(), own.units_per_metre(), to_c(axes.right), to_c(axes.up),
                     to_c(axes.forward)},
              rig);
    });
}

vg_result vg_session_set_rig(vg_session session, const vg_rig* rig) {
    return call(__func__, [&] {
        const vg_rig given = read(rig);
        const auto held = get(session);
        Rig changed = held->rig();
        must(changed.set_convention({from_c(given.right), from_c(given.up), from_c(given.forward)},
                                    given.units_per_metre));
        must(changed.set_scale(given.scale));
        must(changed.set_origin(from_c(given.origin)));
        held->rig() = changed;
    });
}

vg_result vg_session_set_space(vg_session session, vg_space space) {
    return call(__func__, [&] { get(session)->set_space(space_from(space)); });
}

vg_result vg_session_recenter(vg_session session) {
    return call(__func__, [&] { get(session)->recenter(); });
}

vg_result vg_session_set_passthrough(vg_session session, vg_bool on) {
    return call(__func__, [&] { must(get(session)->set_passthrough(on != 0)); });
}

vg_result vg_session_request_refresh_rate(vg_session session, float hertz) {
    return call(__func__, [&] { must(get(session)->request_refresh_rate(hertz)); });
}

vg_result vg_session_start_recording(vg_session session, const char* file) {
    return call(__func__, [&] { must(get(session)->start_recording(path(&required(file)))); });
}

vg_result vg_session_stop_recording(vg_session session) {
    return call(__func__, [&] { must(get(session)->stop_recording()); });
}
