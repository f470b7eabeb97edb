#include "graphics/d3d12/pipelines.hpp"

#include <array>
#include <string_view>

#include "base/try.hpp"
#include "graphics/direct3d/formats.hpp"
#include "graphics/mesh_constants.hpp"

namespace vergence::detail::d3d12 {
namespace {

using direct3d::formats_of;

constexpr std::string_view resolve_color_code = R"(
cbuffer Constants : register(b0) { uint samples; };
Texture2DMSArray<float4> source : register(t0);
float4 main(float4 place : SV_Position) : SV_Target {
    float4 sum = 0.0;
    for (uint i = 0; i < samples; ++i) sum += source.Load(int3(place.xy, 0), i);
    return sum / samples;
})";

D3D12_SHADER_BYTECODE bytecode_of(const ComPtr<ID3DBlob>& blob) {
    return {blob->GetBufferPointer(), blob->GetBufferSize()};
}

/// Premultiplied "over". Fields that are not in use must hold valid values too.
constexpr D3D12_RENDER_TARGET_BLEND_DESC blending(bool is_on) {
    return {.BlendEnable = is_on,
            .SrcBlend = D3D12_BLEND_ONE,
            .DestBlend = D3D12_BLEND_INV_SRC_ALPHA,
            .BlendOp = D3D12_BLEND_OP_ADD,
            .SrcBlendAlpha = D3D12_BLEND_ONE,
            .DestBlendAlpha = D3D12_BLEND_INV_SRC_ALPHA,
            .BlendOpAlpha = D3D12_BLEND_OP_ADD,
            .LogicOp = D3D12_LOGIC_OP_NOOP,
            .RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL};
}

}  // namespace

Result<> Pipelines::create(ID3D12Device* device) {
    device_ = device;
    VERGENCE_TRY(store(direct3d::compile_mesh_shaders(), mesh_));
    VERGENCE_TRY(store(direct3d::compile(direct3d::whole_target_code, "vs_5_0"), whole_target_));
    VERGENCE_TRY(store(direct3d::compile(resolve_color_code, "ps_5_0"), resolve_color_));
    VERGENCE_TRY(store(direct3d::compile(direct3d::resolve_depth_code, "ps_5_0"), resolve_depth_));
    return create_root_signature();
}

Result<> Pipelines::create_root_signature() {
    const D3D12_DESCRIPTOR_RANGE texture{.RangeType = D3D12_DESCRIPTOR_RANGE_TYPE_SRV, .NumDescriptors = 1};
    std::array<D3D12_ROOT_PARAMETER, 2> parameters{};
    parameters[constants_parameter].ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS;
    parameters[constants_parameter].Constants = {.Num32BitValues = sizeof(MeshConstants) / 4};
    parameters[texture_parameter].ParameterType = D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE;
    parameters[texture_parameter].DescriptorTable = {1, &texture};
    parameters[texture_parameter].ShaderVisibility = D3D12_SHADER_VISIBILITY_PIXEL;
    const D3D12_STATIC_SAMPLER_DESC sampler{.Filter = D3D12_FILTER_MIN_MAG_LINEAR_MIP_POINT,
                                            .AddressU = D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
                                            .AddressV = D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
                                            .AddressW = D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
                                            .ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER,
                                            .MaxLOD = D3D12_FLOAT32_MAX,
                                            .ShaderVisibility = D3D12_SHADER_VISIBILITY_PIXEL};
    const D3D12_ROOT_SIGNATURE_DESC description{static_cast<UINT>(parameters.size()), parameters.data(), 1, &sampler,
                                                D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};

    constexpr const char* call = "D3D12SerializeRootSignature";
    const auto serialize = direct3d::system_function<decltype(&D3D12SerializeRootSignature)>("d3d12.dll", call);
    if (!serialize) return fail(serialize.error());
    ComPtr<ID3DBlob> blob;
    VERGENCE_TRY(check((*serialize)(&description, D3D_ROOT_SIGNATURE_VERSION_1, &blob, nullptr), call));
    return check(device_->CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(),
                                              IID_PPV_ARGS(&root_signature_)),
                 "CreateRootSignature");
}

Result<ID3D12PipelineState*> Pipelines::mesh(const Pass& pass) {
    const ImageSpec& color = pass.target.color->spec();
    Kind kind{.color = formats_of(color.format).typed, .samples = color.samples};
    if (pass.depth != DepthTest::none) {
        kind.depth = formats_of(pass.target.depth->spec().format).typed;
        kind.test =
            pass.depth == DepthTest::nearer_is_less ? D3D12_COMPARISON_FUNC_LESS : D3D12_COMPARISON_FUNC_GREATER;
    }
    return get(kind);
}

Result<ID3D12PipelineState*> Pipelines::resolve(PixelFormat format) {
    Kind kind{.resolves = true};
    (is_depth(format) ? kind.depth : kind.color) = formats_of(format).typed;
    return get(kind);
}

Result<ID3D12PipelineState*> Pipelines::get(const Kind& kind) {
    ComPtr<ID3D12PipelineState>& pipeline = built_[kind];
    if (pipeline) return pipeline.Get();

    const bool has_color = kind.color != DXGI_FORMAT_UNKNOWN;
    const auto& layout = direct3d::mesh_vertex_layout<D3D12_INPUT_ELEMENT_DESC>;
    constexpr D3D12_DEPTH_STENCILOP_DESC no_stencil{D3D12_STENCIL_OP_KEEP, D3D12_STENCIL_OP_KEEP, D3D12_STENCIL_OP_KEEP,
                                                    D3D12_COMPARISON_FUNC_ALWAYS};
    D3D12_GRAPHICS_PIPELINE_STATE_DESC description{
        .pRootSignature = root_signature_.Get(),
        .BlendState = {.RenderTarget = {blending(!kind.resolves)}},
        .SampleMask = ~0U,
        .RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID,
                            .CullMode = D3D12_CULL_MODE_NONE,
                            .DepthClipEnable = TRUE},
        .DepthStencilState = {.DepthEnable = kind.depth != DXGI_FORMAT_UNKNOWN,
                              .DepthWriteMask = D3D12_DEPTH_WRITE_MASK_ALL,
                              .DepthFunc = kind.test,
                              .FrontFace = no_stencil,
                              .BackFace = no_stencil},
        .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        .NumRenderTargets = has_color ? 1U : 0U,
        .RTVFormats = {kind.color},
        .DSVFormat = kind.depth,
        .SampleDesc = {kind.samples, 0}};
    if (kind.resolves) {
        description.VS = bytecode_of(whole_target_);
        description.PS = bytecode_of(has_color ? resolve_color_ : resolve_depth_);
    } else {
        description.VS = bytecode_of(mesh_.vertex);
        description.PS = bytecode_of(mesh_.pixel);
        description.InputLayout = {layout.data(), static_cast<UINT>(layout.size())};
    }
    VERGENCE_TRY(check(device_->CreateGraphicsPipelineState(&description, IID_PPV_ARGS(&pipeline)),
                       "CreateGraphicsPipelineState"));
    return pipeline.Get();
}

}  // namespace vergence::detail::d3d12
