#include "hands/hands_in_front.hpp"

#include <algorithm>
#include <utility>

#include "base/try.hpp"
#include "graphics/panel_mesh.hpp"

namespace vergence::detail {
namespace {

constexpr DepthRange depth_range{.nearest = 0.02F, .reversed = true};

/// Only one corner in this many is tried, which finds any part of a hand that is larger than a fingertip.
constexpr std::size_t corner_stride = 47;

bool is_in_front(std::span<const MeshVertex> triangles, glm::vec3 eye, const PanelShape& shape) {
    for (std::size_t i = 0; i < triangles.size(); i += corner_stride) {
        if (shape.hit({triangles[i].position, triangles[i].position - eye})) return true;
    }
    return false;
}

}  // namespace

Result<> HandsInFront::create_images(const LayerFrame& frame) {
    const Extent size = frame.runtime.info().recommended_eye_size;
    for (const Eye eye : both_eyes) VERGENCE_TRY(store(frame.runtime.create_swapchain({size}), swapchains_[eye]));
    return store(frame.graphics.create_image({size, PixelFormat::depth32_float}), depth_);
}

Result<> HandsInFront::draw(const LayerFrame& frame, const PerEye<ProjectionView>& views,
                            std::span<const PlacedOverlay> overlays, bool is_faded, HandPainter& hands) {
    layer_.reset();
    if (frame.snapshot.panels_always_on_top) return {};
    const auto eye_pose = [&](Eye eye) { return inverse(frame.origin) * views[eye].pose; };
    shapes_.clear();
    shapes_.reserve(overlays.size());
    for (const PlacedOverlay& overlay : overlays) {
        // What is fixed to the head is meant to cover all.
        if (!overlay.shape || overlay.in_dashboard || overlay.state->left_out || overlay.state->is_laser ||
            overlay.options.anchor == Anchor::head || (is_faded && !overlay.options.above_fade))
            continue;
        const auto hides = [&](Eye eye) {
            return is_in_front(hands.triangles(), eye_pose(eye).position, *overlay.shape);
        };
        if (std::ranges::any_of(both_eyes, hides)) shapes_.push_back(&*overlay.shape);
    }
    if (shapes_.empty()) return {};
    if (!depth_) VERGENCE_TRY(create_images(frame));

    ProjectionLayer layer{.blend = Blend::premultiplied};
    for (const Eye eye : both_eyes) {
        VERGENCE_TRY(store(swapchains_[eye]->acquire(), pictures_[eye]));
        layer.views[eye] = {
            views[eye].pose, views[eye].frustum, {swapchains_[eye].get(), 0, {.size = depth_->spec().size}}};
        panels_.clear();
        for (const PanelShape* shape : shapes_) add_panel_mesh(*shape, eye_pose(eye), {}, panels_);

        // Depth starts at the near plane, where nothing passes, and the panels push it back to themselves.
        const Attachments target{pictures_[eye], depth_.get()};
        const glm::mat4 lens = projection(views[eye].frustum, ClipSpace::vulkan, depth_range);
        const Draw unseen{.triangles = panels_, .transform = lens, .tint = glm::vec4(0.0F)};
        VERGENCE_TRY(frame.graphics.draw({target, glm::vec4(0.0F), DepthTest::nearer_is_less, 1.0F}, {&unseen, 1}));
        VERGENCE_TRY(frame.graphics.draw({target, {}, DepthTest::nearer_is_greater},
                                         hands.draws(lens * to_matrix(inverse(eye_pose(eye))))));
    }
    layer_ = layer;
    return {};
}

Result<std::optional<ProjectionLayer>> HandsInFront::finish() {
    if (!layer_) return std::nullopt;
    for (const Eye eye : both_eyes) VERGENCE_TRY(swapchains_[eye]->release());
    return std::exchange(layer_, std::nullopt);
}

}  // namespace vergence::detail
