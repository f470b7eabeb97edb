#include "scene/scene_targets.hpp"

#include <atomic>
#include <bit>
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

/// What is wrong with them, or null.
const char* fault_of(const StereoOptions& options) {
    const DepthRange& depth = options.depth_range;
    if (!(options.resolution_scale >= 0.5F && options.resolution_scale <= 2.0F))
        return "the resolution scale must be 0.5 to 2";
    if (!std::has_single_bit(options.samples) || options.samples > 64)
        return "samples must be 1, 2, 4, 8, 16, 32 or 64";
    if (!(options.framing.margin >= 0.0F && options.framing.margin <= 1.0F)) return "the margin must be 0 to 1";
    if (!(std::isnormal(depth.nearest) && depth.nearest > 0.0F && depth.nearest < depth.farthest)) {
        return "the near plane must be beyond zero and before the far plane";
    }
    if (options.format == ColorFormat::half_float && options.encoding == ColorEncoding::encoded) {
        return "a half-float target holds linear colour; write linear colour, or use an 8-bit target";
    }
    return nullptr;
}

}  // namespace

TargetSpec SceneTargets::wanted_spec(const RuntimeConnection& connection, const GraphicsDevice& graphics) const {
    const StereoOptions& options = layer_.options();
    const RuntimeInfo& info = connection.runtime().info();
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
        .depth = depth_is_refused ? DepthTarget::provided : options.depth};
}

Result<> SceneTargets::refresh(RuntimeConnection& connection, GraphicsDevice& graphics) {
    const TargetSpec wanted = wanted_spec(connection, graphics);
    if (targets_ && wanted == refused_ && layer_.options() == options_in_use_) return {};
    if (!targets_ || wanted != targets_->spec()) {
        if (auto made = store(StereoTargets::create(connection.runtime(), graphics, wanted), targets_); !made) {
            if (made.error().code == ErrorCode::runtime_lost) return made;  // The next connection gets these options.
            refused_ = wanted;
            if (targets_) VERGENCE_TRY(layer_.set_options(options_in_use_));
            return made;
        }
        generation_ = ++last_generation;
    }
    options_in_use_ = layer_.options();
    return {};
}

void SceneTargets::refresh_hidden_area(const RuntimeConnection::Masks& masks, const PerEye<EyeLayout>& layouts) {
    const MaskKey key{masks.revision, layouts, options_in_use_.framing};
    if (hidden_area_ && key == mask_key_) return;
    mask_key_ = key;
    const auto area = [&](Eye eye) { return HiddenArea(masks.triangles[eye], layouts[eye], key.framing); };
    hidden_area_ = std::make_shared<const PerEye<HiddenArea>>(PerEye<HiddenArea>{area(Eye::left), area(Eye::right)});
}

Result<> SceneTargets::begin(RuntimeConnection& connection, const GraphicsDevice& graphics, const Pose& origin,
                             float viewport_scale, ScenePicture& picture) {
    VERGENCE_TRY(targets_->acquire());
    const Snapshot& snapshot = connection.snapshot();
    const Rig& rig = layer_.rig();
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
        stereo.views[static_cast<std::size_t>(eye)] = {eye,
                                                       rig.to_world(tracking),
                                                       frustum,
                                                       rig.view_matrix(tracking),
                                                       projection(frustum, graphics.clip_space(), stereo.depth_range),
                                                       targets_->target(eye, viewport),
                                                       rig.to_absolute(tracking.position),
                                                       rig.absolute_view_matrix(tracking)};
        if (graphics.is_bottom_up()) layouts[eye].submitted.y += size.height - viewport.height;
        picture.layer.views[eye] = targets_->view(eye, standing, layouts[eye]);
        picture.images[eye] = &targets_->picture(eye);
    }
    stereo.culler = Culler({stereo.views[0].view_matrix, stereo.views[1].view_matrix},
                           {layouts.left.shown, layouts.right.shown}, stereo.depth_range);
    picture.source = &layer_;
    picture.layer.depth_range = options_in_use_.depth_range;
    return {};
}

}  // namespace vergence::detail

namespace vergence {

using namespace detail;

Result<> SceneLayer::set_options(const StereoOptions& options) {
    if (const char* fault = fault_of(options)) return fail(ErrorCode::invalid_argument, fault);
    options_ = options;
    return {};
}

}  // namespace vergence
