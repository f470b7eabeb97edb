#include <vergence/d3d11.hpp>

#include "base/try.hpp"
#include "graphics/d3d11/d3d11_graphics.hpp"
#include "graphics/direct3d/adapters.hpp"
#include "graphics/direct3d/formats.hpp"
#include "platform/process_exit.hpp"

namespace vergence::d3d11 {

using namespace detail;
using namespace detail::d3d11;

Result<Graphics> adopt(ID3D11Device* device, Threads threads) {
    if (device == nullptr) return fail(ErrorCode::invalid_argument, "the Direct3D 11 device is null");
    if ((device->GetCreationFlags() & D3D11_CREATE_DEVICE_SINGLETHREADED) != 0) {
        return fail(
            ErrorCode::invalid_argument,
            "any thread may release a VR texture; create the device without D3D11_CREATE_DEVICE_SINGLETHREADED");
    }
    VERGENCE_TRY(detail::direct3d::check_feature_level(device->GetFeatureLevel(), D3D_FEATURE_LEVEL_11_0, "Vergence"));
    ComPtr<ID3D11Device1> newer;
    VERGENCE_TRY(check(device->QueryInterface(IID_PPV_ARGS(&newer)), "QueryInterface for ID3D11Device1"));
    ComPtr<ID3D11DeviceContext1> context;
    newer->GetImmediateContext1(&context);
    auto graphics = make_shared_until_exit<D3d11Graphics>(std::move(newer), std::move(context));
    VERGENCE_TRY(graphics->prepare(threads));
    return graphics;
}

NativeImage native(const Image& image) { return D3d11Image::native(image); }

NativeTarget native(const RenderTarget& target) {
    const bool is_multisampled = static_cast<bool>(target.msaa_color);
    const glm::vec2 size(target.viewport.width, target.viewport.height);
    return {native(is_multisampled ? target.msaa_color : target.color).color.layer[target.layer],
            native(is_multisampled ? target.msaa_depth : target.depth).depth.layer[target.layer],
            {0.0F, 0.0F, size.x, size.y, 0.0F, 1.0F}};
}

Result<Texture> wrap(const Graphics& graphics, ID3D11Texture2D* texture) {
    if (!graphics || graphics->traits().api != GraphicsApi::d3d11)
        return fail(ErrorCode::invalid_argument, "a Direct3D 11 texture needs Direct3D 11 graphics");
    if (texture == nullptr) return fail(ErrorCode::invalid_argument, "the texture is null");
    auto& device = static_cast<D3d11Graphics&>(*graphics);
    ComPtr<ID3D11Device> owner;
    texture->GetDevice(&owner);
    if (owner.Get() != device.handle())
        return fail(ErrorCode::invalid_argument, "the texture is of another device than the one that was adopted");

    D3D11_TEXTURE2D_DESC description{};
    texture->GetDesc(&description);
    if (description.ArraySize != 1)
        return fail(ErrorCode::invalid_argument, "the texture must not be an array or a cube");
    if ((description.BindFlags & (D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE)) == 0)
        return fail(ErrorCode::invalid_argument,
                    "the texture needs D3D11_BIND_RENDER_TARGET or D3D11_BIND_SHADER_RESOURCE");
    return detail::direct3d::color_format_of(description.Format).and_then([&](PixelFormat format) {
        return device.borrow(texture,
                             {{description.Width, description.Height}, format, 1, description.SampleDesc.Count});
    });
}

}  // namespace vergence::d3d11
