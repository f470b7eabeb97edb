#include "gltf/materials.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace viewer::gltf {
namespace {

/// The brightest colour that a half-float render target holds.
constexpr float brightest = 65504.0F;

// glTF uses OpenGL's numbers.
constexpr std::uint32_t gl_nearest = 9728;
constexpr std::uint32_t gl_linear = 9729;
constexpr std::uint32_t gl_nearest_mipmap_nearest = 9984;
constexpr std::uint32_t gl_nearest_mipmap_linear = 9986;
constexpr std::uint32_t gl_clamp_to_edge = 33071;
constexpr std::uint32_t gl_mirrored_repeat = 33648;

float read_share(Json number, float fallback) { return std::clamp(number.number(fallback), 0.0F, 1.0F); }
glm::vec4 read_color(Json color) { return glm::clamp(color.vector(glm::vec4(1.0F)), 0.0F, 1.0F); }

Wrap read_wrap(Json wrap) {
    if (wrap.integer() == gl_clamp_to_edge) return Wrap::clamp;
    return wrap.integer() == gl_mirrored_repeat ? Wrap::mirrored_repeat : Wrap::repeat;
}

Sampler read_sampler(Json sampler) {
    const std::uint32_t minified = sampler["minFilter"].integer();
    return {.wrap_u = read_wrap(sampler["wrapS"]),
            .wrap_v = read_wrap(sampler["wrapT"]),
            .smooth_magnified = sampler["magFilter"].integer() != gl_nearest,
            .smooth_minified =
                minified != gl_nearest && minified != gl_nearest_mipmap_nearest && minified != gl_nearest_mipmap_linear,
            .mipmaps = minified != gl_nearest && minified != gl_linear};
}

/// Scales, turns, then moves. V points down, so a positive (counter-clockwise) turn takes +U towards -V.
glm::mat3x2 read_uv_transform(Json transform) {
    const glm::vec2 scale = transform["scale"].vector(glm::vec2(1.0F));
    const float angle = transform["rotation"].number(0.0F);
    return {scale.x * glm::vec2(std::cos(angle), -std::sin(angle)),
            scale.y * glm::vec2(std::sin(angle), std::cos(angle)), transform["offset"].vector(glm::vec2(0.0F))};
}

AlphaMode read_alpha_mode(Json mode) {
    const std::string_view name = mode.text("OPAQUE");
    if (name == "OPAQUE") return AlphaMode::opaque;
    if (name == "MASK") return AlphaMode::mask;
    if (name == "BLEND") return AlphaMode::blend;
    mode.refuse("should be OPAQUE, MASK or BLEND");
}

std::optional<TextureMap> read_map(Json info, std::vector<std::uint32_t>& uv_sets, Job& job) {
    if (!info) return std::nullopt;
    const Json texture = info.required("index").follow("textures");
    const Json source = texture["source"] ? texture["source"] : texture["extensions"]["EXT_texture_webp"]["source"];
    if (!source) {
        // If an extension holds the image, that extension has had its warning.
        if (texture["extensions"].keys().empty()) job.warn("a texture has no image and is left out");
        return std::nullopt;
    }

    const Json transform = info["extensions"]["KHR_texture_transform"];
    const std::uint32_t set = transform["texCoord"].integer(info["texCoord"].integer());
    const auto slot = static_cast<std::uint32_t>(std::ranges::find(uv_sets, set) - uv_sets.begin());
    if (slot == 2) {
        job.warn("a material uses more than two sets of texture coordinates; maps on the others are left out");
        return std::nullopt;
    }
    if (slot == uv_sets.size()) uv_sets.push_back(set);
    return TextureMap{.image = source.index_into("images"),
                      .sampler = read_sampler(texture["sampler"].follow("samplers")),
                      .uv_set = slot,
                      .transform = read_uv_transform(transform)};
}

/// Blending stands in for transmission. A quarter of the surface stays, or clear glass would vanish.
void imitate_transmission(Json transmission, Material& material) {
    const float mean_of_map = transmission["transmissionTexture"] ? 0.5F : 1.0F;
    const float share = read_share(transmission["transmissionFactor"], 0.0F) * mean_of_map;
    if (share == 0.0F) return;
    if (material.alpha_mode == AlphaMode::opaque) material.base_color.a = 1.0F;
    material.base_color.a *= 1.0F - 0.75F * share;
    material.alpha_mode = AlphaMode::blend;
}

}  // namespace

ParsedMaterial read_material(Json description, Job& job) {
    ParsedMaterial parsed;
    Material& material = parsed.material;
    const auto map = [&](Json info) { return read_map(info, parsed.uv_sets, job); };
    const Json extensions = description["extensions"];

    material.unlit = static_cast<bool>(extensions["KHR_materials_unlit"]);
    material.double_sided = description["doubleSided"].flag(false);
    material.alpha_mode = read_alpha_mode(description["alphaMode"]);
    material.alpha_cutoff = description["alphaCutoff"].number(0.5F);

    if (const Json glossy = extensions["KHR_materials_pbrSpecularGlossiness"]) {
        material.base_color = read_color(glossy["diffuseFactor"]);
        material.base_color_map = map(glossy["diffuseTexture"]);
        if (material.unlit) return parsed;
        material.metal_rough_map = map(glossy["specularGlossinessTexture"]);
        parsed.specular = {glm::clamp(glossy["specularFactor"].vector(glm::vec3(1.0F)), 0.0F, 1.0F),
                           read_share(glossy["glossinessFactor"], 1.0F)};
        parsed.has_specular_map = static_cast<bool>(glossy["specularGlossinessTexture"]);
    } else {
        const Json pbr = description["pbrMetallicRoughness"];
        material.base_color = read_color(pbr["baseColorFactor"]);
        material.base_color_map = map(pbr["baseColorTexture"]);
        material.metallic = read_share(pbr["metallicFactor"], 1.0F);
        material.roughness = read_share(pbr["roughnessFactor"], 1.0F);
        if (!material.unlit) material.metal_rough_map = map(pbr["metallicRoughnessTexture"]);
        if (pbr["metallicRoughnessTexture"] && !material.metal_rough_map) material.metallic = 0.0F;
    }
    if (material.unlit) return parsed;

    const float strength = extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1.0F);
    material.emissive = glm::clamp(description["emissiveFactor"].vector(glm::vec3(0.0F)) * strength, 0.0F, brightest);
    material.emissive_map = map(description["emissiveTexture"]);
    if (description["emissiveTexture"] && !material.emissive_map) material.emissive = glm::vec3(0.0F);
    material.normal_map = map(description["normalTexture"]);
    material.normal_scale = description["normalTexture"]["scale"].number(1.0F);
    material.occlusion_map = map(description["occlusionTexture"]);
    material.occlusion_strength = read_share(description["occlusionTexture"]["strength"], 1.0F);
    imitate_transmission(extensions["KHR_materials_transmission"], material);
    return parsed;
}

}  // namespace viewer::gltf
