#include "overlay/overlay_surface.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "base/try.hpp"
#include "graphics/meshes.hpp"

namespace vergence::detail {
namespace {

/// Texels to each of the display's pixels, at the overlay's middle.
float density_of(const LayerFrame& frame, const PanelShape& shape, float texels_across) {
    const Snapshot& snapshot = frame.snapshot;
    if (!snapshot.viewpoint || !snapshot.eyes) return 1.0F;
    const float away = glm::distance(snapshot.viewpoint->position, frame.origin * shape.centre.position);
    const float pixels_per_tangent =
        static_cast<float>(frame.runtime.info().recommended_eye_size.width) / snapshot.eyes->left.frustum.width();
    return texels_across / shape.size.x * away / pixels_per_tangent;
}

/// `one_eye`, halved some times, for each of `pictures` side by side.
Extent size_of(glm::vec2 one_eye, int halvings, std::uint32_t pictures, Extent limit) {
    const glm::vec2 most(limit.width / pictures, limit.height);
    const glm::uvec2 size(glm::clamp(glm::round(one_eye / static_cast<float>(1 << halvings)), glm::vec2(1.0F), most));
    return {size.x * pictures, size.y};
}

}  // namespace

Result<> OverlaySurface::redraw(GraphicsDevice& graphics, const PlacedOverlay& overlay, const Content& content) {
    const auto image = swapchain_->acquire();
    if (!image) return fail(image.error());
    const bool has_halves = is_stereo(overlay.options);
    const PerEye<Quad> meshes{full_quad(content.parts.left), full_quad(content.parts.right)};
    const auto draw_for = [&](Eye eye) {
        const auto [from, to] = content.parts[eye];
        return Draw{.triangles = meshes[eye],
                    .texture = overlay.picture.get(),
                    .bounds = {glm::min(from, to), glm::max(from, to)},
                    .blend = overlay.blend,
                    .tint = {1, 1, 1, content.alpha},
                    .viewport = has_halves ? half_of(content.size, eye) : Rect{.size = content.size},
                    .taps = content.taps};
    };
    const std::array draws{draw_for(Eye::left), draw_for(Eye::right)};
    VERGENCE_TRY(graphics.draw(**image, glm::vec4(0.0F), std::span(draws).first(has_halves ? 2 : 1)));
    VERGENCE_TRY(swapchain_->release());
    drawn_ = content;
    return {};
}

Result<> OverlaySurface::add_layers(const LayerFrame& frame, const PlacedOverlay& overlay, std::vector<Layer>& layers) {
    const OverlayOptions& options = overlay.options;
    const PanelShape& shape = *overlay.shape;
    const auto pictures = static_cast<std::uint32_t>(layers_needed(options));
    const Extent limit = frame.runtime.info().capabilities.max_target_size;
    const Extent whole = overlay.picture->spec().size;
    const glm::vec2 pixels = glm::min(shown_pixels(options, whole), glm::vec2(whole.width, whole.height));

    // A smaller copy goes in the corner of the same swapchain, so walking away from an overlay makes no new one.
    const int fewest = options.high_quality ? 0 : 1;
    const bool filtered = options.high_quality && options.antialias && !overlay.in_dashboard;
    halvings_ = filtered ? halvings_for(density_of(frame, shape, pixels.x), halvings_) : fewest;
    const Extent room = size_of(pixels, fewest, pictures, limit);
    if (!swapchain_ || swapchain_->spec().size != room) {
        VERGENCE_TRY(store(frame.runtime.create_swapchain({room}), swapchain_));
        drawn_ = {};
    }

    // One bilinear tap covers two texels each way.
    const Content content{overlay.picture_revision,
                          options.alpha,
                          {part_for(options, Eye::left), part_for(options, Eye::right)},
                          size_of(pixels, halvings_, pictures, limit),
                          std::max(1U, (1U << halvings_) / 2)};
    if (content != drawn_) VERGENCE_TRY(redraw(frame.graphics, overlay, content));

    PanelLayer layer{.image = {swapchain_.get(), 0, {.size = content.size}},
                     .shape = shape,
                     .head_locked = options.anchor == Anchor::head,
                     .label = overlay.label,
                     .in_dashboard = overlay.in_dashboard};
    layer.shape.centre = (layer.head_locked ? inverse(overlay.head) : frame.origin) * shape.centre;
    if (options.eyes != OverlayEyes::both) layer.only_eye = options.eyes == OverlayEyes::right ? Eye::right : Eye::left;
    if (is_stereo(options)) {
        layer.image.rect = half_of(content.size, Eye::left);
        layers.emplace_back(layer);
        layer.image.rect = half_of(content.size, Eye::right);
        layer.only_eye = Eye::right;
    }
    layers.emplace_back(layer);
    return {};
}

}  // namespace vergence::detail
