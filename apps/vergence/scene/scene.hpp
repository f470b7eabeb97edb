#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <glm/mat3x2.hpp>

#include <vergence/pixels.hpp>

#include "scene/animation.hpp"
#include "scene/mesh.hpp"

/// A scene as the viewer holds it in memory, whether it came from a glTF file or is built in. Right-handed, +Y up,
/// metres. Whoever makes one keeps every index in range and every number finite; its users rely on that.
namespace viewer {

enum class Wrap { repeat, mirrored_repeat, clamp };

struct Sampler {
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool smooth_magnified = true;
    bool smooth_minified = true;
    bool mipmaps = true;

    auto operator<=>(const Sampler&) const = default;
};

struct TextureMap {
    std::uint32_t image = 0;  ///< Into `Scene::images`.
    Sampler sampler;
    std::uint32_t uv_set = 0;     ///< 0 or 1.
    glm::mat3x2 transform{1.0F};  ///< Times (u, v, 1).
};

enum class AlphaMode { opaque, mask, blend };

/// glTF's metal-rough model. Colours are linear; the base-colour and emissive maps are sRGB, the others plain.
struct Material {
    glm::vec4 base_color{1.0F};
    float metallic = 1.0F;
    float roughness = 1.0F;
    glm::vec3 emissive{0.0F};
    float normal_scale = 1.0F;
    float occlusion_strength = 1.0F;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;
    std::optional<TextureMap> base_color_map;
    std::optional<TextureMap> metal_rough_map;
    std::optional<TextureMap> normal_map;
    std::optional<TextureMap> occlusion_map;
    std::optional<TextureMap> emissive_map;
};

struct Instance {
    std::uint32_t mesh = 0;     ///< Into `Scene::meshes`.
    glm::mat4 transform{1.0F};  ///< A negative determinant turns the winding round.
};

struct Scene {
    std::vector<vergence::Pixels> images;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Instance> instances;
    Animation animation;
    glm::dvec3 origin{0.0};  ///< Where its (0, 0, 0) is in the file. Floats are too coarse far from the origin.

    Bounds bounds_of(const Instance& instance) const;
    Bounds bounds() const;

    /// Multiplies every length.
    void scale(float factor);
};

}  // namespace viewer
