#include "transition/fade_layer.hpp"

#include "base/try.hpp"
#include "graphics/meshes.hpp"
#include "graphics/upload.hpp"
#include "transition/backdrop_meshes.hpp"

namespace vergence::detail {
namespace {

/// Wider than the eye's own view, so that reprojection finds no edge to look past.
constexpr float plain_overscan = 2.0F;
constexpr float detailed_overscan = 1.15F;

/// A backdrop is soft, and the GPU has a scene to load: no headset needs more.
constexpr float most_pixels_across = 1280.0F;

constexpr Extent plain_size{128, 64};

Frustum widened(const Frustum& frustum, float factor) {
    const glm::vec2 extra = glm::vec2(frustum.width(), frustum.height()) * (factor - 1.0F) / 2.0F;
    return {frustum.left - extra.x, frustum.right + extra.x, frustum.bottom - extra.y, frustum.top + extra.y};
}

/// Round the way that the head faces, and infinitely far, so that both eyes see the same ring.
Draw vignette_for(const ProjectionView& view, const Pose& eye_in_head, float strength) {
    static const auto* const ring = new std::vector(vignette_ring());
    return {.triangles = *ring,
            .transform = projection(view.frustum, ClipSpace::vulkan, {.reversed = true}) *
                         glm::mat4_cast(glm::conjugate(eye_in_head.orientation)),
            .tint = {0, 0, 0, strength},
            .viewport = view.color.rect};
}

Extent detailed_size(Extent eye) {
    const glm::vec2 size = glm::vec2(eye.width, eye.height) * detailed_overscan;
    const glm::uvec2 limited(glm::ceil(size * std::min(1.0F, most_pixels_across / std::max(size.x, size.y))));
    return {2 * limited.x, limited.y};
}

}  // namespace

Result<std::shared_ptr<const GpuBackdrop>> GpuBackdrop::create(GraphicsDevice& graphics, const Backdrop& backdrop) {
    const std::size_t faces = backdrop.skybox.size();
    if (faces != 0 && faces != 1 && faces != 6)
        return fail(ErrorCode::invalid_argument, "a skybox is one panorama or six faces");
    if (!is_finite(backdrop.color)) return fail(ErrorCode::invalid_argument, "the backdrop's colour must be finite");

    auto gpu_backdrop = std::make_shared<GpuBackdrop>(GpuBackdrop{{glm::clamp(backdrop.color, 0.0F, 1.0F)}});
    for (const Pixels& face : backdrop.skybox) VERGENCE_TRY(upload(graphics, face, gpu_backdrop->faces.emplace_back()));
    if (faces != 0)
        gpu_backdrop->sky_mesh = faces == 1 ? panorama_sphere(2 * std::numbers::pi_v<float>) : skybox_cube();
    if (backdrop.grid) gpu_backdrop->grid = floor_grid();
    return gpu_backdrop;
}

Result<> FadeLayer::prepare(Runtime& runtime) {
    return plain_ ? Result<>{} : store(runtime.create_swapchain({plain_size}), plain_);
}

void FadeLayer::add_backdrop(const FadeState& fade, const ProjectionView& view, const Pose& origin) {
    const GpuBackdrop& gpu_backdrop = *fade.backdrop;
    const glm::mat4 lens = projection(view.frustum, ClipSpace::vulkan, {.reversed = true});
    const Pose room_in_eye = inverse(view.pose) * Pose{{origin.position.x, 0, origin.position.z}, origin.orientation};

    for (std::size_t face = 0; face < gpu_backdrop.faces.size(); ++face) {
        const std::size_t share = gpu_backdrop.sky_mesh.size() / gpu_backdrop.faces.size();
        draws_.push_back({.triangles = std::span(gpu_backdrop.sky_mesh).subspan(face * share, share),
                          .transform = lens * glm::mat4_cast(room_in_eye.orientation),
                          .texture = gpu_backdrop.faces[face].get(),
                          .tint = {1, 1, 1, fade.cover},
                          .viewport = view.color.rect});
    }
    const bool on_light =
        gpu_backdrop.faces.empty() && glm::dot(gpu_backdrop.color, glm::vec3(0.2F, 0.7F, 0.1F)) > 0.3F;
    draws_.push_back({.triangles = gpu_backdrop.grid,
                      .transform = lens * to_matrix(room_in_eye),
                      .tint = {glm::vec3(on_light ? 0.0F : 0.45F), fade.cover * fade.cover},
                      .viewport = view.color.rect});
}

Result<std::optional<ProjectionLayer>> FadeLayer::draw(const LayerFrame& frame, const FadeState& fade) {
    const Snapshot& snapshot = frame.snapshot;
    if (!snapshot.viewpoint || !snapshot.eyes) return std::nullopt;
    const GpuBackdrop* gpu_backdrop = fade.cover > 0.0F ? fade.backdrop.get() : nullptr;
    const bool detailed = gpu_backdrop != nullptr && !(gpu_backdrop->faces.empty() && gpu_backdrop->grid.empty());

    std::unique_ptr<Swapchain>& swapchain = detailed ? detailed_ : plain_;
    const Extent size = detailed ? detailed_size(frame.runtime.info().recommended_eye_size) : plain_size;
    if (!swapchain) VERGENCE_TRY(store(frame.runtime.create_swapchain({size}), swapchain));

    ProjectionLayer layer{.blend = Blend::premultiplied};
    draws_.clear();
    for (const Eye eye : both_eyes) {
        const auto& [pose, frustum] = (*snapshot.eyes)[eye];
        layer.views[eye] = {*snapshot.viewpoint * pose,
                            widened(frustum, detailed ? detailed_overscan : plain_overscan),
                            {swapchain.get(), 0, half_of(size, eye)}};
        if (detailed) add_backdrop(fade, layer.views[eye], frame.origin);
        if (fade.vignette > 0.0F) draws_.push_back(vignette_for(layer.views[eye], pose, fade.vignette));
    }
    const Quad everything = full_quad();
    if (fade.tint.a > 0.0F)
        draws_.push_back({.triangles = everything, .tint = {glm::vec3(fade.tint) / fade.tint.a, fade.tint.a}});

    const bool shows_color = gpu_backdrop != nullptr && gpu_backdrop->faces.empty();
    const glm::vec4 ground = shows_color ? glm::vec4(gpu_backdrop->color, 1.0F) * fade.cover : glm::vec4(0.0F);
    if (!detailed && fade.vignette == 0.0F) layer.plain = fade.tint + ground * (1.0F - fade.tint.a);
    if (fade.cover == 1.0F) layer.sky = fade.backdrop;

    const auto image = swapchain->acquire();
    if (!image) return fail(image.error());
    VERGENCE_TRY(frame.graphics.draw(**image, ground, draws_));
    VERGENCE_TRY(swapchain->release());
    return layer;
}

}  // namespace vergence::detail
