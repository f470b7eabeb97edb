#include "graphics/d3d11/mesh_painter.hpp"

#include <algorithm>
#include <bit>

#include "base/try.hpp"
#include "graphics/direct3d/shaders.hpp"
#include "graphics/mesh_constants.hpp"

namespace vergence::detail::d3d11 {
namespace {

Result<ComPtr<ID3D11Buffer>> create_buffer(ID3D11Device& device, std::size_t bytes, UINT bind_flags, bool is_mapped) {
    const D3D11_BUFFER_DESC description{.ByteWidth = static_cast<UINT>(bytes),
                                        .Usage = is_mapped ? D3D11_USAGE_DYNAMIC : D3D11_USAGE_DEFAULT,
                                        .BindFlags = bind_flags,
                                        .CPUAccessFlags = is_mapped ? UINT{D3D11_CPU_ACCESS_WRITE} : 0};
    ComPtr<ID3D11Buffer> buffer;
    VERGENCE_TRY(check(device.CreateBuffer(&description, nullptr, &buffer), "CreateBuffer"));
    return buffer;
}

}  // namespace

Result<> MeshPainter::prepare() {
    VERGENCE_TRY(create_shaders());
    VERGENCE_TRY(create_states());
    return store(create_buffer(device_, sizeof(MeshConstants), D3D11_BIND_CONSTANT_BUFFER, false), constants_);
}

Result<> MeshPainter::create_shaders() {
    const auto code = direct3d::compile_mesh_shaders();
    if (!code) return fail(code.error());
    const void* const vertex = code->vertex->GetBufferPointer();
    const SIZE_T vertex_size = code->vertex->GetBufferSize();
    VERGENCE_TRY(
        check(device_.CreateVertexShader(vertex, vertex_size, nullptr, &vertex_shader_), "CreateVertexShader"));
    VERGENCE_TRY(check(device_.CreatePixelShader(code->pixel->GetBufferPointer(), code->pixel->GetBufferSize(), nullptr,
                                                 &pixel_shader_),
                       "CreatePixelShader"));
    const auto& elements = direct3d::mesh_vertex_layout<D3D11_INPUT_ELEMENT_DESC>;
    return check(device_.CreateInputLayout(elements.data(), UINT{elements.size()}, vertex, vertex_size, &layout_),
                 "CreateInputLayout");
}

Result<> MeshPainter::create_states() {
    const D3D11_RASTERIZER_DESC rasterizer{
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_NONE, .DepthClipEnable = TRUE, .ScissorEnable = TRUE};
    VERGENCE_TRY(check(device_.CreateRasterizerState(&rasterizer, &rasterizer_), "CreateRasterizerState"));

    D3D11_BLEND_DESC premultiplied_over{};
    premultiplied_over.RenderTarget[0] = {.BlendEnable = TRUE,
                                          .SrcBlend = D3D11_BLEND_ONE,
                                          .DestBlend = D3D11_BLEND_INV_SRC_ALPHA,
                                          .BlendOp = D3D11_BLEND_OP_ADD,
                                          .SrcBlendAlpha = D3D11_BLEND_ONE,
                                          .DestBlendAlpha = D3D11_BLEND_INV_SRC_ALPHA,
                                          .BlendOpAlpha = D3D11_BLEND_OP_ADD,
                                          .RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL};
    VERGENCE_TRY(check(device_.CreateBlendState(&premultiplied_over, &blend_), "CreateBlendState"));

    for (const DepthTest test : {DepthTest::none, DepthTest::nearer_is_less, DepthTest::nearer_is_greater}) {
        const D3D11_DEPTH_STENCIL_DESC depth{
            .DepthEnable = test != DepthTest::none,
            .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL,
            .DepthFunc = test == DepthTest::nearer_is_less ? D3D11_COMPARISON_LESS : D3D11_COMPARISON_GREATER};
        VERGENCE_TRY(check(device_.CreateDepthStencilState(&depth, &depth_tests_[static_cast<std::size_t>(test)]),
                           "CreateDepthStencilState"));
    }

    const D3D11_SAMPLER_DESC sampler{.Filter = D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                     .AddressU = D3D11_TEXTURE_ADDRESS_CLAMP,
                                     .AddressV = D3D11_TEXTURE_ADDRESS_CLAMP,
                                     .AddressW = D3D11_TEXTURE_ADDRESS_CLAMP,
                                     .MaxAnisotropy = 1,
                                     .ComparisonFunc = D3D11_COMPARISON_NEVER};
    return check(device_.CreateSamplerState(&sampler, &sampler_), "CreateSamplerState");
}

Result<> MeshPainter::write_vertices(std::span<const Draw> draws) {
    std::size_t bytes = sizeof(MeshVertex);  // A buffer cannot be empty.
    for (const Draw& draw : draws) bytes += draw.triangles.size_bytes();
    if (bytes > vertex_capacity_) {
        VERGENCE_TRY(store(create_buffer(device_, std::bit_ceil(bytes), D3D11_BIND_VERTEX_BUFFER, true), vertices_));
        vertex_capacity_ = std::bit_ceil(bytes);
    }
    D3D11_MAPPED_SUBRESOURCE mapped{};
    VERGENCE_TRY(check(context_.Map(vertices_.Get(), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped), "Map"));
    auto* next = static_cast<MeshVertex*>(mapped.pData);
    for (const Draw& draw : draws) next = std::ranges::copy(draw.triangles, next).out;
    context_.Unmap(vertices_.Get(), 0);
    return {};
}

void MeshPainter::bind_pipeline(DepthTest test) {
    const UINT stride = sizeof(MeshVertex);
    const UINT offset = 0;
    context_.IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    context_.IASetInputLayout(layout_.Get());
    context_.IASetVertexBuffers(0, 1, vertices_.GetAddressOf(), &stride, &offset);
    context_.VSSetShader(vertex_shader_.Get(), nullptr, 0);
    context_.VSSetConstantBuffers(0, 1, constants_.GetAddressOf());
    context_.RSSetState(rasterizer_.Get());
    context_.PSSetShader(pixel_shader_.Get(), nullptr, 0);
    context_.PSSetConstantBuffers(0, 1, constants_.GetAddressOf());
    context_.PSSetSamplers(0, 1, sampler_.GetAddressOf());
    context_.OMSetBlendState(blend_.Get(), nullptr, D3D11_DEFAULT_SAMPLE_MASK);
    context_.OMSetDepthStencilState(depth_tests_[static_cast<std::size_t>(test)].Get(), 0);
}

Result<> MeshPainter::set_up(const Draw& draw, const D3d11Image& target) {
    ID3D11ShaderResourceView* const texture =
        draw.texture != nullptr ? D3d11Image::of(*draw.texture).sampled_view() : nullptr;
    if (draw.texture != nullptr && texture == nullptr)
        return fail(ErrorCode::invalid_argument,
                    "to be shown, a texture needs D3D11_BIND_SHADER_RESOURCE and one sample");
    if (draw.texture != nullptr && D3d11Image::of(*draw.texture).texture() == target.texture())
        return fail(ErrorCode::invalid_argument, "a texture cannot be drawn into while it is shown in that picture");
    context_.PSSetShaderResources(0, 1, &texture);

    const Rect area = draw.viewport.value_or(Rect{.size = target.spec().size});
    const glm::vec4 box(area.x, area.y, area.size.width, area.size.height);
    const D3D11_VIEWPORT viewport{box[0], box[1], box[2], box[3], 0.0F, 1.0F};
    context_.RSSetViewports(1, &viewport);

    const Rect kept = draw.scissor.value_or(area);
    const glm::ivec4 edges(kept.x, kept.y, kept.x + kept.size.width, kept.y + kept.size.height);
    const D3D11_RECT scissor{edges[0], edges[1], edges[2], edges[3]};
    context_.RSSetScissorRects(1, &scissor);

    const MeshConstants constants = constants_of(draw, is_plain(target.spec().format));
    context_.UpdateSubresource(constants_.Get(), 0, nullptr, &constants, 0, 0);
    return {};
}

Result<> MeshPainter::draw(const Pass& pass, std::span<const Draw> draws) {
    const auto& [color, depth, layer] = pass.target;
    ID3D11RenderTargetView* const view = D3d11Image::of(*color).color_view(layer);
    if (view == nullptr)
        return fail(ErrorCode::invalid_argument, "to be drawn into, a texture needs D3D11_BIND_RENDER_TARGET");
    if (pass.clear) context_.ClearRenderTargetView(view, &pass.clear->x);
    if (pass.clear_depth)
        context_.ClearDepthStencilView(D3d11Image::of(*depth).depth_view(layer), D3D11_CLEAR_DEPTH, *pass.clear_depth,
                                       0);
    if (draws.empty()) return {};

    VERGENCE_TRY(write_vertices(draws));
    context_.OMSetRenderTargets(1, &view,
                                pass.depth != DepthTest::none ? D3d11Image::of(*depth).depth_view(layer) : nullptr);
    bind_pipeline(pass.depth);
    UINT first = 0;
    for (const Draw& draw : draws) {
        const auto count = static_cast<UINT>(draw.triangles.size());
        if (count == 0) continue;
        VERGENCE_TRY(set_up(draw, D3d11Image::of(*color)));
        context_.Draw(count, first);
        first += count;
    }
    return {};
}

}  // namespace vergence::detail::d3d11
