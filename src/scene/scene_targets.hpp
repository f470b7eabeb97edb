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
    SceneLayer& layer() { return layer_; }

    /// Between frames: makes new targets if they are called for. On failure the old ones stay.
    Result<> refresh(RuntimeConnection& connection, GraphicsDevice& graphics);
    bool has_targets() const { return targets_.has_value(); }

    /// `origin` is the tracking space's pose in standing space.
    Result<> begin(RuntimeConnection& connection, const GraphicsDevice& graphics, const Pose& origin,
                   float viewport_scale, ScenePicture& picture);
    Result<> resolve() { return targets_ ? targets_->resolve() : Result<>{}; }
    Result<> end() { return targets_ ? targets_->release() : Result<>{}; }

    void drop_targets() { targets_.reset(); }

private:
    TargetSpec wanted_spec(const RuntimeConnection& connection, const GraphicsDevice& graphics) const;
    void refresh_hidden_area(const RuntimeConnection::Masks& masks, const PerEye<EyeLayout>& layouts);

    SceneLayer layer_;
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
