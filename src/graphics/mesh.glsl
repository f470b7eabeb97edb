// Matches MeshConstants in mesh_constants.hpp.
layout(push_constant) uniform Constants {
    mat4 transform;
    vec4 tint;
    vec4 uv_limits;
    float blend;
    float taps;
    float layer;
    float flip_texture;
    float decode_texture;
    float encode_result;
    vec2 unused;
};

const float opaque = 0.0;
const float straight = 2.0;

vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), greaterThan(srgb, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear) {
    return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}
