#version 450
#include "mesh.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 color;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 vertex_tint;  // Linear and premultiplied.

void main() {
    gl_Position = transform * vec4(position, 1.0);
    uv = vertex_uv;
    vertex_tint = vec4(to_linear(color.rgb) * tint.rgb, 1.0) * color.a * tint.a;
}
