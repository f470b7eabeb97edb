#include "gltf/glossy.hpp"

#include <array>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

namespace viewer::gltf {
namespace {

/// What every non-metal reflects head on.
constexpr float dielectric = 0.04F;

float brightness(glm::vec3 color) { return std::sqrt(glm::dot(color * color, {0.299F, 0.587F, 0.114F})); }

/// The base colour, and in w the metalness, that reflect as much diffuse and specular light.
glm::vec4 to_metal(glm::vec3 diffuse, glm::vec3 specular) {
    if (brightness(specular) <= dielectric) return {diffuse, 0.0F};
    diffuse *= (1.0F - std::max({specular.r, specular.g, specular.b})) / (1.0F - dielectric);
    const float b = brightness(diffuse) + brightness(specular) - 2 * dielectric;
    const float root = std::sqrt(b * b + 4 * dielectric * (brightness(specular) - dielectric));
    const float metal = std::clamp((root - b) / (2 * dielectric), 0.0F, 1.0F);
    const glm::vec3 if_dielectric = diffuse / std::max(1.0F - metal, 1e-6F);
    const glm::vec3 if_metal = (specular - dielectric * (1.0F - metal)) / std::max(metal, 1e-6F);
    return {glm::clamp(glm::mix(if_dielectric, if_metal, metal * metal), 0.0F, 1.0F), metal};
}

/// Linear. `place` is a texel of a picture of `size`.
glm::vec4 sample(const vergence::Pixels& image, glm::uvec2 place, vergence::Extent size) {
    static const auto linear = [] {
        std::array<float, 256> table{};
        for (int i = 0; i < 256; ++i) table[i] = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(i) / 255)).x;
        return table;
    }();
    const std::size_t row = place.y * image.size.height / size.height;
    const std::uint8_t* texel = &image.rgba[4 * (row * image.size.width + place.x * image.size.width / size.width)];
    return {linear[texel[0]], linear[texel[1]], linear[texel[2]], static_cast<float>(texel[3]) / 255};
}

void append(vergence::Pixels& image, glm::vec4 color) {
    const glm::u8vec4 bytes(255.0F * color + 0.5F);
    image.rgba.insert(image.rgba.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
}

}  // namespace

void GlossyConverter::convert(Material& material, glm::vec4 specular) {
    std::optional<TextureMap>& color_map = material.base_color_map;
    std::optional<TextureMap>& metal_map = material.metal_rough_map;
    if (!metal_map) {
        // With one specular colour for all of it, a diffuse map shows paint and not metal.
        const glm::vec4 metal = to_metal(material.base_color, color_map ? glm::vec4(0.0F) : specular);
        material.base_color = {glm::vec3(metal), material.base_color.a};
        material.metallic = metal.w;
        material.roughness = 1.0F - specular.w;
        return;
    }
    const glm::vec4 diffuse = material.base_color;
    const glm::dvec2 maps(metal_map->image, color_map ? color_map->image : -1.0);
    const auto [entry, is_new] = made_.try_emplace(
        {maps.x, maps.y, diffuse.r, diffuse.g, diffuse.b, specular.r, specular.g, specular.b, specular.w},
        static_cast<std::uint32_t>(images_.size()));
    if (is_new) add_images(material, specular);
    color_map = metal_map = color_map ? *color_map : *metal_map;
    color_map->image = entry->second;
    metal_map->image = entry->second + 1;
    material.base_color = {1.0F, 1.0F, 1.0F, diffuse.a};
    material.metallic = material.roughness = 1.0F;
}

void GlossyConverter::add_images(const Material& material, glm::vec4 specular) {
    const vergence::Pixels white{{1, 1}, {255, 255, 255, 255}};
    const vergence::Pixels& diffuse_image = material.base_color_map ? images_[material.base_color_map->image] : white;
    const vergence::Pixels& specular_image = images_[material.metal_rough_map->image];
    const vergence::Extent size =
        diffuse_image.rgba.size() > specular_image.rgba.size() ? diffuse_image.size : specular_image.size;
    job_.forecast(std::uint64_t{8} * size.width * size.height);
    vergence::Pixels colors{size};
    vergence::Pixels metals{size};
    for (glm::uvec2 place(0); place.y < size.height; ++place.y) {
        job_.advance();
        for (place.x = 0; place.x < size.width; ++place.x) {
            const glm::vec4 diffuse =
                glm::vec4(glm::vec3(material.base_color), 1.0F) * sample(diffuse_image, place, size);
            const glm::vec4 glossy = specular * sample(specular_image, place, size);
            const glm::vec4 metal = to_metal(diffuse, glossy);
            append(colors, {glm::convertLinearToSRGB(glm::vec3(metal)), diffuse.a});
            append(metals, {0.0F, 1.0F - glossy.w, metal.w, 1.0F});
        }
    }
    images_.push_back(std::move(colors));
    images_.push_back(std::move(metals));
}

}  // namespace viewer::gltf
