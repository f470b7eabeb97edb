#pragma once

#include <memory>
#include <vector>

#include "overlay/overlay_registry.hpp"
#include "runtime/runtime.hpp"

namespace vergence::detail {

/// What one frame's layers are made for.
struct LayerFrame {
    Runtime& runtime;
    GraphicsDevice& graphics;
    const Snapshot& snapshot;
    Pose origin;  ///< Of tracking space, in standing space.
};

/// The runtime's copy of an overlay's picture: cropped, filtered, faded and premultiplied, so that a runtime needs to
/// do none of that. A stereo picture is always side by side here. It is drawn again only when something changes.
class OverlaySurface {
public:
    static std::size_t layers_needed(const OverlayOptions& options) { return is_stereo(options) ? 2 : 1; }

    /// `overlay` has a shape.
    Result<> add_layers(const LayerFrame& frame, const PlacedOverlay& overlay, std::vector<Layer>& layers);

private:
    struct Content {
        std::uint64_t picture_revision = 0;
        float alpha = 0.0F;
        PerEye<TextureBounds> parts;
        Extent size;
        std::uint32_t taps = 1;

        bool operator==(const Content&) const = default;
    };

    Result<> redraw(GraphicsDevice& graphics, const PlacedOverlay& overlay, const Content& content);

    std::unique_ptr<Swapchain> swapchain_;
    Content drawn_;
    int halvings_ = 0;
};

}  // namespace vergence::detail
