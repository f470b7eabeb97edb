#include "ui/mesh_painter.hpp"

#include <optional>
#include <utility>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "base/try.hpp"

namespace vergence::detail {
namespace {

/// There is room for this many from the start, so that a graph or a changing number allocates nothing.
constexpr std::size_t usual_vertices = 1 << 15;

/// Absent if nothing is left of it, or it is not a number.
std::optional<Rect> scissor_of(glm::vec4 clip, glm::vec2 size) {
    if (glm::any(glm::isnan(clip))) return std::nullopt;
    const glm::uvec2 from(glm::clamp({clip.x, clip.y}, glm::vec2(0.0F), size));
    const glm::uvec2 to(glm::clamp({clip.z, clip.w}, glm::vec2(0.0F), size));
    if (to.x <= from.x || to.y <= from.y) return std::nullopt;
    return Rect{from.x, from.y, {to.x - from.x, to.y - from.y}};
}

}  // namespace

Result<> upload_picture(const Graphics& graphics, const Pixels& pixels, Texture& texture) {
    if (!texture || texture->spec().size != pixels.size)
        VERGENCE_TRY(store(graphics->create_image({pixels.size}), texture));
    return graphics->upload(*texture, pixels);
}

void MeshPainter::start() {
    now_.vertices.clear();
    now_.vertices.reserve(usual_vertices);
    now_.runs.clear();
}

bool MeshPainter::has_changed() const {
    return now_.textures_changed || now_.runs != painted_.runs || now_.vertices != painted_.vertices;
}

Result<> MeshPainter::paint(GraphicsDevice& graphics, GpuImage& target) {
    const glm::vec2 size(target.spec().size.width, target.spec().size.height);
    vertices_.clear();
    vertices_.reserve(now_.vertices.capacity());
    for (const auto& [position, uv, color] : now_.vertices)
        vertices_.push_back({{2.0F * position / size - 1.0F, 0.0F}, uv, {color.r, color.g, color.b, color.a}});

    draws_.clear();
    draws_.reserve(now_.runs.capacity());
    std::size_t first = 0;
    for (const auto& [end, texture, clip] : now_.runs) {
        const auto triangles = std::span(vertices_).subspan(first, end - first);
        first = end;
        if (const auto scissor = scissor_of(clip, size); scissor && !triangles.empty())
            draws_.push_back(
                {.triangles = triangles, .texture = texture, .blend = Blend::straight, .scissor = scissor});
    }
    VERGENCE_TRY(graphics.draw(target, glm::vec4(0.0F), draws_));
    now_.textures_changed = false;
    std::swap(now_, painted_);
    return {};
}

}  // namespace vergence::detail
