// XR_KHR_D3D11_enable. Textures are typeless, so the program's views must name a format.
#include "direct3d.hpp"
#include "graphics.hpp"
#include "overrides.hpp"

namespace bridge {
namespace {

UINT bind_flags(XrSwapchainUsageFlags usage) {
    UINT flags = 0;
    if (usage & XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT) flags |= D3D11_BIND_RENDER_TARGET;
    if (usage & XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) flags |= D3D11_BIND_DEPTH_STENCIL;
    if (usage & XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT) flags |= D3D11_BIND_UNORDERED_ACCESS;
    if (usage & XR_SWAPCHAIN_USAGE_SAMPLED_BIT) flags |= D3D11_BIND_SHADER_RESOURCE;
    return flags;
}

class D3d11Image : public Image {
public:
    D3d11Image(ID3D11Device* device, const Shape& shape) : shape_(shape) {
        device->GetImmediateContext(context_.put());
        const D3D11_TEXTURE2D_DESC texture{shape.width,         shape.height,           shape.mips,
                                           shape.layers,        shape.format.typeless,  {1, 0},
                                           D3D11_USAGE_DEFAULT, bind_flags(shape.usage)};
        const D3D11_TEXTURE2D_DESC staging{
            shape.width, shape.height,         1, 1, shape.format.typeless, {1, 0}, D3D11_USAGE_STAGING,
            0,           D3D11_CPU_ACCESS_READ};
        CHECK(device->CreateTexture2D(&texture, nullptr, texture_.put()));
        if (!shape.format.depth()) CHECK(device->CreateTexture2D(&staging, nullptr, staging_.put()));
    }

    void describe(XrSwapchainImageBaseHeader* array, size_t index) const override {
        reinterpret_cast<XrSwapchainImageD3D11KHR*>(array)[index].texture = texture_.get();
    }

    void read(std::byte* pixels) override {
        for (uint32_t layer = 0; layer < shape_.layers; ++layer) {
            context_->CopySubresourceRegion(staging_.get(), 0, 0, 0, 0, texture_.get(), layer * shape_.mips, nullptr);
            D3D11_MAPPED_SUBRESOURCE map;
            CHECK(context_->Map(staging_.get(), 0, D3D11_MAP_READ, 0, &map));
            shape_.pack(map.pData, map.RowPitch, pixels + layer * shape_.layer_bytes());
            context_->Unmap(staging_.get(), 0);
        }
    }

private:
    Shape shape_;
    Com<ID3D11DeviceContext> context_;
    Com<ID3D11Texture2D> texture_, staging_;
};

class D3d11 : public Graphics {
public:
    explicit D3d11(ID3D11Device* device) : device_(device) {}
    int64_t name_of(const Format& format) const override { return format.dxgi; }
    XrStructureType image_type() const override { return XR_TYPE_SWAPCHAIN_IMAGE_D3D11_KHR; }
    std::unique_ptr<Image> create_image(const Shape& shape) override {
        return std::make_unique<D3d11Image>(device_.get(), shape);
    }

private:
    Com<ID3D11Device> device_;
};

}  // namespace

XrResult d3d11_requirements(XrInstance instance, XrSystemId system, XrGraphicsRequirementsD3D11KHR* requirements) {
    note_requirements_call(instance, system);
    requirements->adapterLuid = first_adapter();
    requirements->minFeatureLevel = D3D_FEATURE_LEVEL_11_0;
    return XR_SUCCESS;
}

std::unique_ptr<Graphics> make_graphics(const XrGraphicsBindingD3D11KHR& binding) {
    require(binding.device != nullptr, XR_ERROR_GRAPHICS_DEVICE_INVALID);
    return std::make_unique<D3d11>(binding.device);
}

}  // namespace bridge
