#pragma once

#include <memory>
#include <optional>

#include "graphics/own_swapchain.hpp"

namespace vergence::detail {

/// What the simulated headset's cameras see: a chequered room round the standing origin. Like a frame, it is drawn only
/// when somebody wants to look.
class PassthroughRoom {
public:
    static Result<PassthroughRoom> create(GraphicsDevice& graphics);

    /// To go under a frame's own layers.
    ProjectionLayer layer_for(const Pose& head, const PerEye<EyeGeometry>& eyes);

    /// The picture of the latest layer, if there has been one.
    Result<> draw(GraphicsDevice& graphics) const;

private:
    explicit PassthroughRoom(std::unique_ptr<OwnSwapchain> picture) : picture_(std::move(picture)) {}

    std::unique_ptr<OwnSwapchain> picture_;  ///< Both eyes, side by side.
    std::optional<ProjectionLayer> layer_;
};

}  // namespace vergence::detail
