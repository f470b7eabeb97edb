#include <future>
#include <map>
#include <tuple>

#include "graphics/direct3d/shaders.hpp"
#include "session/d3d12_gpu.hpp"
#include "session/painter.hpp"

namespace test {
namespace {

using namespace vergence;
using detail::direct3d::compile;

constexpr std::string_view vertex_code = R"(
cbuffer Patch : register(b0) { float4 corners; float4 color; };
float4 main(uint corner : SV_VertexID) : SV_Position {
    float2 uv = lerp(corners.xy, corners.zw, float2(corner & 1, corner >> 1));
    return float4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.5, 1.0);
})";

constexpr std::string_view pixel_code = R"(
cbuffer Patch : register(b0) { float4 corners; float4 color; };
float4 main() : SV_Target { return color; })";

/// Its patches are at a depth of a half, on a ground of 1.
class D3d12Painter final : public Painter {
public:
    explicit D3d12Painter(RuntimeKind runtime);

    const Graphics& graphics() const override { return graphics_; }
    void paint(const RenderTarget& target, std::span<const Patch> patches) override;
    Pixels capture(Format kind, Extent size, const std::function<void(const Texture&)>& fill) override;
    glm::vec2 uv_of(glm::vec4 clip) const override { return glm::vec2(clip.x, -clip.y) / clip.w * 0.5F + 0.5F; }
    void on_another_thread(const std::function<void()>& work) override { std::async(std::launch::async, work).get(); }

private:
    ID3D12PipelineState* pipeline_for(const d3d12::NativeTarget& eye);

    D3d12Gpu gpu_;
    Graphics graphics_ = must(d3d12::adopt(gpu_.device.Get(), gpu_.queue.Get()));
    ComPtr<ID3DBlob> vertex_ = must(compile(vertex_code, "vs_5_0"));
    ComPtr<ID3DBlob> pixel_ = must(compile(pixel_code, "ps_5_0"));
    ComPtr<ID3D12RootSignature> root_signature_;
    std::map<std::tuple<DXGI_FORMAT, DXGI_FORMAT, UINT>, ComPtr<ID3D12PipelineState>> pipelines_;
};

D3d12Painter::D3d12Painter(RuntimeKind runtime) : gpu_(runtime) {
    D3D12_ROOT_PARAMETER patch{D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS};
    patch.Constants = {.Num32BitValues = sizeof(Patch) / 4};
    const D3D12_ROOT_SIGNATURE_DESC description{1, &patch};
    ComPtr<ID3DBlob> blob;
    must_succeed(d3d12_function<decltype(&D3D12SerializeRootSignature)>("D3D12SerializeRootSignature")(
        &description, D3D_ROOT_SIGNATURE_VERSION_1, &blob, nullptr));
    must_succeed(gpu_.device->CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(),
                                                  IID_PPV_ARGS(&root_signature_)));
}

ID3D12PipelineState* D3d12Painter::pipeline_for(const d3d12::NativeTarget& eye) {
    ComPtr<ID3D12PipelineState>& pipeline = pipelines_[{eye.color_format, eye.depth_format, eye.samples.Count}];
    if (pipeline) return pipeline.Get();
    const D3D12_GRAPHICS_PIPELINE_STATE_DESC description{
        .pRootSignature = root_signature_.Get(),
        .VS = {vertex_->GetBufferPointer(), vertex_->GetBufferSize()},
        .PS = {pixel_->GetBufferPointer(), pixel_->GetBufferSize()},
        .BlendState = {.RenderTarget = {{.RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL}}},
        .SampleMask = ~0U,
        .RasterizerState = {D3D12_FILL_MODE_SOLID, D3D12_CULL_MODE_NONE},
        .DepthStencilState = {eye.depth.ptr != 0, D3D12_DEPTH_WRITE_MASK_ALL, D3D12_COMPARISON_FUNC_LESS_EQUAL},
        .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        .NumRenderTargets = 1,
        .RTVFormats = {eye.color_format},
        .DSVFormat = eye.depth_format,
        .SampleDesc = eye.samples};
    must_succeed(gpu_.device->CreateGraphicsPipelineState(&description, IID_PPV_ARGS(&pipeline)));
    return pipeline.Get();
}

void D3d12Painter::paint(const RenderTarget& target, std::span<const Patch> patches) {
    const d3d12::NativeTarget eye = d3d12::native(target);
    const auto* const depth_view = eye.depth.ptr != 0 ? &eye.depth : nullptr;
    gpu_.run([&](ID3D12GraphicsCommandList& commands) {
        constexpr std::array<float, 4> nothing{};
        commands.ClearRenderTargetView(eye.color, nothing.data(), 0, nullptr);
        if (depth_view != nullptr)
            commands.ClearDepthStencilView(*depth_view, D3D12_CLEAR_FLAG_DEPTH, 1, 0, 0, nullptr);
        commands.OMSetRenderTargets(1, &eye.color, FALSE, depth_view);
        commands.SetGraphicsRootSignature(root_signature_.Get());
        commands.SetPipelineState(pipeline_for(eye));
        commands.IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
        commands.RSSetViewports(1, &eye.viewport);
        commands.RSSetScissorRects(1, &eye.scissor);
        for (const Patch& patch : patches) {
            commands.SetGraphicsRoot32BitConstants(0, sizeof patch / 4, &patch, 0);
            commands.DrawInstanced(4, 1, 0, 0);
        }
        if (depth_view != nullptr && depth)
            commands.ClearDepthStencilView(*depth_view, D3D12_CLEAR_FLAG_DEPTH, *depth, 0, 0, nullptr);
    });
}

Pixels D3d12Painter::capture(Format kind, Extent size, const std::function<void(const Texture&)>& fill) {
    constexpr D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_PRESENT;
    const DXGI_FORMAT format = kind == Format::srgb ? DXGI_FORMAT_R8G8B8A8_UNORM_SRGB : DXGI_FORMAT_R8G8B8A8_UNORM;
    const ComPtr<ID3D12Resource> texture = gpu_.create(D3d12Gpu::texture_of(format, size), state);
    fill(must(d3d12::wrap(graphics_, texture.Get(), state)));
    return gpu_.read(texture.Get(), state);
}

}  // namespace

std::unique_ptr<Painter> d3d12_painter(RuntimeKind runtime) { return std::make_unique<D3d12Painter>(runtime); }

}  // namespace test
