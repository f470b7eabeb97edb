#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include <vergence/headset.hpp>

#include "graphics/layer.hpp"

namespace vergence::detail {

/// Lays a frame's layers over each other, for the simulator and for runtimes that take one picture an eye. It checks
/// each frame as strictly as a real compositor, and keeps it, but draws it only when somebody wants to look.
class Compositor {
public:
    static constexpr std::uint32_t max_layers = 16;  ///< The simulator's: the fewest that an OpenXR runtime may have.

    explicit Compositor(Graphics graphics, std::uint32_t limit = max_layers)
        : graphics_(std::move(graphics)), limit_(limit) {}

    const Graphics& graphics() const { return graphics_; }

    Result<std::unique_ptr<Swapchain>> create_swapchain(const ImageSpec& spec) const;

    Result<> accept(std::span<const Layer> layers, const Pose& head, const PerEye<EyeGeometry>& eyes);
    void forget() { pieces_.clear(); }

    /// The last accepted frame, both eyes side by side.
    Result<> draw(GpuImage& target, const PerEye<std::vector<glm::vec2>>& hidden_triangles) const;

    /// One eye of it, over a linear, premultiplied colour.
    Result<> draw(GpuImage& target, Eye eye, glm::vec4 ground);

private:
    /// A mesh that one eye sees.
    struct Piece {
        Eye eye;
        Texture texture;
        Draw draw;  ///< Without its triangles and viewport.
        std::size_t first_vertex;
        std::size_t vertex_count;
    };

    Result<> add(const ProjectionLayer& layer);
    Result<> add(const PanelLayer& layer);
    Result<> add(Eye eye, const SubImage& image, Blend blend, const Pose& in_eye, std::span<const MeshVertex> mesh);

    Graphics graphics_;
    std::uint32_t limit_;
    Pose head_;
    PerEye<EyeGeometry> eyes_;        ///< In standing space.
    std::vector<MeshVertex> strips_;  ///< Of the panel that is being added.
    std::vector<Piece> pieces_;
    std::vector<MeshVertex> vertices_;
    std::vector<Draw> draws_;
};

}  // namespace vergence::detail
