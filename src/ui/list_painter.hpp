#pragma once

#include <vector>

#include <imgui.h>

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

/// ImGui's name for an image with straight alpha.
ImTextureID texture_id(const Texture& texture);

/// Draws ImGui's lists through the graphics seam. The result is premultiplied.
class ListPainter {
public:
    /// Lists start with room for this many indices, so that a graph or a changing number does not make them grow.
    static constexpr int usual_indices = 1 << 15;

    /// Whether the lists differ from the ones that were taken before.
    bool take(const ImDrawData& data);

    /// Whether they use any image but these, which could have changed by itself.
    bool uses_other_than(std::span<const Texture> textures) const;

    Result<> paint(GraphicsDevice& graphics, GpuImage& target);

private:
    struct Run {
        std::size_t vertices;
        GpuImage* texture;
        Rect scissor;

        bool operator==(const Run&) const = default;
    };
    struct Mesh {
        std::vector<MeshVertex> vertices;
        std::vector<Run> runs;
    };

    void append(const ImDrawList& list, const ImDrawCmd& command, glm::vec2 size);

    Mesh now_;
    Mesh before_;
    std::vector<Draw> draws_;
};

}  // namespace vergence::detail
