#include "graphics/d3d12/d3d12_graphics.hpp"
#include "graphics/direct3d/adapters.hpp"
#include "graphics/direct3d/formats.hpp"
#include "runtime/openxr/graphics_binding.hpp"

#define XR_USE_GRAPHICS_API_D3D12
#include <openxr/openxr_platform.h>

namespace vergence::detail::openxr {
namespace {

/// A device has all that its adapter can do, whatever level it was created with.
bool has_feature_level(ID3D12Device& device, D3D_FEATURE_LEVEL level) {
    if (level <= D3D_FEATURE_LEVEL_11_0) return true;
    D3D12_FEATURE_DATA_FEATURE_LEVELS data{1, &level};
    const HRESULT result = device.CheckFeatureSupport(D3D12_FEATURE_FEATURE_LEVELS, &data, sizeof data);
    return SUCCEEDED(result) && data.MaxSupportedFeatureLevel == level;
}

/// A view that does not suit its resource removes the device. XR_KHR_D3D12_enable promises the flag,
/// but not a typeless format.
Result<> check_views(const D3D12_RESOURCE_DESC& resource, const ImageSpec& spec) {
    const direct3d::Formats formats = direct3d::formats_of(spec.format);
    if (resource.Format != formats.typeless && (resource.Format != formats.typed || spec.plain_view))
        return fail(ErrorCode::missing_interface, "the runtime's images cannot be viewed in the format that is needed");
    if ((resource.Flags & d3d12::target_flag(spec.format)) == 0)
        return fail(ErrorCode::missing_interface, "the runtime's images cannot be drawn into");
    return {};
}

class D3d12Binding final : public GraphicsBinding {
public:
    explicit D3d12Binding(d3d12::D3d12Graphics& graphics) : graphics_(graphics) {}

    const char* extension() const override { return XR_KHR_D3D12_ENABLE_EXTENSION_NAME; }

    Result<const void*> bind(const Instance& instance) override {
        ID3D12Device& device = *graphics_.device();
        VERGENCE_TRY(graphics_.ready());
        XrGraphicsRequirementsD3D12KHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_D3D12_KHR};
        VERGENCE_XR_EXT(instance, xrGetD3D12GraphicsRequirementsKHR, instance.handle(), instance.system(), &needs);
        VERGENCE_TRY(direct3d::check_adapter(device.GetAdapterLuid(), needs.adapterLuid));
        if (!has_feature_level(device, needs.minFeatureLevel)) {
            return fail(ErrorCode::missing_interface, "the runtime needs a higher Direct3D 12 feature level than " +
                                                          graphics_.gpu_name() + " has; update its driver");
        }
        binding_ = {XR_TYPE_GRAPHICS_BINDING_D3D12_KHR, nullptr, &device, graphics_.queue()};
        return &binding_;
    }

    std::int64_t native_format(PixelFormat format) const override { return direct3d::formats_of(format).typed; }

    Result<std::vector<Texture>> images_of(XrSwapchain swapchain, const ImageSpec& spec) override {
        const auto images =
            enumerate("xrEnumerateSwapchainImages", XrSwapchainImageD3D12KHR{XR_TYPE_SWAPCHAIN_IMAGE_D3D12_KHR},
                      [&](std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageD3D12KHR* items) {
                          return xrEnumerateSwapchainImages(swapchain, capacity, count,
                                                            reinterpret_cast<XrSwapchainImageBaseHeader*>(items));
                      });
        if (!images) return fail(images.error());
        std::vector<Texture> textures;
        for (const XrSwapchainImageD3D12KHR& image : *images) {
            VERGENCE_TRY(check_views(image.texture->GetDesc(), spec));
            VERGENCE_TRY(store(graphics_.borrow(image.texture, spec, d3d12::target_state(spec.format)),
                               textures.emplace_back()));
        }
        return textures;
    }

private:
    d3d12::D3d12Graphics& graphics_;
    XrGraphicsBindingD3D12KHR binding_{};
};

}  // namespace

std::unique_ptr<GraphicsBinding> make_d3d12_binding(GraphicsDevice& graphics) {
    return std::make_unique<D3d12Binding>(static_cast<d3d12::D3d12Graphics&>(graphics));
}

}  // namespace vergence::detail::openxr
