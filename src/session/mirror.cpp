#include "session/mirror.hpp"

#include <algorithm>

#include "graphics/meshes.hpp"
#include "graphics/mirror_crop.hpp"
#include "graphics/panel_mesh.hpp"
#include "overlay/sphere_surface.hpp"

namespace vergence::detail {

void Mirror::add(const Draw& draw) {
    draws_.push_back(draw);
    ends_.push_back(vertices_.size());
}

void Mirror::add_eye(Eye eye, const Rect& viewport, const FrameData& frame, std::span<const PlacedOverlay> overlays,
                     GpuImage* hands) {
    const auto add_quad = [this](const Quad& corners) {
        vertices_.insert(vertices_.end(), corners.begin(), corners.end());
    };

    // Every layer goes through the bottom one's frustum, so that they line up.
    const ProjectionView& bottom = frame.pictures.front().layer.views[eye];
    const glm::mat4 lens =
        projection(mirror_crop(bottom.frustum, viewport.size), ClipSpace::vulkan, {.nearest = 0.001F});
    for (const ScenePicture& picture : frame.pictures) {
        const ProjectionView& view = picture.layer.views[eye];
        const TextureBounds bounds = bounds_of(view.color.rect, picture.images[eye]->spec().size);
        const auto [left, right, low, top] = view.frustum;
        add_quad(quad({left, top}, {right, low}, -1.0F, bounds));
        add({.transform = lens,
             .texture = picture.images[eye],
             .layer = picture.layers[eye],
             .bounds = bounds,
             .blend = picture.layer.blend,
             .viewport = viewport});
    }

    const auto add_overlays = [&](bool above_fade) {
        for (const PlacedOverlay& overlay : overlays) {
            const OverlayOptions& options = overlay.options;
            if (!overlay.is_shown() || overlay.in_dashboard || options.above_fade != above_fade ||
                !is_seen_by(eye, options))
                continue;
            const Pose seen_from = inverse(frame.origin) * bottom.pose;
            if (!overlay.shape) {
                Draw sphere = sphere_draw(overlay, eye, lens, seen_from.orientation, vertices_);
                sphere.viewport = viewport;
                add(sphere);
                continue;
            }
            add_panel_mesh(*overlay.shape, seen_from, part_for(options, eye), vertices_);
            add({.transform = lens,
                 .texture = overlay.picture.get(),
                 .blend = overlay.blend,
                 .tint = {1, 1, 1, options.alpha},
                 .viewport = viewport,
                 .taps = 2});
        }
    };
    add_overlays(false);
    const FadeState& fade = frame.fade;
    const glm::vec4 color = fade.tint + glm::vec4(fade.backdrop ? fade.backdrop->color : glm::vec3(0.0F), 1.0F) *
                                            fade.cover * (1.0F - fade.tint.a);
    if (color.a > 0.0F) {
        add_quad(full_quad());
        add({.tint = {glm::vec3(color) / color.a, color.a}, .viewport = viewport});
    }
    add_overlays(true);
    if (hands == nullptr) return;
    const auto [left, right, low, top] = frame.pictures.back().layer.views[eye].frustum;
    add_quad(quad({left, top}, {right, low}, -1.0F));
    add({.transform = lens, .texture = hands, .blend = Blend::premultiplied, .viewport = viewport});
}

Result<> Mirror::draw(GraphicsDevice& graphics, GpuImage& target, const FrameData& frame,
                      std::span<const PlacedOverlay> overlays, const HandsInFront& hands, MirrorEyes eyes) {
    vertices_.clear();
    draws_.clear();
    ends_.clear();
    const Extent size = target.spec().size;
    for (const Eye eye : both_eyes) {
        if (frame.pictures.empty() || eyes == (eye == Eye::left ? MirrorEyes::right : MirrorEyes::left)) continue;
        add_eye(eye, eyes == MirrorEyes::both ? half_of(size, eye) : Rect{.size = size}, frame, overlays,
                hands.picture(eye));
    }
    for (std::size_t i = 0, first = 0; i < draws_.size(); first = ends_[i++])
        draws_[i].triangles = std::span(vertices_).subspan(first, ends_[i] - first);

    return graphics.draw(target, {0, 0, 0, 1}, draws_);
}

}  // namespace vergence::detail
