#include "overlay/sphere_surface.hpp"

#include <numbers>

#include "base/try.hpp"
#include "graphics/meshes.hpp"

namespace vergence::detail {

Draw sphere_draw(const PlacedOverlay& overlay, Eye eye, const glm::mat4& lens, glm::quat facing,
                 std::vector<MeshVertex>& mesh) {
    constexpr float pi = std::numbers::pi_v<float>;
    static const auto* const half = new std::vector(panorama_sphere(pi));
    static const auto* const whole = new std::vector(panorama_sphere(2 * pi));

    const auto [from, to] = part_for(overlay.options, eye);
    if (is_seen_by(eye, overlay.options)) {
        for (const MeshVertex& vertex : overlay.options.projection == OverlayProjection::sphere_180 ? *half : *whole)
            mesh.push_back({vertex.position, glm::mix(from, to, vertex.uv)});
    }
    return {.transform = lens * glm::mat4_cast(glm::conjugate(facing) * overlay.sphere.value_or(facing)),
            .texture = overlay.picture.get(),
            .bounds = {glm::min(from, to), glm::max(from, to)},
            .blend = overlay.blend,
            .tint = {1, 1, 1, overlay.options.alpha}};
}

Result<> SphereSurface::add_layer(const LayerFrame& frame, const PlacedOverlay& overlay, std::vector<Layer>& layers) {
    const Snapshot& snapshot = frame.snapshot;
    if (!snapshot.viewpoint || !snapshot.eyes) return {};
    ProjectionLayer layer{.blend = Blend::premultiplied};
    for (const Eye eye : both_eyes) {
        std::unique_ptr<Swapchain>& swapchain = swapchains_[eye];
        if (!swapchain)
            VERGENCE_TRY(store(frame.runtime.create_swapchain({frame.runtime.info().recommended_eye_size}), swapchain));
        const auto& [pose, frustum] = (*snapshot.eyes)[eye];
        layer.views[eye] = {
            *snapshot.viewpoint * pose, frustum, {swapchain.get(), 0, {.size = swapchain->spec().size}}};

        mesh_.clear();
        Draw draw = sphere_draw(overlay, eye, projection(frustum, ClipSpace::vulkan, {.reversed = true}),
                                (inverse(frame.origin) * layer.views[eye].pose).orientation, mesh_);
        draw.triangles = mesh_;
        GpuImage* image = nullptr;
        VERGENCE_TRY(store(swapchain->acquire(), image));
        VERGENCE_TRY(frame.graphics.draw(*image, glm::vec4(0.0F), {&draw, 1}));
        VERGENCE_TRY(swapchain->release());
    }
    layers.emplace_back(layer);
    return {};
}

}  // namespace vergence::detail
