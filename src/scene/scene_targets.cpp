#include "scene/scene_targets.hpp"

#include <atomic>
#include <cmath>

#include <glm/common.hpp>

#include "base/try.hpp"

namespace vergence::detail {
namespace {

/// Counts across sessions, so that a renderer which outlives one never mistakes new images for old.
std::atomic<std::uint64_t> last_generation{0};

PerEye<Frustum> frusta_of(const PerEye<EyeGeometry>& eyes) { return {eyes.left.frustum, eyes.right.frustum}; }

bool within_two_percent(Extent first, Extent second) {
    const auto close = [](double a, double b) { return std::abs(a - b) <= 0.02 * b; };
    return close(first.width, second.width) && close(first.height, second.height);
}

Extent scaled(Extent size, float scale) {
    const glm::uvec2 sides(glm::max(glm::round(glm::vec2(size.width, size.height) * scale), 1.0F));
    return {sides.x, sides.y};
}

}  // namespace

TargetSpec SceneTargets::wanted_spec(const StereoOptions& options, const RuntimeConnection& connection,
                                     const GraphicsDevice& graphics) const {
    const RuntimeInfo& info = connection.info();
    Extent size = target_size(frusta_of(*connection.snapshot().eyes), options.framing, info.recommended_eye_size,
                              options.resolution_scale);

    // In symmetric mode the size follows the frusta, which can waver from frame to frame.
    if (targets_ && options == options_in_use_ && within_two_percent(size, targets_->spec().color.size)) {
        size = targets_->spec().color.size;
    }
    const bool depth_is_refused = options.depth == DepthTarget::submitted && !info.capabilities.depth_submission;
    return {
        .color = {.size = size,
                  .format = options.format == ColorFormat::srgb8 ? PixelFormat::rgba8_srgb : PixelFormat::rgba16_float,
                  .layers = options.layout == TargetLayout::array ? 2U : 1U,
                  .samples = graphics.supported_samples(options.samples),
                  .plain_view = options.encoding == ColorEncoding::encoded},
        .depth = depth_is_refused ? DepthTarget::provided : options.depth,
        .depth_format = options.stencil ? graphics.traits().stencil_format : PixelFormat::depth32_float};
}

Result<> SceneTargets::refresh(const StereoOptions& options, RuntimeConnection& connection, GraphicsDevice& graphics) {
    const TargetSpec wanted = wanted_spec(options, connection, graphics);
    if (targets_ && wanted == refused_ && options == options_in_use_) return {};
    if (!targets_ || wanted != targets_->spec()) {
        auto made = StereoTargets::create(connection.runtime(), graphics, wanted);
        if (!made) {
            if (made.error().code != ErrorCode::runtime_lost) refused_ = wanted;
            return fail(made.error());
        }
        drop_targets(graphics);
        targets_ = std::move(*made);
        generation_ = ++last_generation;
    }
    options_in_use_ = options;
    return {};
}

void SceneTargets::drop_targets(GraphicsDevice& graphics) {
    if (targets_) std::ignore = graphics.finish();  // A GPU that is lost, or whose context is gone, does no more.
    targets_.reset();
}

void SceneTargets::refresh_hidden_area(const RuntimeConnection::Masks& masks, const PerEye<EyeLayout>& layouts) {
    const MaskKey key{masks.revision, layouts, options_in_use_.framing};
    if (hidden_area_ && key == mask_key_) return;
    mask_key_ = key;
    const auto area = [&](Eye eye) { return HiddenArea(masks.triangles[eye], layouts[eye], key.framing); };
    hidden_area_ = std::make_shared<const PerEye<HiddenArea>>(PerEye<HiddenArea>{area(Eye::left), area(Eye::right)});
}

Result<> SceneTargets::begin(const SceneLayer& layer, RuntimeConnection& connection, const GraphicsDevice& graphics,
                             const Pose& origin, float viewport_scale, ScenePicture& picture) {
    VERGENCE_TRY(targets_->acquire());
    const Snapshot& snapshot = connection.snapshot();
    const Rig& rig = layer.rig();
    const Extent size = targets_->spec().color.size;
    const Extent viewport = viewport_scale < 1.0F ? scaled(size, viewport_scale) : size;
    auto layouts = lay_out(frusta_of(*snapshot.eyes), options_in_use_.framing, size);
    refresh_hidden_area(connection.masks(), layouts);  // Of the whole target, so that it stays as the viewport changes.
    if (viewport != size) layouts = lay_out(frusta_of(*snapshot.eyes), options_in_use_.framing, viewport);

    Stereo& stereo = picture.stereo;
    stereo.depth_range = rig.to_world(options_in_use_.depth_range);
    stereo.hidden_area = hidden_area_;
    stereo.target_generation = generation_;
    for (const Eye eye : both_eyes) {
        const Pose standing = *snapshot.viewpoint * (*snapshot.eyes)[eye].pose;
        const Pose tracking = inverse(origin) * standing;
        const Frustum& frustum = layouts[eye].rendered;
        stereo.views[static_cast<std::size_t>(eye)] = {
            eye,
            rig.to_world(tracking),
            frustum,
            rig.view_matrix(tracking),
            projection(frustum, graphics.traits().clip_space, stereo.depth_range),
            targets_->target(eye, viewport),
            rig.to_absolute(tracking.position),
            rig.absolute_view_matrix(tracking)};
        layouts[eye].submitted.y += graphics.other_origin({.size = viewport}, size).y;
        picture.layer.views[eye] = targets_->view(eye, standing, layouts[eye]);
        picture.images[eye] = &targets_->picture(eye);
    }
    stereo.culler = Culler({stereo.views[0].view_matrix, stereo.views[1].view_matrix},
                           {layouts.left.shown, layouts.right.shown}, stereo.depth_range);
    picture.source = &layer;
    picture.layer.depth_range = options_in_use_.depth_range;
    return {};
}

}  // namespace vergence::detail
