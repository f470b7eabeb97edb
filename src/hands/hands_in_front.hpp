#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "hands/hand_painter.hpp"
#include "overlay/overlay_surface.hpp"

namespace vergence::detail {

/// A compositor lays overlays over the scene whatever their distance. This is one more layer, over them, with just
/// those parts of the hands that are nearer than an overlay.
class HandsInFront {
public:
    /// `views` are the scene's. It draws nothing unless a hand is in front of an overlay.
    Result<> draw(const LayerFrame& frame, const PerEye<ProjectionView>& views, std::span<const PlacedOverlay> overlays,
                  bool is_faded, HandPainter& hands);

    /// Of the last `draw`, until `finish`. Null if that drew nothing.
    GpuImage* picture(Eye eye) const { return layer_ ? pictures_[eye] : nullptr; }

    /// Hands the pictures to the runtime.
    Result<std::optional<ProjectionLayer>> finish();

    /// The frame ends without it.
    void forget() { layer_.reset(); }

private:
    Result<> create_images(const LayerFrame& frame);

    PerEye<std::unique_ptr<Swapchain>> swapchains_;
    Texture depth_;
    PerEye<GpuImage*> pictures_;
    std::optional<ProjectionLayer> layer_;
    std::vector<const PanelShape*> shapes_;
    std::vector<MeshVertex> panels_;
};

}  // namespace vergence::detail
