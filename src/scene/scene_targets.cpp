#include "scene/scene_targets.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include <fmt/core.h>
#include <glm/common.hpp>

#include <vergence/log.hpp>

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

constexpr int frames_between_tries = 100;

/// As near to `spec` as can be had. The same size is tried twice, since a refusal may be a passing one.
Result<StereoTargets> create_what_works(Runtime& runtime, GraphicsDevice& graphics, TargetSpec spec) {
    const Extent wanted = spec.color.size;
    const Extent limit = runtime.info().capabilities.max_target_size;
    const Extent largest{std::min(wanted.width, limit.width), std::min(wanted.height, limit.height)};
    std::optional<Error> first_error;
    for (const float scale : {1.0F, 1.0F, 0.75F, 0.5F, 0.25F}) {
        const Extent size = spec.color.size = scaled(largest, scale);
        auto made = StereoTargets::create(runtime, graphics, spec);
        if (made && size != wanted) {
            log(LogLevel::warning,
                fmt::format("the scene is drawn at {}x{} an eye, and not {}x{}: {}", size.width, size.height,
                            wanted.width, wanted.height,
                            scale < 1.0F ? first_error->message : "that is past the runtime's limit"));
        }
        if (made || made.error().code == ErrorCode::runtime_lost) return made;
        if (!first_error) first_error = made.error();
    }
    return fail(*first_error);
}

}  // namespace

void ScenePicture::look_from(const Pose& head, const Pose& origin) {
    for (View& view : stereo.views) {
        const Pose standing = layer.views[view.eye].pose = head * eyes[view.eye];
        const Pose tracking = inverse(origin) * standing;
        view.pose = rig.to_world(tracking);
        view.view_matrix = rig.view_matrix(tracking);
        view.absolute_position = rig.to_absolute(tracking.position);
        view.absolute_view_matrix = rig.absolute_view_matrix(tracking);
    }
    stereo.culler = Culler({stereo.views[0].view_matrix, stereo.views[1].view_matrix},
                           {layer.views.left.frustum, layer.views.right.frustum}, stereo.depth_range);
}

TargetSpec SceneTargets::wanted_spec(const StereoOptions& options, const RuntimeConnection& connection,
                                     const GraphicsDevice& graphics) const {
    const RuntimeInfo& info = connection.info();
    Extent size = target_size(frusta_of(*connection.snapshot().eyes), options.framing, info.recommended_eye_size,
                              options.resolution_scale);

    // In symmetric mode the size follows the frusta, which can waver from frame to frame.
    if (targets_ && options == options_in_use_ && within_two_percent(size, asked_for_.color.size)) {
        size = asked_for_.color.size;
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
    if (refused_ && wanted == refused_->spec) {
        if (targets_ && options == options_in_use_) return {};
        if (!targets_ && --refused_->frames_to_wait > 0) return fail(refused_->error);
    }
    if (!targets_ || wanted != asked_for_) {
        auto made = create_what_works(connection.runtime(), graphics, wanted);
        if (!made) {
            if (made.error().code != ErrorCode::runtime_lost) refused_ = {wanted, made.error(), frames_between_tries};
            return fail(made.error());
        }
        drop_targets(graphics);
        asked_for_ = wanted;
        targets_ = std::move(*made);
        generation_ = ++last_generation;
    }
    options_in_use_ = options;
    return {};
}

void SceneTargets::drop_targets(GraphicsDevice& graphics) {
    if (targets_) std::ignore = graphics.finish();  // A GPU that is lost, or whose context is gone, does no more.
    targets_.reset();
    refused_.reset();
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
        const Frustum& frustum = layouts[eye].rendered;
        stereo.views[static_cast<std::size_t>(eye)] = {
            .eye = eye,
            .frustum = frustum,
            .projection = projection(frustum, graphics.traits().clip_space, stereo.depth_range),
            .target = targets_->target(eye, viewport)};
        layouts[eye].submitted.y += graphics.other_origin({.size = viewport}, size).y;
        picture.layer.views[eye] = targets_->view(eye, layouts[eye]);
        picture.images[eye] = &targets_->picture(eye);
        picture.layers[eye] = targets_->layer(eye);
        picture.eyes[eye] = (*snapshot.eyes)[eye].pose;
    }
    picture.rig = rig;
    picture.look_from(*snapshot.viewpoint, origin);
    picture.source = &layer;
    picture.layer.depth_range = options_in_use_.depth_range;
    return {};
}

}  // namespace vergence::detail
