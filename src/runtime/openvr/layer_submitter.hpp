#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/openvr/eye_submitter.hpp"
#include "runtime/openvr/panels.hpp"

namespace vergence::detail::openvr {

/// Shares a frame's layers out. OpenVR has one scene with overlays over it, so the topmost projection layer and all
/// that it covers become the scene, and the panels above it become overlays.
class LayerSubmitter {
public:
    LayerSubmitter(const Client& client, OverlayMaker maker, Graphics graphics, Extent eye_size, bool has_scene);
    LayerSubmitter(const LayerSubmitter&) = delete;
    LayerSubmitter& operator=(const LayerSubmitter&) = delete;

    /// Around each frame that `WaitGetPoses` began.
    void begin_scene() const;
    void end_scene() const;

    /// `viewer` is absent while the head has no pose. `to_steam` is our standing space in SteamVR's.
    Result<> show(std::span<const Layer> layers, const std::optional<Viewer>& viewer, const Pose& to_steam);

    /// For a frame in which nothing may be drawn.
    void hide() { panels_.hide(); }

    void read_lasers(const Devices& devices, std::vector<TabPointer>& pointers) {
        panels_.read_lasers(devices, pointers);
    }

private:
    void share_out(std::span<const Layer> layers);

    table::Compositor& compositor_;
    OverlayMaker maker_;
    bool has_scene_;
    EyeSubmitter eye_submitter_;
    Panels panels_{maker_};

    // For the `show` under way; members, so that their memory is kept.
    std::vector<Layer> below_;
    std::vector<const PanelLayer*> above_;
};

}  // namespace vergence::detail::openvr
