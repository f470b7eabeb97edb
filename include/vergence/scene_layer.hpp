#pragma once

#include <cstddef>
#include <cstdint>

#include <vergence/error.hpp>
#include <vergence/frustum.hpp>
#include <vergence/rig.hpp>
#include <vergence/stereo_layout.hpp>

namespace vergence {

inline constexpr std::size_t max_scene_layers = 4;

enum class TargetLayout {
    image_per_eye,
    array,  ///< One image with a layer for each eye, for single-pass multiview.
};

enum class ColorFormat { srgb8, half_float };

/// What the program's shaders write. Either way, colour is encoded exactly once.
enum class ColorEncoding {
    linear,   ///< The target's view is sRGB, so the GPU encodes.
    encoded,  ///< The target's view is plain, so the values are stored as they are. Only with `ColorFormat::srgb8`.
};

enum class DepthTarget {
    none,       ///< The program brings its own.
    provided,   ///< Vergence makes one.
    submitted,  ///< The runtime gets it too, for reprojection, if it takes depth.
};

/// How strongly a layer is foveated.
struct Foveation {
    float wide_scale = 0.43F;     ///< 0.25 to 1: the wide views' resolution, each way.
    float sharp_angle = 0.3491F;  ///< 0.05 to 0.8 radians: all that is so near to the gaze is at full resolution. 20°.

    bool operator==(const Foveation&) const = default;
};

struct StereoOptions {
    Framing framing{};
    DepthRange depth_range{};  ///< In metres of the user's room, so the planes follow the rig's scale and units.
    TargetLayout layout = TargetLayout::image_per_eye;
    ColorFormat format = ColorFormat::srgb8;
    ColorEncoding encoding = ColorEncoding::linear;
    DepthTarget depth = DepthTarget::provided;
    std::uint32_t samples = 1;      ///< A power of two. The target gets the most that the GPU has, up to this.
    float resolution_scale = 1.0F;  ///< 0.5 to 2, of each side of the recommended size.
    bool stencil = false;           ///< The depth target has eight bits of stencil too.

    /// Each eye gets a wide view at low resolution and a narrow one at full resolution, and Vergence joins them. Draw
    /// all of `Frame::views`. The narrow ones follow the gaze with `SessionOptions::eye_gaze`, and else look ahead.
    bool foveated = false;
    Foveation foveation{};

    bool operator==(const StereoOptions&) const = default;
};

/// A stereo picture that the program draws, with a rig of its own. A session has one. Further ones go on top, in
/// order, blended by their premultiplied alpha: a cockpit over a world.
class SceneLayer {
public:
    SceneLayer() = default;
    /// A session knows its layers by address.
    SceneLayer(const SceneLayer&) = delete;
    SceneLayer& operator=(const SceneLayer&) = delete;
    ~SceneLayer() = default;

    Rig& rig() { return rig_; }
    const Rig& rig() const { return rig_; }

    const StereoOptions& options() const { return options_; }

    /// Takes effect at the next frame; the same options again cost nothing. A size or a kind of image that the
    /// runtime refuses is replaced by one that works. If none does, the old targets and options stay, and a warning
    /// says why.
    [[nodiscard]] Result<> set_options(const StereoOptions& options);

    /// A paused layer has no views and is not shown. Frames, poses and other layers go on.
    bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }

private:
    Rig rig_;
    StereoOptions options_;
    bool paused_ = false;
};

}  // namespace vergence
