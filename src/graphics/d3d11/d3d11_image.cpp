#include "graphics/d3d11/d3d11_image.hpp"

#include <cstring>
#include <utility>

#include "base/try.hpp"
#include "graphics/direct3d/formats.hpp"

namespace vergence::detail::d3d11 {
namespace {

using direct3d::drawn_format;
using direct3d::formats_of;

/// An `Image` has room for one view, so that one carries the `NativeImage` as its private data.
constexpr GUID native_image_key{0x7c1e52a9, 0x4b0d, 0x4f63, {0x9a, 0x37, 0xe2, 0x58, 0x6d, 0x14, 0xb8, 0xc5}};

struct Layers {
    UINT first;
    UINT count;
};

/// The two kinds of description have the same fields.
template <class Description>
Description describe(const ImageSpec& spec, PixelFormat format, Layers layers,
                     std::array<decltype(Description::ViewDimension), 2> single,
                     std::array<decltype(Description::ViewDimension), 2> multisampled) {
    Description description{formats_of(format).typed, (spec.samples > 1 ? multisampled : single)[spec.layers > 1]};
    if (spec.samples > 1) {
        description.Texture2DMSArray = {layers.first, layers.count};
    } else {
        description.Texture2DArray = {0, layers.first, layers.count};
    }
    return description;
}

Result<> create_view(ID3D11Device& device, const D3d11Image& image, PixelFormat format, Layers layers,
                     ComPtr<ID3D11RenderTargetView>& view) {
    const auto description = describe<D3D11_RENDER_TARGET_VIEW_DESC>(
        image.spec(), format, layers, {D3D11_RTV_DIMENSION_TEXTURE2D, D3D11_RTV_DIMENSION_TEXTURE2DARRAY},
        {D3D11_RTV_DIMENSION_TEXTURE2DMS, D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY});
    return check(device.CreateRenderTargetView(image.texture(), &description, &view), "CreateRenderTargetView");
}

Result<> create_view(ID3D11Device& device, const D3d11Image& image, PixelFormat format, Layers layers,
                     ComPtr<ID3D11DepthStencilView>& view) {
    const auto description = describe<D3D11_DEPTH_STENCIL_VIEW_DESC>(
        image.spec(), format, layers, {D3D11_DSV_DIMENSION_TEXTURE2D, D3D11_DSV_DIMENSION_TEXTURE2DARRAY},
        {D3D11_DSV_DIMENSION_TEXTURE2DMS, D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY});
    return check(device.CreateDepthStencilView(image.texture(), &description, &view), "CreateDepthStencilView");
}

}  // namespace

D3d11Image::D3d11Image(std::shared_ptr<const GraphicsDevice> graphics, const ImageSpec& spec,
                       ComPtr<ID3D11Texture2D> texture)
    : GpuImage(spec), graphics_(std::move(graphics)), texture_(std::move(texture)) {
    texture_->GetDesc(&description_);
}

template <class View>
Result<> D3d11Image::create(ID3D11Device& device, PixelFormat format, OwnedViews<View>& views) const {
    VERGENCE_TRY(create_view(device, *this, format, {0, spec().layers}, views.all));
    if (spec().layers == 1) {
        views.layer[0] = views.all;
        return {};
    }
    for (UINT layer = 0; layer < views.layer.size(); ++layer)
        VERGENCE_TRY(create_view(device, *this, format, {layer, 1}, views.layer[layer]));
    return {};
}

/// Colour is sampled to be shown, and depth to be resolved.
Result<> D3d11Image::create_shader_views(ID3D11Device& device) {
    D3D11_SHADER_RESOURCE_VIEW_DESC description{formats_of(spec().format).sampled};
    const auto create_in = [&](ComPtr<ID3D11ShaderResourceView>& view) {
        return check(device.CreateShaderResourceView(texture(), &description, &view), "CreateShaderResourceView");
    };
    if (!is_depth(spec().format) && spec().samples == 1) {
        description.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
        description.Texture2DArray = {0, 1, 0, spec().layers};
        return create_in(sampled_);
    }
    if (!is_depth(spec().format) || spec().samples == 1) return {};
    description.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY;
    for (UINT layer = 0; layer < spec().layers; ++layer) {
        description.Texture2DMSArray = {layer, 1};
        VERGENCE_TRY(create_in(samples_[layer]));
    }
    return {};
}

Result<> D3d11Image::create_views(ID3D11Device& device) {
    const auto binds = [this](UINT flag) { return (description_.BindFlags & flag) != 0; };
    const PixelFormat format = spec().format;
    const PixelFormat drawn = drawn_format(spec());
    if (drawn != format && description_.Format != formats_of(format).typeless)
        return fail(ErrorCode::missing_interface, "the runtime's images cannot be viewed in another format");

    if (binds(D3D11_BIND_SHADER_RESOURCE)) VERGENCE_TRY(create_shader_views(device));
    if (binds(D3D11_BIND_DEPTH_STENCIL)) VERGENCE_TRY(create(device, format, depth_));
    if (binds(D3D11_BIND_RENDER_TARGET)) {
        VERGENCE_TRY(create(device, format, own_color_));
        if (drawn == format) programs_color_ = own_color_;
        if (drawn != format) VERGENCE_TRY(create(device, drawn, programs_color_));
    }

    if (whole_view() == nullptr) return {};
    const NativeImage native{texture(), formats_of(drawn).typed, programs_color_.borrowed(), depth_.borrowed()};
    return check(whole_view()->SetPrivateData(native_image_key, sizeof native, &native), "SetPrivateData");
}

ID3D11View* D3d11Image::whole_view() const {
    if (depth_.all) return depth_.all.Get();
    return programs_color_.all.Get();
}

Image D3d11Image::image() const {
    return {reinterpret_cast<std::uintptr_t>(texture()), reinterpret_cast<std::uintptr_t>(whole_view()),
            formats_of(drawn_format(spec())).typed, spec().layers, spec().samples};
}

NativeImage D3d11Image::native(const Image& image) {
    NativeImage native{};
    UINT size = sizeof native;
    if (image.view != 0) reinterpret_cast<ID3D11View*>(image.view)->GetPrivateData(native_image_key, &size, &native);
    return native;
}

Result<> D3d11Image::start_reading(ID3D11Device& device, ID3D11DeviceContext& context) {
    if (!staging_) {
        const D3D11_TEXTURE2D_DESC description{.Width = spec().size.width,
                                               .Height = spec().size.height,
                                               .MipLevels = 1,
                                               .ArraySize = 1,
                                               .Format = description_.Format,
                                               .SampleDesc = {1, 0},
                                               .Usage = D3D11_USAGE_STAGING,
                                               .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
        VERGENCE_TRY(check(device.CreateTexture2D(&description, nullptr, &staging_), "CreateTexture2D"));
    }
    context.CopySubresourceRegion(staging_.Get(), 0, 0, 0, 0, texture(), 0, nullptr);
    context.Flush();
    return {};
}

Result<bool> D3d11Image::finish_reading(ID3D11DeviceContext& context, Pixels& pixels, bool wait) {
    const Extent size = spec().size;
    const std::size_t row = std::size_t{size.width} * 4;
    D3D11_MAPPED_SUBRESOURCE mapped{};
    const HRESULT result =
        context.Map(staging_.Get(), 0, D3D11_MAP_READ, wait ? 0 : D3D11_MAP_FLAG_DO_NOT_WAIT, &mapped);
    if (result == DXGI_ERROR_WAS_STILL_DRAWING) return false;
    VERGENCE_TRY(check(result, "Map"));
    pixels.size = size;
    pixels.rgba.resize(row * size.height);
    for (std::size_t y = 0; y < size.height; ++y)
        std::memcpy(&pixels.rgba[y * row], static_cast<const std::byte*>(mapped.pData) + y * mapped.RowPitch, row);
    context.Unmap(staging_.Get(), 0);
    return true;
}

}  // namespace vergence::detail::d3d11
