#pragma once

#include <memory>
#include <optional>

#include <vergence/scene_layer.hpp>
#include <vergence/view.hpp>

#include "runtime/runtime_connection.hpp"
#include "scene/foveated_targets.hpp"

namespace vergence::detail {

class SceneTargets;

/// One scene layer's part in a frame: what the program is given, and what goes to the runtime if it submits.
struct ScenePicture {
    const SceneLayer* source = nullptr;
    SceneTargets* targets = nullptr;  ///< Good while the frame is open.
    Stereo stereo;
    std::optional<Stereo> narrow;
    ProjectionLayer layer;
    PerEye<GpuImage*> images;
    PerEye<std::uint32_t> layers;  ///< Of those.
    bool is_bottom = false;
    Rig rig;
    PerEye<Pose> eyes;  ///< Relative to the head.

    /// Sets all that follows from the head's pose. Both are in standing space, `origin` being the tracking space's.
    void look_from(const Pose& head, const Pose& origin);

    /// Those of both pairs.
    std::span<const View> views() const { return narrow ? std::span<const View>(four_views_) : stereo.views; }
    bool has(const View& view) const;

private:
    std::array<View, 4> four_views_;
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
    Result<> begin(const SceneLayer& layer, RuntimeConnection& connection, const Pose& origin, float viewport_scale,
                   ScenePicture& picture);

    /// Those that the program draws a pair of views into.
    StereoTargets& drawn(bool narrow);
    Result<> clear_depth(DepthTest test);

    /// Once the program has drawn: makes the pictures that are shown. Doing it again costs nothing.
    Result<> resolve();
    Result<> end();

    /// Waits until the GPU is done with them, as `Stereo::target_generation` promises.
    void drop_targets(GraphicsDevice& graphics);

private:
    TargetSpec wanted_spec(const StereoOptions& options, const RuntimeConnection& connection,
                           const GraphicsDevice& graphics) const;
    Result<> create_targets(const TargetSpec& wanted, const StereoOptions& options, RuntimeConnection& connection,
                            GraphicsDevice& graphics);
    void refresh_hidden_area(const RuntimeConnection::Masks& masks, const PerEye<EyeLayout>& layouts);

    /// Moves the narrow views, and fills `plans_`.
    void aim(const Snapshot& snapshot, const PerEye<EyeLayout>& layouts, float viewport_scale);
    Stereo stereo_of(bool narrow, const PerEye<EyeLayout>& layouts, const Rig& rig, float viewport_scale);

    StereoOptions options_in_use_;
    GraphicsDevice* graphics_ = nullptr;
    std::optional<StereoTargets> targets_;  ///< Those that the runtime shows.
    TargetSpec asked_for_;                  ///< What `targets_` stand for.

    std::optional<FoveatedTargets> foveated_;
    PerEye<FoveatedTargets::Plan> plans_;
    std::optional<glm::vec3> gaze_;  ///< That the narrow views were last aimed along, in the head's space.
    std::optional<Blend> to_join_;   ///< Set until this frame's views have been joined.

    /// Not tried again while there are targets to go on with, and otherwise not in every frame.
    struct Refusal {
        TargetSpec spec;
        std::optional<Foveation> foveation;
        Error error;
        int frames_to_wait = 0;
    };
    std::optional<Refusal> refused_;
    std::uint64_t generation_ = 0;

    struct MaskKey {
        std::uint64_t revision = 0;
        PerEye<EyeLayout> layouts;
        Framing framing;
        PerEye<Frustum> narrow;
        Extent wide_viewport;
        std::uint64_t foveated_generation = 0;

        bool operator==(const MaskKey&) const = default;
    };
    MaskKey mask_key_;
    std::shared_ptr<const PerEye<HiddenArea>> hidden_area_;
    std::shared_ptr<const PerEye<HiddenArea>> narrow_hidden_area_;
};

}  // namespace vergence::detail
