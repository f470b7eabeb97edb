#pragma once

#include <string_view>

#include <vergence/d3d11.hpp>

#include "graphics/direct3d/shaders.hpp"
#include "support/expect.hpp"

namespace test {

using Microsoft::WRL::ComPtr;

inline void must_succeed(HRESULT result) { must(vergence::detail::direct3d::check(result, "a test's Direct3D call")); }

/// A program's own Direct3D 11 device.
class D3d11Device {
public:
    explicit D3d11Device(vergence::RuntimeKind runtime = vergence::RuntimeKind::simulator,
                         D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0) {
        must_succeed(D3D11CreateDevice(must(vergence::direct3d::headset_adapter(runtime)).Get(),
                                       D3D_DRIVER_TYPE_UNKNOWN, nullptr, 0, &level, 1, D3D11_SDK_VERSION, &device,
                                       nullptr, &context));
    }

    /// `create` is such as `&ID3D11Device::CreatePixelShader`.
    template <class Shader, class Create>
    ComPtr<Shader> shader(Create create, std::string_view hlsl, const char* profile) const {
        const auto code = must(vergence::detail::direct3d::compile(hlsl, profile));
        ComPtr<Shader> made;
        must_succeed((device.Get()->*create)(code->GetBufferPointer(), code->GetBufferSize(), nullptr, &made));
        return made;
    }

    ComPtr<ID3D11Buffer> buffer(UINT bytes, UINT bind_flags) const {
        const D3D11_BUFFER_DESC description{bytes, D3D11_USAGE_DEFAULT, bind_flags};
        ComPtr<ID3D11Buffer> made;
        must_succeed(device->CreateBuffer(&description, nullptr, &made));
        return made;
    }

    ComPtr<ID3D11Texture2D> texture(vergence::Extent size, DXGI_FORMAT format,
                                    UINT bind_flags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE,
                                    UINT layers = 1, UINT levels = 1) const {
        const D3D11_TEXTURE2D_DESC description{size.width, size.height,         levels,    layers, format,
                                               {1, 0},     D3D11_USAGE_DEFAULT, bind_flags};
        ComPtr<ID3D11Texture2D> made;
        must_succeed(device->CreateTexture2D(&description, nullptr, &made));
        return made;
    }

    /// One layer's bytes, of a format that has four to a pixel.
    vergence::Pixels read(ID3D11Texture2D* source, UINT layer = 0) const {
        D3D11_TEXTURE2D_DESC description{};
        source->GetDesc(&description);
        const UINT subresource = layer * description.MipLevels;
        description.Usage = D3D11_USAGE_STAGING;
        description.BindFlags = description.MiscFlags = 0;
        description.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
        ComPtr<ID3D11Texture2D> staging;
        must_succeed(device->CreateTexture2D(&description, nullptr, &staging));
        context->CopyResource(staging.Get(), source);
        D3D11_MAPPED_SUBRESOURCE mapped{};
        must_succeed(context->Map(staging.Get(), subresource, D3D11_MAP_READ, 0, &mapped));
        vergence::Pixels pixels{{description.Width, description.Height}};
        for (std::size_t y = 0; y < description.Height; ++y) {
            const auto* const row = static_cast<const std::uint8_t*>(mapped.pData) + y * mapped.RowPitch;
            pixels.rgba.insert(pixels.rgba.end(), row, row + std::size_t{description.Width} * 4);
        }
        context->Unmap(staging.Get(), subresource);
        return pixels;
    }

    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> context;
};

}  // namespace test
