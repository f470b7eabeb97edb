#include "hands/hand_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include "base/try.hpp"

namespace vergence::detail {
namespace {

/// High, and a little ahead and to the left.
constexpr glm::vec3 to_lamp{-0.30F, 0.92F, -0.25F};

using SrgbTable = std::array<std::uint8_t, 2048>;

const SrgbTable& srgb_table() {
    static const SrgbTable table = [] {
        SrgbTable bytes{};
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            const glm::vec3 linear(static_cast<float>(i) / static_cast<float>(bytes.size() - 1));
            bytes[i] = static_cast<std::uint8_t>(std::lround(255.0F * glm::convertLinearToSRGB(linear).x));
        }
        return bytes;
    }();
    return table;
}

/// Soft light from above and from the user, and a bright rim that sets the shape off against any scene.
glm::vec3 shade(const TriangleMesh::Vertex& vertex, glm::vec3 eyes) {
    if (vertex.normal == glm::vec3(0.0F)) return vertex.color;
    const glm::vec3 to_eyes = eyes - vertex.position;
    const float facing = std::max(glm::dot(vertex.normal, to_eyes), 0.0F) / std::max(glm::length(to_eyes), 1e-6F);
    const float lamp = 0.5F + 0.5F * glm::dot(vertex.normal, to_lamp);
    const float edge = (1.0F - facing) * (1.0F - facing);
    return vertex.color * (0.07F + 0.62F * lamp * lamp + 0.48F * facing * facing) + 0.09F * edge * edge;
}

}  // namespace

DepthTest depth_test_for(const DepthRange& range) {
    return range.reversed ? DepthTest::nearer_is_greater : DepthTest::nearer_is_less;
}

void HandPainter::light(const TriangleMesh& mesh, std::span<const HandModel::Label> labels, const PerEye<Pose>& eyes) {
    eyes_ = eyes;
    labels_ = labels;
    lit_.reserve(mesh.vertices.capacity());
    lit_.clear();
    const SrgbTable& srgb = srgb_table();
    const glm::vec3 middle = (eyes.left.position + eyes.right.position) / 2.0F;
    for (const TriangleMesh::Vertex& vertex : mesh.vertices) {
        const glm::vec3 color = shade(vertex, middle);
        const auto byte = [&](float value) {
            return srgb[value > 0.0F ? static_cast<std::size_t>(std::min(value, 1.0F) * (SrgbTable{}.size() - 1)) : 0];
        };
        lit_.push_back({vertex.position, {}, {byte(color.r), byte(color.g), byte(color.b), 255}});
    }

    triangles_.reserve(mesh.indices.capacity());
    triangles_.clear();
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const MeshVertex& a = lit_[mesh.indices[i]];
        const MeshVertex& b = lit_[mesh.indices[i + 1]];
        const MeshVertex& c = lit_[mesh.indices[i + 2]];
        const glm::vec3 normal = glm::cross(b.position - a.position, c.position - a.position);
        if (glm::dot(normal, eyes.left.position - a.position) <= 0.0F &&
            glm::dot(normal, eyes.right.position - a.position) <= 0.0F)
            continue;
        triangles_.push_back(a);
        triangles_.push_back(b);
        triangles_.push_back(c);
    }
}

std::span<Draw> HandPainter::draws(const glm::mat4& transform, std::optional<Rect> viewport,
                                   std::optional<Rect> scissor) {
    draws_.assign({{.triangles = triangles_, .transform = transform, .viewport = viewport, .scissor = scissor}});
    for (const HandModel::Label& label : labels_) {
        draws_.push_back({.triangles = label.corners,
                          .transform = transform,
                          .texture = label.picture,
                          .viewport = viewport,
                          .scissor = scissor,
                          .taps = 3});
    }
    return draws_;
}

std::optional<Rect> HandPainter::covered(const glm::mat4& transform, const Rect& viewport) const {
    glm::vec2 low(1.0F);
    glm::vec2 high(-1.0F);
    const auto include = [&](const MeshVertex& vertex) {
        // What is behind the eye counts as far off to its side, which is where an edge that leads to it goes.
        const glm::vec4 clip = transform * glm::vec4(vertex.position, 1.0F);
        const glm::vec2 point = glm::vec2(clip) / std::max(clip.w, 1e-4F);
        low = glm::min(low, point);
        high = glm::max(high, point);
    };
    std::ranges::for_each(lit_, include);
    for (const HandModel::Label& label : labels_) std::ranges::for_each(label.corners, include);

    const glm::vec2 size(viewport.size.width, viewport.size.height);
    const glm::uvec2 first(glm::floor((glm::clamp(low, -1.0F, 1.0F) + 1.0F) / 2.0F * size));
    const glm::uvec2 end(glm::ceil((glm::clamp(high, -1.0F, 1.0F) + 1.0F) / 2.0F * size));
    if (end.x <= first.x || end.y <= first.y) return std::nullopt;
    return Rect{viewport.x + first.x, viewport.y + first.y, {end.x - first.x, end.y - first.y}};
}

Result<> HandPainter::draw_into(const ScenePicture& picture, const GraphicsDevice& graphics) {
    // Depth is the same whether lengths are the world's or the room's, since the planes follow the rig's scale.
    const DepthRange& range = picture.layer.depth_range;
    for (const View& view : picture.views()) {
        const glm::mat4 transform =
            projection(view.frustum, ClipSpace::vulkan, range) * to_matrix(inverse(eyes_[view.eye]));
        const Rect viewport = graphics.other_origin({.size = view.target.viewport}, view.target.size);
        StereoTargets& targets = picture.targets->drawn(view.narrow);
        if (const auto part = covered(transform, viewport))
            VERGENCE_TRY(targets.draw_over(view.eye, depth_test_for(range), draws(transform, viewport, part)));
    }
    return {};
}

}  // namespace vergence::detail
