#include "scene/cutout.hpp"

namespace viewer {
namespace {

/// Below any glass, and above the clear parts of a blended leaf.
constexpr float faintest_blend = 0.05F;

std::size_t texel_at(float place, Wrap wrap, std::uint32_t side) {
    if (wrap == Wrap::repeat) place -= std::floor(place);
    if (wrap == Wrap::mirrored_repeat) place = std::abs(place - 2.0F * std::round(0.5F * place));
    return place > 0.0F
               ? static_cast<std::size_t>(std::min(place * static_cast<float>(side), static_cast<float>(side - 1)))
               : 0;
}

}  // namespace

Cutout::Cutout(const Scene& scene, const Mesh& mesh, Alphas& alphas) {
    const Material& material = scene.materials[mesh.material];
    const TextureMap map = material.base_color_map.value_or(TextureMap{});
    cutoff_ = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : faintest_blend;
    for (const Vertex& vertex : mesh.vertices) {
        vertices_.emplace_back(map.transform * glm::vec3(map.uv_set == 0 ? vertex.uv0 : vertex.uv1, 1.0F),
                               material.base_color.a * static_cast<float>(vertex.color.a) / 65535.0F);
    }
    if (!material.base_color_map) return;

    const vergence::Pixels& image = scene.images[map.image];
    if (!alphas[map.image]) {
        std::vector<std::uint8_t> alpha(image.rgba.size() / 4);
        for (std::size_t i = 0; i < alpha.size(); ++i) alpha[i] = image.rgba[4 * i + 3];
        alphas[map.image] = std::make_shared<const std::vector<std::uint8_t>>(std::move(alpha));
    }
    sampler_ = map.sampler;
    size_ = image.size;
    alpha_ = alphas[map.image];
}

bool Cutout::is_clear(glm::uvec3 corners, glm::vec3 weights) const {
    const glm::vec3 point = glm::mat3(vertices_[corners.x], vertices_[corners.y], vertices_[corners.z]) * weights;
    if (!alpha_) return point.z < cutoff_;
    const std::size_t texel = texel_at(point.y, sampler_.wrap_v, size_.height) * size_.width +
                              texel_at(point.x, sampler_.wrap_u, size_.width);
    return point.z * static_cast<float>((*alpha_)[texel]) / 255.0F < cutoff_;
}

}  // namespace viewer
