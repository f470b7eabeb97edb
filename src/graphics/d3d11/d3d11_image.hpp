#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include <vergence/d3d11.hpp>

#include "graphics/direct3d/calls.hpp"
#include "graphics/graphics_device.hpp"

namespace vergence::detail::d3d11 {

using namespace vergence::d3d11;
using direct3d::check;
using direct3d::ComPtr;

/// A texture, with the views that its bind flags allow. Direct3D itself keeps them until the GPU is done with them.
class D3d11Image final : public GpuImage {
public:
    D3d11Image(std::shared_ptr<const GraphicsDevice> graphics, const ImageSpec& spec, ComPtr<ID3D11Texture2D> texture);

    static D3d11Image& of(GpuImage& image) { return static_cast<D3d11Image&>(image); }

    /// From what `image` gave.
    static NativeImage native(const Image& image);

    Result<> create_views(ID3D11Device& device);

    Image image() const override;
    const GraphicsDevice& device() const override { return *graphics_; }

    ID3D11Texture2D* texture() const { return texture_.Get(); }
    UINT subresource(std::uint32_t layer) const { return layer * description_.MipLevels; }

    /// These are null if the texture's bind flags rule them out. Colour is in `spec().format`.
    ID3D11RenderTargetView* color_view(std::uint32_t layer) const { return own_color_.layer[layer].Get(); }
    ID3D11DepthStencilView* depth_view(std::uint32_t layer) const { return depth_.layer[layer].Get(); }

    /// Of all layers of a single-sampled colour image, as an array.
    ID3D11ShaderResourceView* sampled_view() const { return sampled_.Get(); }

    /// Of a multisampled depth image, as an array of that one layer.
    ID3D11ShaderResourceView* samples_view(std::uint32_t layer) const { return samples_[layer].Get(); }

    Result<> start_reading(ID3D11Device& device, ID3D11DeviceContext& context);
    Result<bool> finish_reading(ID3D11DeviceContext& context, Pixels& pixels, bool wait);

private:
    template <class View>
    struct OwnedViews {
        ComPtr<View> all;
        std::array<ComPtr<View>, 2> layer;

        Views<View> borrowed() const { return {all.Get(), {layer[0].Get(), layer[1].Get()}}; }
    };

    template <class View>
    Result<> create(ID3D11Device& device, PixelFormat format, OwnedViews<View>& views) const;
    Result<> create_shader_views(ID3D11Device& device);

    /// The one that the program is given, of all layers.
    ID3D11View* whole_view() const;

    std::shared_ptr<const GraphicsDevice> graphics_;
    ComPtr<ID3D11Texture2D> texture_;
    D3D11_TEXTURE2D_DESC description_{};
    OwnedViews<ID3D11RenderTargetView> programs_color_;
    OwnedViews<ID3D11RenderTargetView> own_color_;  ///< The same, but for `ImageSpec::plain_view`.
    OwnedViews<ID3D11DepthStencilView> depth_;
    ComPtr<ID3D11ShaderResourceView> sampled_;
    std::array<ComPtr<ID3D11ShaderResourceView>, 2> samples_;
    ComPtr<ID3D11Texture2D> staging_;
};

}  // namespace vergence::detail::d3d11
