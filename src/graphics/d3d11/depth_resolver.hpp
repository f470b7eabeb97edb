#pragma once

#include "graphics/d3d11/d3d11_image.hpp"

namespace vergence::detail::d3d11 {

/// `ResolveSubresource` takes no depth, so a shader copies each pixel's first sample.
class DepthResolver {
public:
    DepthResolver(ID3D11Device& device, ID3D11DeviceContext& context) : device_(device), context_(context) {}

    Result<> prepare();

    /// The context must be cleared.
    void resolve(const D3d11Image& multisampled, const D3d11Image& shown, std::uint32_t layer);

private:
    ID3D11Device& device_;
    ID3D11DeviceContext& context_;
    ComPtr<ID3D11VertexShader> vertex_shader_;
    ComPtr<ID3D11PixelShader> pixel_shader_;
    ComPtr<ID3D11DepthStencilState> overwrite_;
};

}  // namespace vergence::detail::d3d11
