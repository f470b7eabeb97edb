#pragma once

#include <array>
#include <span>
#include <vector>

#include "graphics/layer.hpp"
#include "runtime/openxr/spaces.hpp"

namespace vergence::detail::openxr {

/// Our layers as OpenXR's linked structures, in memory that is kept from frame to frame.
class LayerList {
public:
    /// Asks the program for this frame's layers, of which as many are kept as fit within `limit` with the scene and
    /// a fade. Gives their number.
    std::uint32_t take_programs(const Extras& extras, const Handles& handles, XrTime time, std::uint32_t limit);
    void drop_programs();

    /// With the program's. Good until the next call.
    std::span<const XrCompositionLayerBaseHeader* const> translate(std::span<const Layer> layers, const Spaces& spaces);

private:
    struct Storage {
        XrCompositionLayerQuad quad;
        XrCompositionLayerCylinderKHR cylinder;
        XrCompositionLayerProjection projection;
        std::array<XrCompositionLayerProjectionView, 2> views;
        std::array<XrCompositionLayerDepthInfoKHR, 2> depths;
    };

    static const void* fill(Storage& storage, const ProjectionLayer& layer, const Spaces& spaces);
    static const void* fill(Storage& storage, const PanelLayer& layer, const Spaces& spaces);

    OwnLayers programs_;
    bool has_warned_ = false;
    std::vector<Storage> storage_;
    std::vector<const XrCompositionLayerBaseHeader*> headers_;
};

}  // namespace vergence::detail::openxr
