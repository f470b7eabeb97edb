#include "chart.hpp"

#include <array>
#include <cmath>
#include <string_view>

#include <d3dcompiler.h>
#include <glm/ext/matrix_transform.hpp>

namespace {

constexpr std::string_view hlsl = R"(
cbuffer Box : register(b0) { float4x4 cube_to_clip; float4 color; };

// The unit cube, as one instance of a four-corner strip for each face.
void vertex(uint corner : SV_VertexID, uint face : SV_InstanceID, out float4 shade : COLOR, out float4 clip : SV_Position) {
    float3 place = float3(face & 1, corner & 1, corner >> 1);
    uint axis = face >> 1;
    if (axis == 1) place = place.yxz;
    if (axis == 2) place = place.yzx;
    shade = float4(color.rgb * (axis == 1 ? 1.0 : axis == 2 ? 0.6 : 0.35), 1.0);
    clip = mul(cube_to_clip, float4(place, 1.0));
}

float4 pixel(float4 shade : COLOR) : SV_Target { return shade; }
)";

struct Box {
    glm::mat4 cube_to_clip;
    glm::vec4 color;
};

constexpr int reach = 4;  ///< Bars to each side of the middle one.
constexpr float spacing = 0.1F;
constexpr float half_width = 0.04F;

/// The middle of a bar's top.
glm::vec3 top_of(glm::vec2 cell) {
    const float value = 0.2F + 0.12F * std::sin(0.7F * cell.x + 0.5F) * std::cos(0.5F * cell.y) - 0.015F * cell.y;
    return {cell.x * spacing, Chart::table_height + value, cell.y * spacing};
}

ComPtr<ID3DBlob> compile(const char* function, const char* profile) {
    ComPtr<ID3DBlob> code;
    check(D3DCompile(hlsl.data(), hlsl.size(), "chart", nullptr, nullptr, function, profile, 0, 0, &code, nullptr),
          "D3DCompile");
    return code;
}

}  // namespace

Chart::Chart(const Window& window) : context_(window.context) {
    ID3D11Device& device = *window.device.Get();
    const auto vertex = compile("vertex", "vs_5_0");
    const auto pixel = compile("pixel", "ps_5_0");
    check(device.CreateVertexShader(vertex->GetBufferPointer(), vertex->GetBufferSize(), nullptr, &vertex_shader_),
          "CreateVertexShader");
    check(device.CreatePixelShader(pixel->GetBufferPointer(), pixel->GetBufferSize(), nullptr, &pixel_shader_),
          "CreatePixelShader");
    const D3D11_RASTERIZER_DESC rasterizer{
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_NONE, .DepthClipEnable = TRUE};
    check(device.CreateRasterizerState(&rasterizer, &both_sides_), "CreateRasterizerState");
    const D3D11_BUFFER_DESC constants{sizeof(Box), D3D11_USAGE_DEFAULT, D3D11_BIND_CONSTANT_BUFFER};
    check(device.CreateBuffer(&constants, nullptr, &constants_), "CreateBuffer");
}

bool Chart::contains(glm::vec3 point) {
    const glm::vec3 top =
        top_of(glm::clamp(glm::round(glm::vec2(point.x, point.z) / spacing), glm::vec2(-reach), glm::vec2(reach)));
    return std::abs(point.x - top.x) < half_width && std::abs(point.z - top.z) < half_width && point.y > table_height &&
           point.y < top.y;
}

void Chart::draw_box(const glm::mat4& world_to_clip, glm::vec3 from, glm::vec3 to, glm::vec3 color) {
    const Box box{glm::scale(glm::translate(world_to_clip, from), to - from), {color, 1.0F}};
    context_->UpdateSubresource(constants_.Get(), 0, nullptr, &box, 0, 0);
    context_->DrawInstanced(4, 6, 0, 0);
}

void Chart::draw(ID3D11RenderTargetView* color, ID3D11DepthStencilView* depth, const D3D11_VIEWPORT& viewport,
                 const glm::mat4& world_to_clip) {
    context_->ClearRenderTargetView(color, std::array{0.02F, 0.025F, 0.035F, 1.0F}.data());
    context_->ClearDepthStencilView(depth, D3D11_CLEAR_DEPTH, 1.0F, 0);
    context_->OMSetRenderTargets(1, &color, depth);
    context_->RSSetViewports(1, &viewport);
    context_->RSSetState(both_sides_.Get());
    context_->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
    context_->VSSetShader(vertex_shader_.Get(), nullptr, 0);
    context_->VSSetConstantBuffers(0, 1, constants_.GetAddressOf());
    context_->PSSetShader(pixel_shader_.Get(), nullptr, 0);

    draw_box(world_to_clip, {-3, -0.1F, -3}, {3, 0, 3}, glm::vec3(0.06F));
    draw_box(world_to_clip, {-0.5F, 0, -0.5F}, {0.5F, table_height, 0.5F}, glm::vec3(0.3F));
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const glm::vec3 top = top_of({column, row});
            const glm::vec3 corner(half_width, 0, half_width);
            draw_box(world_to_clip, glm::vec3(top.x, table_height, top.z) - corner, top + corner,
                     top.y > level ? glm::vec3(1.0F, 0.45F, 0.05F) : glm::vec3(0.05F, 0.35F, 0.9F));
        }
    }
    for (const glm::vec3 marker : markers) draw_box(world_to_clip, marker - 0.015F, marker + 0.015F, {1, 0, 0});
}
