#include "graphics/d3d11/depth_resolver.hpp"

#include "base/try.hpp"
#include "graphics/direct3d/shaders.hpp"

namespace vergence::detail::d3d11 {

Result<> DepthResolver::prepare() {
    ComPtr<ID3DBlob> code;
    VERGENCE_TRY(store(direct3d::compile(direct3d::whole_target_code, "vs_5_0"), code));
    VERGENCE_TRY(
        check(device_.CreateVertexShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr, &vertex_shader_),
              "CreateVertexShader"));
    VERGENCE_TRY(store(direct3d::compile(direct3d::resolve_depth_code, "ps_5_0"), code));
    VERGENCE_TRY(
        check(device_.CreatePixelShader(code->GetBufferPointer(), code->GetBufferSize(), nullptr, &pixel_shader_),
              "CreatePixelShader"));
    const D3D11_DEPTH_STENCIL_DESC overwrite{
        .DepthEnable = TRUE, .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL, .DepthFunc = D3D11_COMPARISON_ALWAYS};
    return check(device_.CreateDepthStencilState(&overwrite, &overwrite_), "CreateDepthStencilState");
}

void DepthResolver::resolve(const D3d11Image& multisampled, const D3d11Image& shown, std::uint32_t layer) {
    const glm::vec2 size(shown.spec().size.width, shown.spec().size.height);
    const D3D11_VIEWPORT viewport{0.0F, 0.0F, size.x, size.y, 0.0F, 1.0F};
    ID3D11ShaderResourceView* const samples = multisampled.samples_view(layer);
    context_.OMSetRenderTargets(0, nullptr, shown.depth_view(layer));
    context_.OMSetDepthStencilState(overwrite_.Get(), 0);
    context_.IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    context_.VSSetShader(vertex_shader_.Get(), nullptr, 0);
    context_.RSSetViewports(1, &viewport);
    context_.PSSetShader(pixel_shader_.Get(), nullptr, 0);
    context_.PSSetShaderResources(0, 1, &samples);
    context_.Draw(3, 0);
}

}  // namespace vergence::detail::d3d11
