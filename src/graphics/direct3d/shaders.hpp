#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <d3dcommon.h>

#include "graphics/direct3d/calls.hpp"
#include "graphics/graphics_device.hpp"

namespace vergence::detail::direct3d {

/// Compiles the function `main`, with d3dcompiler_47.dll. A profile is such as "ps_5_0".
Result<ComPtr<ID3DBlob>> compile(std::string_view hlsl, const char* profile);

/// Both take `MeshConstants` in b0. The pixel shader samples a `Texture2DArray` in t0, with s0.
struct MeshShaders {
    ComPtr<ID3DBlob> vertex;
    ComPtr<ID3DBlob> pixel;
};

Result<MeshShaders> compile_mesh_shaders();

/// One clockwise triangle that covers the target, from three vertices and no buffer.
inline constexpr std::string_view whole_target_code = R"(
float4 main(uint corner : SV_VertexID) : SV_Position {
    return float4(corner == 2 ? 3.0 : -1.0, corner == 1 ? 3.0 : -1.0, 0.0, 1.0);
})";

/// Writes each pixel's first sample, from a view of one layer in t0.
inline constexpr std::string_view resolve_depth_code = R"(
Texture2DMSArray<float> depth : register(t0);
float main(float4 place : SV_Position) : SV_Depth { return depth.Load(int3(place.xy, 0), 0); })";

/// `Element` is `D3D11_INPUT_ELEMENT_DESC` or `D3D12_INPUT_ELEMENT_DESC`.
template <class Element>
constexpr std::array<Element, 3> mesh_vertex_layout{{
    {"TEXCOORD", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(MeshVertex, position), {}, 0},
    {"TEXCOORD", 1, DXGI_FORMAT_R32G32_FLOAT, 0, offsetof(MeshVertex, uv), {}, 0},
    {"TEXCOORD", 2, DXGI_FORMAT_R8G8B8A8_UNORM, 0, offsetof(MeshVertex, color), {}, 0},
}};

}  // namespace vergence::detail::direct3d
