#include "graphics/d3d11/d3d11_graphics.hpp"
#include "runtime/openvr/direct3d_adapter.hpp"
#include "runtime/openvr/texture_binding.hpp"

namespace vergence::detail::openvr {
namespace {

/// OpenVR takes the texture itself, and copies it in the immediate context of its device.
class D3d11Binding final : public TextureBinding {
public:
    explicit D3d11Binding(d3d11::D3d11Graphics& graphics) : TextureBinding(graphics), d3d11_(graphics) {
        graphics.handle()->GetImmediateContext(&context_);
    }

    Result<> bind(const Client& client) override { return check_adapter(client, d3d11_.adapter()); }
    bool has_explicit_timing() const override { return false; }
    bool takes(PixelFormat /*format*/) const override { return true; }
    bool keeps_first_size() const override { return false; }

private:
    Result<> prepare(std::span<GpuImage* const> images, std::span<vr::Texture_t> textures) override {
        for (std::size_t i = 0; i < images.size(); ++i)
            textures[i] = {d3d11::texture_of(*images[i]), vr::TextureType_DirectX, vr::ColorSpace_Auto};
        return d3d11_.ready();
    }

    /// A program with no window never presents, and the copy would wait in the driver past its frame.
    Result<> restore(std::span<GpuImage* const> /*images*/) override {
        const GraphicsGuard guard(&d3d11_);
        context_->Flush();
        return {};
    }

    d3d11::D3d11Graphics& d3d11_;
    direct3d::ComPtr<ID3D11DeviceContext> context_;
};

}  // namespace

std::unique_ptr<TextureBinding> make_d3d11_binding(GraphicsDevice& graphics) {
    return std::make_unique<D3d11Binding>(static_cast<d3d11::D3d11Graphics&>(graphics));
}

}  // namespace vergence::detail::openvr
