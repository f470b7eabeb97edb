#include "graphics/d3d12/d3d12_graphics.hpp"
#include "runtime/openvr/direct3d_adapter.hpp"
#include "runtime/openvr/texture_binding.hpp"

namespace vergence::detail::openvr {
namespace {

/// OpenVR copies a resource on the queue that comes with it.
class D3d12Binding final : public TextureBinding {
public:
    explicit D3d12Binding(d3d12::D3d12Graphics& graphics) : TextureBinding(graphics), d3d12_(graphics) {}

    Result<> bind(const Client& client) override { return check_adapter(client, d3d12_.device()->GetAdapterLuid()); }
    bool has_explicit_timing() const override { return true; }

    /// Our resources are typeless, and OpenVR has no way to say that 16 such bits are a float.
    bool takes(PixelFormat format) const override { return format != PixelFormat::rgba16_float; }
    bool keeps_first_size() const override { return false; }

private:
    /// SteamVR leaves a resource in it too.
    static constexpr D3D12_RESOURCE_STATES lent_state = D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE;

    Result<> prepare(std::span<GpuImage* const> images, std::span<vr::Texture_t> textures) override {
        for (std::size_t i = 0; i < images.size(); ++i) {
            d3d12::D3d12Image& image = d3d12::D3d12Image::of(*images[i]);
            uses_.at(i) = {&image, lent_state};
            data_[i] = {image.resource(), d3d12_.queue(), 0};
            textures[i] = {&data_[i], vr::TextureType_DirectX12, vr::ColorSpace_Auto};
        }
        return d3d12_.change_states(std::span(uses_).first(images.size()), false);
    }

    Result<> restore(std::span<GpuImage* const> images) override {
        return d3d12_.change_states(std::span(uses_).first(images.size()), true);
    }

    d3d12::D3d12Graphics& d3d12_;
    std::array<d3d12::ImageUse, most_at_once> uses_{};
    std::array<vr::D3D12TextureData_t, most_at_once> data_{};
};

}  // namespace

std::unique_ptr<TextureBinding> make_d3d12_binding(GraphicsDevice& graphics) {
    return std::make_unique<D3d12Binding>(static_cast<d3d12::D3d12Graphics&>(graphics));
}

}  // namespace vergence::detail::openvr
