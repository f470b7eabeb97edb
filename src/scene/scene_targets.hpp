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
    PerEye<std::uint32_t> layers;  ///< Of those.
    bool is_bottom = false;
    Rig rig;
    PerEye<Pose> eyes;  ///< Relative to the head.

    /// Sets all that follows from the head's pose. Both are in standing space, `origin` being the tracking space's.
    void look_from(const Pose& head, const Pose& origin);
};

/// Keeps a scene layer's targets and masks in step with its options and the headset.
class SceneTargets {
public:
    /// Between frames: makes new targets if they are called for. What the runtime or the GPU refuses is replaced
    /// by something that works. If nothing does, the old ones stay.
    Result<> refresh(const StereoOptions& options, RuntimeConnection& connection, GraphicsDevice& graphics);
    bool has_targets() const { return targets_.has_value(); }
    const StereoOptions& options_in_use() const { return options_in_use_; }

    /// `origin` is the tracking space's pose in standing space.
    Result<> begin(const SceneLayer& layer, RuntimeConnection& connection, const GraphicsDevice& graphics,
                   const Pose& origin, float viewport_scale, ScenePicture& picture);
    StereoTargets& images() { return *targets_; }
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
    TargetSpec asked_for_;  ///< What `targets_` stand for.

    /// Not tried again while there are targets to go on with, and otherwise not in every frame.
    struct Refusal {
        TargetSpec spec;
        Error error;
        int frames_to_wait = 0;
    };
    std::optional<Refusal> refused_;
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
