#include "values.hpp"

namespace vergence::c {
namespace {

static_assert(VG_SESSION_SEAT_MOVED == static_cast<int>(SessionEvent::Kind::seat_moved));

vg_view describe(const View& view) {
    const auto image = [](const Image& own) {
        return vg_image{own.handle, own.view, own.format, own.layers, own.samples};
    };
    const RenderTarget& target = view.target;
    const Camera camera = view.camera();
    vg_view told{.eye = to_c(view.eye),
                 .narrow = view.narrow,
                 .pose = to_c(view.pose),
                 .forward = to_c(camera.forward),
                 .up = to_c(camera.up),
                 .frustum = std::bit_cast<vg_frustum>(view.frustum),
                 .target_size = to_c(target.size),
                 .viewport = to_c(target.viewport),
                 .framebuffer = target.framebuffer,
                 .layer = target.layer,
                 .color = image(target.color),
                 .depth = image(target.depth),
                 .msaa_color = image(target.msaa_color),
                 .msaa_depth = image(target.msaa_depth)};
    std::memcpy(told.view_matrix, &view.view_matrix, sizeof told.view_matrix);
    std::memcpy(told.projection, &view.projection, sizeof told.projection);
    return told;
}

const Stereo& pair_of(const Frame& frame, std::uint32_t view) {
    return *(view_of(frame, view).narrow ? frame.narrow_stereo() : frame.stereo());
}

}  // namespace
}  // namespace vergence::c

using namespace vergence;
using namespace vergence::c;

vg_result vg_next_frame(vg_session session, vg_frame* frame) {
    return call(__func__, [&] {
        required(frame) = nullptr;
        std::optional<Frame> next = get(session)->next_frame();
        if (next) create(frame, [&] { return std::move(*next); });
        return next.has_value();
    });
}

vg_result vg_frame_submit(vg_frame frame) {
    return call(__func__, [&] {
        Frame own = std::move(*get(frame));
        destroy(frame);
        must(own.submit());
    });
}

vg_result vg_frame_drop(vg_frame frame) {
    return call(__func__, [&] { destroy(frame); });
}

vg_result vg_frame_get_info(vg_frame frame, vg_frame_info* info) {
    return call(__func__, [&] {
        const auto own = get(frame);
        write(vg_frame_info{0, static_cast<std::uint32_t>(own->views().size()), own->index(),
                            own->display_time().time_since_epoch().count(), own->delta().count(),
                            own->stereo() != nullptr ? own->stereo()->target_generation : 0, own->focused()},
              info);
    });
}

vg_result vg_frame_view(vg_frame frame, uint32_t index, vg_view* view) {
    return call(__func__, [&] { return write_if(item(get(frame)->views(), index), view, describe); });
}

vg_result vg_frame_event(vg_frame frame, uint32_t index, vg_session_event* event) {
    return call(__func__, [&] {
        return write_if(item(get(frame)->events(), index), event, [](const SessionEvent& own) {
            return vg_session_event{0, to_c(own.kind), to_c(own.device ? own.device->role : Role::none)};
        });
    });
}

vg_result vg_frame_hidden_area(vg_frame frame, uint32_t view, vg_clip_space space, vg_vec2* corners, uint32_t capacity,
                               uint32_t* count) {
    return call(__func__, [&] {
        const auto own = get(frame);
        write_points((*pair_of(*own, view).hidden_area)[view_of(*own, view).eye].clip(clip_space(space)), corners,
                     capacity, count);
    });
}

vg_result vg_frame_sees_sphere(vg_frame frame, uint32_t view, vg_vec3 centre, float radius, vg_bool* seen) {
    return call(__func__,
                [&] { required(seen) = pair_of(*get(frame), view).culler.sees_sphere(from_c(centre), radius); });
}

vg_result vg_frame_refresh_views(vg_frame frame) {
    return call(__func__, [&] { must(get(frame)->refresh_views()); });
}

vg_result vg_frame_copy_texture(vg_frame frame, uint32_t view, vg_texture texture) {
    return call(__func__, [&] {
        const auto own = get(frame);
        must(own->copy_into(view_of(*own, view), *get(texture)));
    });
}

vg_result vg_frame_copy_pixels(vg_frame frame, uint32_t view, const vg_pixels* pixels) {
    return call(__func__, [&] {
        const auto own = get(frame);
        must(own->copy_into(view_of(*own, view), from_c(pixels)));
    });
}

vg_result vg_frame_mirror(vg_frame frame, vg_texture target, vg_mirror_eyes eyes) {
    return call(__func__,
                [&] { must(get(frame)->mirror(*get(target), enumerator(eyes, MirrorEyes::both, "choice of eyes"))); });
}
