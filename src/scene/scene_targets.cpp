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

std::optional<Foveation> foveation_of(const StereoOptions& options) {
    return options.foveated ? std::optional(options.foveation) : std::nullopt;
}

constexpr int frames_between_tries = 100;

/// The cosine of 2°. An eye that holds its gaze wanders less, and each move of the narrow views makes new masks.
constexpr float same_gaze = 0.99939F;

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
    const PerEye<glm::mat4> matrices{stereo.views[0].view_matrix, stereo.views[1].view_matrix};
    stereo.culler = Culler(matrices, {layer.views.left.frustum, layer.views.right.frustum}, stereo.depth_range);
    if (!narrow) return;

    for (std::size_t eye = 0; eye < 2; ++eye) {
        const View& wide = four_views_[eye] = stereo.views[eye];
        View& view = narrow->views[eye];
        view.pose = wide.pose;
        view.view_matrix = wide.view_matrix;
        view.absolute_position = wide.absolute_position;
        view.absolute_view_matrix = wide.absolute_view_matrix;
        four_views_[2 + eye] = view;
    }
    narrow->culler = Culler(matrices, {narrow->views[0].frustum, narrow->views[1].frustum}, stereo.depth_range);
}

bool ScenePicture::has(const View& view) const {
    return std::ranges::any_of(views(), [&](const View& own) {
        return own.eye == view.eye && own.narrow == view.narrow && own.target.viewport == view.target.viewport &&
               own.target.color.handle == view.target.color.handle;
    });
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

Result<> SceneTargets::create_targets(const TargetSpec& wanted, const StereoOptions& options,
                                      RuntimeConnection& connection, GraphicsDevice& graphics) {
    const TargetSpec joined{.color = {wanted.color.size, wanted.color.format}};
    auto shown = create_what_works(connection.runtime(), graphics, options.foveated ? joined : wanted);
    if (!shown) return fail(shown.error());

    std::optional<FoveatedTargets> foveated;
    if (options.foveated) {
        TargetSpec spec = wanted;
        spec.color.size = shown->spec().color.size;
        const auto [wide_scale, angle] = options.foveation;
        const Extent narrow = narrow_size(*connection.snapshot().eyes, options.framing, spec.color.size, angle);
        VERGENCE_TRY(
            store(FoveatedTargets::create(connection.runtime(), graphics, spec, wide_scale, narrow), foveated));
    }
    drop_targets(graphics);
    graphics_ = &graphics;
    asked_for_ = wanted;
    targets_ = std::move(*shown);
    foveated_ = std::move(foveated);
    generation_ = ++last_generation;
    return {};
}

Result<> SceneTargets::refresh(const StereoOptions& options, RuntimeConnection& connection, GraphicsDevice& graphics) {
    const TargetSpec wanted = wanted_spec(options, connection, graphics);
    if (refused_ && wanted == refused_->spec && foveation_of(options) == refused_->foveation) {
        if (targets_ && options == options_in_use_) return {};
        if (!targets_ && --refused_->frames_to_wait > 0) return fail(refused_->error);
    }
    const bool is_foveated_alike = foveation_of(options) == foveation_of(options_in_use_) &&
                                   (!options.foveated || options.framing == options_in_use_.framing);
    if (!targets_ || wanted != asked_for_ || !is_foveated_alike) {
        if (Result<> made = create_targets(wanted, options, connection, graphics); !made) {
            if (!is_runtime_lost(made)) refused_ = {wanted, foveation_of(options), made.error(), frames_between_tries};
            return made;
        }
    }
    options_in_use_ = options;
    return {};
}

void SceneTargets::drop_targets(GraphicsDevice& graphics) {
    if (targets_) std::ignore = graphics.finish();  // A GPU that is lost, or whose context is gone, does no more.
    targets_.reset();
    foveated_.reset();
    to_join_.reset();
    refused_.reset();
}

void SceneTargets::refresh_hidden_area(const RuntimeConnection::Masks& masks, const PerEye<EyeLayout>& layouts) {
    MaskKey key{masks.revision, layouts, options_in_use_.framing};
    if (foveated_) {
        key.narrow = {plans_.left.narrow, plans_.right.narrow};
        key.wide_viewport = plans_.left.wide_viewport;
        key.foveated_generation = generation_;
    }
    if (hidden_area_ && key == mask_key_) return;
    mask_key_ = key;

    PerEye<HiddenArea> wide;
    PerEye<HiddenArea> narrow;
    for (const Eye eye : both_eyes) {
        std::vector<glm::vec2> triangles = HiddenArea(masks.triangles[eye], layouts[eye], key.framing).tangents();
        const auto area_in = [&](const Frustum& all) {
            return HiddenArea(triangles, {.rendered = all, .shown = all}, {});
        };
        if (foveated_) {
            narrow[eye] = area_in(plans_[eye].narrow);
            foveated_->add_hidden_by_narrow(plans_[eye], triangles);
        }
        wide[eye] = area_in(layouts[eye].rendered);
    }
    hidden_area_ = std::make_shared<const PerEye<HiddenArea>>(std::move(wide));
    narrow_hidden_area_ = std::make_shared<const PerEye<HiddenArea>>(std::move(narrow));
}

void SceneTargets::aim(const Snapshot& snapshot, const PerEye<EyeLayout>& layouts, float viewport_scale) {
    constexpr glm::vec3 ahead(0, 0, -1);
    if (snapshot.eye_gaze) {  // Through a blink they stay.
        const glm::vec3 gaze = glm::conjugate(snapshot.viewpoint->orientation) * snapshot.eye_gaze->orientation * ahead;
        if (!gaze_ || glm::dot(gaze, *gaze_) < same_gaze) gaze_ = gaze;
    }
    const Extent size = targets_->spec().color.size;
    const Extent narrow = foveated_->narrow.spec().color.size;
    for (const Eye eye : both_eyes) {
        // A renderer that needs a centred frustum gets one here too.
        const glm::vec3 gaze = options_in_use_.framing.mode == FrustumMode::symmetric
                                   ? ahead
                                   : glm::conjugate((*snapshot.eyes)[eye].pose.orientation) * gaze_.value_or(ahead);
        const WholePicture whole{layouts[eye].rendered, size};
        plans_[eye] = {whole.frustum,
                       whole.frustum_of(place_narrow(whole, narrow, gaze, options_in_use_.foveation.sharp_angle)),
                       scaled(foveated_->wide.spec().color.size, viewport_scale), scaled(narrow, viewport_scale),
                       scaled(size, viewport_scale)};
    }
}

Stereo SceneTargets::stereo_of(bool narrow, const PerEye<EyeLayout>& layouts, const Rig& rig, float viewport_scale) {
    const StereoTargets& targets = drawn(narrow);
    Stereo stereo{.depth_range = rig.to_world(options_in_use_.depth_range),
                  .hidden_area = narrow ? narrow_hidden_area_ : hidden_area_,
                  .target_generation = generation_};
    for (const Eye eye : both_eyes) {
        const Frustum& frustum = narrow ? plans_[eye].narrow : layouts[eye].rendered;
        stereo.views[static_cast<std::size_t>(eye)] = {
            .eye = eye,
            .frustum = frustum,
            .projection = projection(frustum, graphics_->traits().clip_space, stereo.depth_range),
            .target = targets.target(eye, scaled(targets.spec().color.size, viewport_scale)),
            .narrow = narrow};
    }
    return stereo;
}

Result<> SceneTargets::begin(const SceneLayer& layer, RuntimeConnection& connection, const Pose& origin,
                             float viewport_scale, ScenePicture& picture) {
    VERGENCE_TRY(targets_->acquire());
    const Snapshot& snapshot = connection.snapshot();
    const auto layouts_in = [&](Extent size) {
        return lay_out(frusta_of(*snapshot.eyes), options_in_use_.framing, size);
    };
    const auto submitted = [&](const StereoTargets& targets, Eye eye) {
        const Extent size = targets.spec().color.size;
        const Extent viewport = scaled(size, viewport_scale);
        EyeLayout layout = layouts_in(viewport)[eye];
        layout.submitted.y += graphics_->other_origin({.size = viewport}, size).y;
        return layout;
    };

    // Of the whole target, so that the masks stay as the viewport changes.
    const PerEye<EyeLayout> layouts = layouts_in(targets_->spec().color.size);
    if (foveated_) {
        VERGENCE_TRY(foveated_->wide.acquire());
        VERGENCE_TRY(foveated_->narrow.acquire());
        aim(snapshot, layouts, viewport_scale);
        to_join_ = picture.layer.blend;
    }
    refresh_hidden_area(connection.masks(), layouts);
    picture.stereo = stereo_of(false, layouts, layer.rig(), viewport_scale);
    if (foveated_) picture.narrow = stereo_of(true, layouts, layer.rig(), viewport_scale);

    for (const Eye eye : both_eyes) {
        ProjectionView& view = picture.layer.views[eye] = targets_->view(eye, submitted(*targets_, eye));
        if (foveated_) view.depth = foveated_->wide.submitted_depth(eye, submitted(foveated_->wide, eye).submitted);
        picture.images[eye] = &targets_->picture(eye);
        picture.layers[eye] = targets_->layer(eye);
        picture.eyes[eye] = (*snapshot.eyes)[eye].pose;
    }
    picture.rig = layer.rig();
    picture.look_from(*snapshot.viewpoint, origin);
    picture.source = &layer;
    picture.targets = this;
    picture.layer.depth_range = options_in_use_.depth_range;
    return {};
}

StereoTargets& SceneTargets::drawn(bool narrow) {
    if (!foveated_) return *targets_;
    return narrow ? foveated_->narrow : foveated_->wide;
}

Result<> SceneTargets::clear_depth(DepthTest test) {
    if (foveated_) VERGENCE_TRY(foveated_->narrow.clear_depth(test));
    return drawn(false).clear_depth(test);
}

Result<> SceneTargets::resolve() {
    if (!targets_) return {};
    VERGENCE_TRY(drawn(false).resolve());
    const std::optional<Blend> blend = std::exchange(to_join_, std::nullopt);
    if (!blend || !foveated_) return {};
    VERGENCE_TRY(foveated_->narrow.resolve());
    for (const Eye eye : both_eyes)
        VERGENCE_TRY(foveated_->join(eye, plans_[eye], *blend, *graphics_, targets_->picture(eye)));
    return {};
}

Result<> SceneTargets::end() {
    VERGENCE_TRY(resolve());
    if (foveated_) VERGENCE_TRY(foveated_->wide.release());
    return targets_ ? targets_->release() : Result<>{};
}

}  // namespace vergence::detail
