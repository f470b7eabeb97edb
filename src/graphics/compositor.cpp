#include "graphics/compositor.hpp"

#include "base/try.hpp"
#include "graphics/meshes.hpp"
#include "graphics/own_swapchain.hpp"
#include "graphics/panel_mesh.hpp"

namespace vergence::detail {
namespace {

constexpr DepthRange whole_depth{.nearest = 0.001F, .reversed = true};

Result<> refuse(const char* cause) { return fail(ErrorCode::runtime_failed, cause); }

}  // namespace

Result<std::unique_ptr<Swapchain>> Compositor::create_swapchain(const ImageSpec& spec) const {
    std::vector<Texture> images(2);
    for (Texture& image : images) VERGENCE_TRY(store(graphics_->create_image(spec), image));
    return std::make_unique<OwnSwapchain>(std::move(images));
}

Result<> Compositor::accept(std::span<const Layer> layers, const Pose& head, const PerEye<EyeGeometry>& eyes) {
    head_ = head;
    for (const Eye eye : both_eyes) eyes_[eye] = {head * eyes[eye].pose, eyes[eye].frustum};
    pieces_.clear();
    vertices_.clear();
    if (layers.size() > limit_) return refuse("the frame has too many layers");
    for (const Layer& layer : layers) VERGENCE_TRY(std::visit([this](const auto& kind) { return add(kind); }, layer));
    return {};
}

Result<> Compositor::add(const ProjectionLayer& layer) {
    for (const Eye eye : both_eyes) {
        const ProjectionView& view = layer.views[eye];
        if (!is_valid(view.pose) || !view.frustum.is_valid()) return refuse("a view has a bad pose or frustum");
        // Like a real compositor, it takes the picture to be infinitely far and corrects only for turning.
        const Pose turn{.orientation = glm::conjugate(eyes_[eye].pose.orientation) * view.pose.orientation};
        const auto [left, right, bottom, top] = view.frustum;
        VERGENCE_TRY(add(eye, view.color, layer.blend, turn, quad({left, top}, {right, bottom}, -1.0F)));
    }
    return {};
}

Result<> Compositor::add(const PanelLayer& layer) {
    const PanelShape& shape = layer.shape;
    if (!is_valid(shape.centre) || !(shape.size.x > 0.0F && shape.size.y > 0.0F))
        return refuse("a panel has a bad pose or size");

    for (const Eye eye : both_eyes) {
        if (layer.only_eye.value_or(eye) != eye) continue;
        strips_.clear();
        add_panel_mesh(shape, inverse(layer.head_locked ? head_ : Pose{}) * eyes_[eye].pose, {}, strips_);
        VERGENCE_TRY(add(eye, layer.image, Blend::premultiplied, {}, strips_));
    }
    return {};
}

Result<> Compositor::add(Eye eye, const SubImage& image, Blend blend, const Pose& in_eye,
                         std::span<const MeshVertex> mesh) {
    const Texture& texture = OwnSwapchain::of(image).released();
    if (!texture) return refuse("a layer's swapchain has no released image");
    const ImageSpec& spec = texture->spec();
    const TextureBounds bounds = bounds_of(image.rect, spec.size);
    if (bounds.max.x > 1.0F || bounds.max.y > 1.0F || image.layer >= spec.layers) {
        return refuse("a layer's rectangle is outside its image");
    }

    const Draw draw{.transform = projection(eyes_[eye].frustum, ClipSpace::vulkan, whole_depth) * to_matrix(in_eye),
                    .texture = texture.get(),
                    .layer = image.layer,
                    .bounds = bounds,
                    .blend = blend};
    pieces_.push_back({eye, texture, draw, vertices_.size(), mesh.size()});
    for (const MeshVertex& vertex : mesh)
        vertices_.push_back({vertex.position, glm::mix(bounds.min, bounds.max, vertex.uv)});
    return {};
}

Result<> Compositor::draw(GpuImage& target, Eye eye, glm::vec4 ground) {
    draws_.clear();
    for (const Piece& piece : pieces_) {
        if (piece.eye != eye) continue;
        draws_.emplace_back(piece.draw).triangles =
            std::span(vertices_).subspan(piece.first_vertex, piece.vertex_count);
    }
    return graphics_->draw(target, ground, draws_);
}

Result<> Compositor::draw(GpuImage& target, const PerEye<std::vector<glm::vec2>>& hidden_triangles) const {
    constexpr glm::vec4 black{0, 0, 0, 1};
    std::vector<Draw> draws;
    for (const Piece& piece : pieces_) {
        Draw& draw = draws.emplace_back(piece.draw);
        draw.triangles = std::span(vertices_).subspan(piece.first_vertex, piece.vertex_count);
        draw.viewport = half_of(target.spec().size, piece.eye);
    }
    PerEye<std::vector<MeshVertex>> masks;
    for (const Eye eye : both_eyes) {
        for (const glm::vec2 point : hidden_triangles[eye]) masks[eye].push_back({{point, -1.0F}});
        draws.push_back({.triangles = masks[eye],
                         .transform = projection(eyes_[eye].frustum, ClipSpace::vulkan, whole_depth),
                         .tint = black,
                         .viewport = half_of(target.spec().size, eye)});
    }
    return graphics_->draw(target, black, draws);
}

}  // namespace vergence::detail
