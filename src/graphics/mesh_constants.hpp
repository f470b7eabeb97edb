#pragma once

#include <glm/common.hpp>

#include "graphics/graphics_device.hpp"

namespace vergence::detail {

/// Matches mesh.glsl. They are all floats, so that every API can take them as eight vectors.
struct MeshConstants {
    glm::mat4 transform;
    glm::vec4 tint;
    glm::vec4 uv_limits;
    float blend;
    float taps;  ///< 0 for no texture.
    float layer;
    float flip_texture;
    float decode_texture;
    float encode_result;
    glm::vec2 unused{0.0F};
};

/// `plain_target` is whether the GPU stores what the shader writes without encoding it.
inline MeshConstants constants_of(const Draw& draw, bool plain_target) {
    const GpuImage* const texture = draw.texture;
    const ImageSpec spec = texture != nullptr ? texture->spec() : ImageSpec{{1, 1}};
    // Filtering reaches half a texel from the point that is sampled.
    const glm::vec2 middle = 0.5F * (draw.bounds.min + draw.bounds.max);
    const glm::vec2 reach = 0.5F / glm::vec2(spec.size.width, spec.size.height);
    return {.transform = draw.transform,
            .tint = draw.tint,
            .uv_limits = {glm::min(draw.bounds.min + reach, middle), glm::max(draw.bounds.max - reach, middle)},
            .blend = static_cast<float>(draw.blend),
            .taps = texture != nullptr ? static_cast<float>(draw.taps) : 0.0F,
            .layer = static_cast<float>(draw.layer),
            .flip_texture = static_cast<float>(texture != nullptr && texture->has_bottom_row_first()),
            .decode_texture = static_cast<float>(is_plain(spec.format)),
            .encode_result = static_cast<float>(plain_target)};
}

}  // namespace vergence::detail
