#pragma once

#include <memory>
#include <vector>

#include <vergence/transition_options.hpp>

#include "overlay/overlay_surface.hpp"

namespace vergence::detail {

/// A backdrop that is ready to draw.
struct GpuBackdrop : Sky {
    static Result<std::shared_ptr<const GpuBackdrop>> create(GraphicsDevice& graphics, const Backdrop& backdrop);

    std::vector<MeshVertex> sky_mesh;  ///< An equal share for each texture.
    std::vector<MeshVertex> grid;
};

/// What lies over the scene in one frame.
struct FadeState {
    std::shared_ptr<const GpuBackdrop> backdrop;
    float cover = 0.0F;     ///< The backdrop's alpha.
    glm::vec4 tint{0.0F};   ///< Over that; linear and premultiplied.
    float vignette = 0.0F;  ///< How far the edge of the view is darkened, 0 to 1.

    float clearness() const { return (1.0F - cover) * (1.0F - tint.a); }
    bool is_clear() const { return cover == 0.0F && tint.a == 0.0F && vignette == 0.0F; }
};

/// Draws a fade as a projection layer, the one kind that every runtime has.
class FadeLayer {
public:
    /// Makes the swapchain for a plain colour, so that the first blink need not.
    Result<> prepare(Runtime& runtime);

    /// Absent while there is no head to put it round.
    Result<std::optional<ProjectionLayer>> draw(const LayerFrame& frame, const FadeState& fade);

    void release_backdrop() { detailed_.reset(); }

private:
    void add_backdrop(const FadeState& fade, const ProjectionView& view, const Pose& origin);

    std::unique_ptr<Swapchain> plain_;  ///< A few pixels, for a colour alone.
    std::unique_ptr<Swapchain> detailed_;
    std::vector<Draw> draws_;
};

}  // namespace vergence::detail
