#pragma once

#include <vector>

#include "hands/hands_in_front.hpp"
#include "session/frame_data.hpp"

namespace vergence::detail {

/// Draws a frame for onlookers: its scenes, its overlays, and its fade as a plain colour.
class Mirror {
public:
    Result<> draw(GraphicsDevice& graphics, GpuImage& target, const FrameData& frame,
                  std::span<const PlacedOverlay> overlays, const HandsInFront& hands, MirrorEyes eyes);

private:
    void add_eye(Eye eye, const Rect& viewport, const FrameData& frame, std::span<const PlacedOverlay> overlays,
                 GpuImage* hands);

    /// It draws the vertices that were added since the draw before.
    void add(const Draw& draw);

    std::vector<MeshVertex> vertices_;
    std::vector<Draw> draws_;
    std::vector<std::size_t> ends_;
};

}  // namespace vergence::detail
