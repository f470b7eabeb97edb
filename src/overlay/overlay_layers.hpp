#pragma once

#include <map>
#include <span>
#include <vector>

#include "overlay/overlay_surface.hpp"
#include "overlay/sphere_surface.hpp"

namespace vergence::detail {

/// Makes a frame's layers of its overlays, within the runtime's limits on layers and on swapchains.
class OverlayLayers {
public:
    /// Adds as many of `overlays` as there is room for. `fade_index` becomes the place in `layers` for the fade.
    Result<> add(const LayerFrame& frame, std::span<const PlacedOverlay> overlays, std::size_t room,
                 std::vector<Layer>& layers, std::size_t& fade_index);

private:
    struct Entry {
        std::weak_ptr<OverlayState> overlay;
        OverlaySurface surface;
        SphereSurface sphere;
        std::uint64_t last_shown = 0;  ///< A count of `frames_`.
    };

    void keep_only_hidden(std::size_t most);

    std::map<std::uint64_t, Entry> entries_;  ///< By `PanelLabel::id`.
    std::uint64_t frames_ = 0;
};

}  // namespace vergence::detail
