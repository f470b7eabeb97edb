#version 450
#include "mesh.glsl"

// Vulkan samples a view of one layer. OpenGL 3.3 has no views, and so has a second program for arrays.
#ifdef LAYERED
layout(set = 0, binding = 0) uniform sampler2DArray picture;
#define PLACE(at) vec3(at, layer)
#else
layout(set = 0, binding = 0) uniform sampler2D picture;
#define PLACE(at) at
#endif

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 vertex_tint;

layout(location = 0) out vec4 result;

vec4 premultiplied_texel(vec2 at) {
    at = clamp(at, uv_limits.xy, uv_limits.zw);
    if (flip_texture != 0.0) at.y = 1.0 - at.y;
    vec4 texel = textureLod(picture, PLACE(at), 0.0);
    if (decode_texture != 0.0) texel.rgb = to_linear(texel.rgb);
    if (blend == opaque) texel.a = 1.0;
    if (blend == straight) texel.rgb *= texel.a;
    return texel;
}

void main() {
    mat2 pixel = mat2(dFdx(uv), dFdy(uv));
    vec4 sum = vec4(0.0);
    int across = int(taps);
    for (int tap = 0; tap < across * across; ++tap) {
        sum += premultiplied_texel(uv + pixel * ((vec2(tap % across, tap / across) + 0.5) / taps - 0.5));
    }
    result = across == 0 ? vertex_tint : sum / (taps * taps) * vertex_tint;
    if (encode_result != 0.0) result.rgb = to_srgb(max(result.rgb, 0.0));
}
