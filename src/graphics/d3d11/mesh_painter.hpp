#pragma once

#include <array>
#include <span>

#include "graphics/d3d11/d3d11_image.hpp"

namespace vergence::detail::d3d11 {

/// The seam's `draw`. It sets all the state that it uses, but for that which a cleared context has.
class MeshPainter {
public:
    MeshPainter(ID3D11Device& device, ID3D11DeviceContext& context) : device_(device), context_(context) {}

    Result<> prepare();
    Result<> draw(const Pass& pass, std::span<const Draw> draws);

private:
    Result<> create_shaders();
    Result<> create_states();
    Result<> write_vertices(std::span<const Draw> draws);
    void bind_pipeline(DepthTest test);
    Result<> set_up(const Draw& draw, const D3d11Image& target);

    ID3D11Device& device_;
    ID3D11DeviceContext& context_;
    ComPtr<ID3D11VertexShader> vertex_shader_;
    ComPtr<ID3D11PixelShader> pixel_shader_;
    ComPtr<ID3D11InputLayout> layout_;
    ComPtr<ID3D11RasterizerState> rasterizer_;
    ComPtr<ID3D11BlendState> blend_;
    ComPtr<ID3D11SamplerState> sampler_;
    std::array<ComPtr<ID3D11DepthStencilState>, 3> depth_tests_;  ///< By `DepthTest`.
    ComPtr<ID3D11Buffer> constants_;
    ComPtr<ID3D11Buffer> vertices_;
    std::size_t vertex_capacity_ = 0;  ///< Bytes.
};

}  // namespace vergence::detail::d3d11
