#pragma once

#include <memory>
#include <span>
#include <vector>

#include "graphics/compositor.hpp"
#include "runtime/openvr/overlay_handle.hpp"

namespace vergence::detail::openvr {

/// SteamVR has 128 overlays for all programs together.
inline constexpr std::uint32_t max_layers = 64;

/// Where the user was taken to be when a frame was drawn, in our standing space.
struct Viewer {
    Pose head;
    PerEye<EyeGeometry> eyes;
};

/// Gives SteamVR the one picture an eye that it takes, in the eye's own frustum. A lone scene goes as it is, or as a
/// copy of its layer if it is an array; several layers are drawn into one first.
class EyeSubmitter {
public:
    EyeSubmitter(table::Compositor& compositor, const OverlayMaker& maker, Graphics graphics, Extent eye_size);

    /// For a scene program. `to_steam` is our standing space in SteamVR's. `is_alone` says that no overlay lies over
    /// these layers.
    Result<> submit(std::span<const Layer> layers, Viewer viewer, const Pose& to_steam, bool is_alone);

    /// For an overlay program, whose layers lie over another's scene.
    Result<> lay_over(std::span<const Layer> layers, const Viewer& viewer, const Pose& to_steam);

    /// What SteamVR shows by itself when frames are late, as they can be in a load. Null for its own scenery.
    Result<> set_sky(const std::shared_ptr<const Sky>& sky);

private:
    struct Picture {
        GpuImage* image = nullptr;
        std::uint32_t layer = 0;
        TextureBounds bounds;
    };

    std::optional<PerEye<Picture>> as_it_is(const ProjectionLayer& layer, const Viewer& viewer) const;
    Result<PerEye<Picture>> flatten(std::span<const Layer> layers, const Viewer& viewer, glm::vec4 ground);
    Result<> take_out_of_array(Picture& picture, Texture& copy);
    Result<> send(const PerEye<Picture>& pictures, const Pose& head);

    table::Compositor& compositor_;
    const OverlayMaker& maker_;
    Compositor flattener_;
    Extent eye_size_;  ///< The last scene's, since SteamVR makes new images whenever the size changes.
    PerEye<Texture> flat_;
    PerEye<Texture> layer_copies_;
    std::optional<PixelFormat> refused_format_;
    PerEye<std::unique_ptr<OverlayHandle>> fades_;
    float darkness_ = 0.0F;
    std::shared_ptr<const Sky> sky_;
};

Result<> check(vr::EVRCompositorError error, const char* call);

}  // namespace vergence::detail::openvr
