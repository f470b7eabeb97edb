#include "ui/list_painter.hpp"

#include <algorithm>
#include <utility>

#include <glm/common.hpp>

namespace vergence::detail {
namespace {

glm::u8vec4 unpacked(ImU32 color) {
    return {color >> IM_COL32_R_SHIFT, color >> IM_COL32_G_SHIFT, color >> IM_COL32_B_SHIFT, color >> IM_COL32_A_SHIFT};
}

bool is_same(const MeshVertex& a, const MeshVertex& b) {
    return a.position == b.position && a.uv == b.uv && a.color == b.color;
}

}  // namespace

// An id is a pointer in some versions of ImGui, and an integer in others.
ImTextureID texture_id(const Texture& texture) { return reinterpret_cast<ImTextureID>(texture.get()); }

bool ListPainter::take(const ImDrawData& data) {
    std::swap(now_, before_);
    now_.vertices.clear();
    now_.vertices.reserve(usual_indices);
    now_.runs.clear();
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        for (const ImDrawCmd& command : list.CmdBuffer) append(list, command, {data.DisplaySize.x, data.DisplaySize.y});
    }
    return now_.runs != before_.runs || !std::ranges::equal(now_.vertices, before_.vertices, is_same);
}

void ListPainter::append(const ImDrawList& list, const ImDrawCmd& command, glm::vec2 size) {
    const glm::uvec2 from(glm::clamp({command.ClipRect.x, command.ClipRect.y}, glm::vec2(0.0F), size));
    const glm::uvec2 to(glm::clamp({command.ClipRect.z, command.ClipRect.w}, glm::vec2(0.0F), size));
    if (command.ElemCount == 0 || to.x <= from.x || to.y <= from.y) return;

    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    for (const ImDrawIdx index : std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
        const ImDrawVert& vertex = vertices[index];
        const glm::vec2 clip = 2.0F * glm::vec2(vertex.pos.x, vertex.pos.y) / size - 1.0F;
        now_.vertices.push_back({{clip, 0.0F}, {vertex.uv.x, vertex.uv.y}, unpacked(vertex.col)});
    }
    const Rect scissor{from.x, from.y, {to.x - from.x, to.y - from.y}};
    now_.runs.push_back({command.ElemCount, reinterpret_cast<GpuImage*>(command.GetTexID()), scissor});
}

bool ListPainter::uses_other_than(std::span<const Texture> textures) const {
    return std::ranges::any_of(now_.runs, [&](const Run& run) {
        return std::ranges::none_of(textures, [&](const Texture& texture) { return texture.get() == run.texture; });
    });
}

Result<> ListPainter::paint(GraphicsDevice& graphics, GpuImage& target) {
    draws_.clear();
    std::span<const MeshVertex> rest = now_.vertices;
    for (const Run& run : now_.runs) {
        draws_.push_back({.triangles = rest.first(run.vertices),
                          .texture = run.texture,
                          .blend = Blend::straight,
                          .scissor = run.scissor});
        rest = rest.subspan(run.vertices);
    }
    return graphics.draw(target, glm::vec4(0.0F), draws_);
}

}  // namespace vergence::detail
