#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graphics/layer.hpp"
#include "runtime/openvr/devices.hpp"
#include "runtime/openvr/overlay_handle.hpp"
#include "runtime/snapshot.hpp"

namespace vergence::detail::openvr {

/// Panel layers as SteamVR's overlays. SteamVR keeps those from frame to frame, so it is told only what has changed.
class Panels {
public:
    explicit Panels(const OverlayMaker& maker) : maker_(maker) {}

    /// Makes the overlays these, from the bottom up. `to_steam` is our standing space in SteamVR's. One that cannot be
    /// made is an error once, and is then tried quietly now and again.
    Result<> show(std::span<const PanelLayer* const> layers, const Pose& to_steam);

    /// For a frame in which nothing may be drawn. The dashboard's tabs stay.
    void hide();

    void read_lasers(const Devices& devices, std::vector<TabPointer>& pointers);

private:
    /// The defaults are OpenVR's.
    struct Settings {
        std::optional<Pose> pose;
        bool head_locked = false;
        float width = 1.0F;
        TextureBounds bounds{};
        float texel_aspect = 1.0F;
        float curvature = 0.0F;
        std::uint32_t sort_order = 0;
        bool side_by_side = false;
    };

    struct Panel {
        std::uint64_t id = 0;
        bool in_dashboard = false;
        std::unique_ptr<OverlayHandle> overlay;
        std::optional<Time> next_try;

        // As SteamVR has them.
        std::shared_ptr<const PanelLabel> label;
        Settings settings;
        std::uint64_t revision = 0;
        std::optional<Eye> only_eye;
        Rect part;
        Extent size;  ///< The texture's.

        Texture copy;  ///< Where the swapchain's image will not do as it is.
        TabPointer laser;
    };

    /// `right` is the other half of a side-by-side picture, or null.
    Result<> show(const PanelLayer& layer, const PanelLayer* right, std::uint32_t sort_order, const Pose& to_steam);
    Result<> create(Panel& panel, const PanelLabel& label) const;
    Result<> send_picture(Panel& panel, const PanelLayer& layer, const PanelLayer* right, Extent size,
                          const Rect& part) const;
    static Result<> send_settings(Panel& panel, const Settings& wanted);

    const OverlayMaker& maker_;
    std::vector<Panel> panels_;
};

}  // namespace vergence::detail::openvr
