#pragma once

#include <memory>
#include <optional>

#include <vergence/scene_layer.hpp>
#include <vergence/view.hpp>

#include "runtime/runtime_connection.hpp"
#include "scene/stereo_targets.hpp"

namespace vergence::detail {

/// One scene layer's part in a frame: what the program is given, and what goes to the runtime if it submits.
struct ScenePicture {
    const SceneLayer* source = nullptr;
    Stereo stereo;
    ProjectionLayer layer;
    PerEye<GpuImage*> images;
};

/// Keeps a scene layer's targets and masks in step with its options and the headset.
class SceneTargets {
public:
    /// Between frames: makes new targets if they are called for. On failure the old ones stay.
    Result<> refresh(const StereoOptions& options, RuntimeConnection& connection, GraphicsDevice& graphics);
    bool has_targets() const { return targets_.has_value(); }
    const StereoOptions& options_in_use() const { return options_in_use_; }

    /// `origin` is the tracking space's pose in standing space.
    Result<> begin(const SceneLayer& layer, RuntimeConnection& connection, const GraphicsDevice& graphics,
                   const Pose& origin, float viewport_scale, ScenePicture& picture);
    Result<> resolve() { return targets_ ? targets_->resolve() : Result<>{}; }
    Result<> end() { return targets_ ? targets_->release() : Result<>{}; }

    /// Waits until the GPU is done with them, as `Stereo::target_generation` promises.
    void drop_targets(GraphicsDevice& graphics);

private:
    TargetSpec wanted_spec(const StereoOptions& options, const RuntimeConnection& connection,
                           const GraphicsDevice& graphics) const;
    void refresh_hidden_area(const RuntimeConnection::Masks& masks, const PerEye<EyeLayout>& layouts);

    StereoOptions options_in_use_;
    std::optional<StereoTargets> targets_;
    std::optional<TargetSpec> refused_;  ///< Not tried again while there are targets to go on with.
    std::uint64_t generation_ = 0;

    struct MaskKey {
        std::uint64_t revision = 0;
        PerEye<EyeLayout> layouts;
        Framing framing;

        bool operator==(const MaskKey&) const = default;
    };
    MaskKey mask_key_;
    std::shared_ptr<const PerEye<HiddenArea>> hidden_area_;
};

}  // namespace vergence::detail
