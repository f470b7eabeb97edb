#pragma once

#include <map>

#include "graphics/d3d12/context.hpp"
#include "graphics/direct3d/shaders.hpp"

namespace vergence::detail::d3d12 {

/// The pipeline states of all that Vergence draws. They share one root signature.
class Pipelines {
public:
    static constexpr UINT constants_parameter = 0;  ///< `MeshConstants`; for a resolve, the sample count.
    static constexpr UINT texture_parameter = 1;    ///< A table of one shader-resource view.

    /// Compiles the shaders, so that a missing compiler is found before any frame.
    Result<> create(ID3D12Device* device);

    ID3D12RootSignature* root_signature() const { return root_signature_.Get(); }

    /// Each is made when it is first asked for.
    Result<ID3D12PipelineState*> mesh(const Pass& pass);
    /// One triangle, with no vertex buffer, that fills a colour or depth target from a multisampled texture.
    Result<ID3D12PipelineState*> resolve(PixelFormat format);

private:
    struct Kind {
        bool resolves = false;
        DXGI_FORMAT color = DXGI_FORMAT_UNKNOWN;
        DXGI_FORMAT depth = DXGI_FORMAT_UNKNOWN;
        std::uint32_t samples = 1;
        D3D12_COMPARISON_FUNC test = D3D12_COMPARISON_FUNC_ALWAYS;

        auto operator<=>(const Kind&) const = default;
    };

    Result<> create_root_signature();
    Result<ID3D12PipelineState*> get(const Kind& kind);

    ID3D12Device* device_ = nullptr;
    ComPtr<ID3D12RootSignature> root_signature_;
    direct3d::MeshShaders mesh_;
    ComPtr<ID3DBlob> whole_target_;
    ComPtr<ID3DBlob> resolve_color_;
    ComPtr<ID3DBlob> resolve_depth_;
    std::map<Kind, ComPtr<ID3D12PipelineState>> built_;
};

}  // namespace vergence::detail::d3d12
