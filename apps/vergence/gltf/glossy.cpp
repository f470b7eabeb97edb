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

void convert_glossy(Material& material, glm::vec4 specular, std::vector<vergence::Pixels>& images, Job& job) {
    std::optional<TextureMap>& color_map = material.base_color_map;
    std::optional<TextureMap>& metal_map = material.metal_rough_map;
    if (!metal_map) {
        const glm::vec4 metal = to_metal(material.base_color, specular);
        material.roughness = 1.0F - specular.w;
        material.metallic = metal.w;
        if (!color_map || metal.w == 0.0F) {
            material.base_color = {glm::vec3(metal), material.base_color.a};
            return;
        }
    }
    const vergence::Pixels white{{1, 1}, {255, 255, 255, 255}};
    const vergence::Pixels& diffuse_image = color_map ? images[color_map->image] : white;
    const vergence::Pixels& specular_image = metal_map ? images[metal_map->image] : white;
    const vergence::Extent size =
        diffuse_image.rgba.size() > specular_image.rgba.size() ? diffuse_image.size : specular_image.size;
    job.forecast(std::uint64_t{8} * size.width * size.height);
    vergence::Pixels colors{size};
    vergence::Pixels metals{size};
    for (glm::uvec2 place(0); place.y < size.height; ++place.y) {
        job.advance();
        for (place.x = 0; place.x < size.width; ++place.x) {
            const glm::vec4 diffuse = material.base_color * sample(diffuse_image, place, size);
            const glm::vec4 glossy = specular * sample(specular_image, place, size);
            const glm::vec4 metal = to_metal(diffuse, glossy);
            append(colors, {glm::convertLinearToSRGB(glm::vec3(metal)), diffuse.a});
            append(metals, {0.0F, 1.0F - glossy.w, metal.w, 1.0F});
        }
    }
    color_map = metal_map = color_map ? *color_map : *metal_map;
    color_map->image = static_cast<std::uint32_t>(images.size());
    metal_map->image = color_map->image + 1;
    images.push_back(std::move(colors));
    images.push_back(std::move(metals));
    material.base_color = glm::vec4(1.0F);
    material.metallic = material.roughness = 1.0F;
}

}  // namespace viewer::gltf
