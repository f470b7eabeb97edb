#include "graphics/d3d11/d3d11_graphics.hpp"
#include "graphics/direct3d/adapters.hpp"
#include "graphics/direct3d/formats.hpp"
#include "runtime/openxr/graphics_binding.hpp"

#define XR_USE_GRAPHICS_API_D3D11
#include <openxr/openxr_platform.h>

namespace vergence::detail::openxr {
namespace {

class D3d11Binding final : public GraphicsBinding {
public:
    explicit D3d11Binding(d3d11::D3d11Graphics& graphics)
        : graphics_(graphics), binding_{XR_TYPE_GRAPHICS_BINDING_D3D11_KHR, nullptr, graphics.handle()} {}

    const char* extension() const override { return XR_KHR_D3D11_ENABLE_EXTENSION_NAME; }

    Result<const void*> bind(const Instance& instance) override {
        VERGENCE_TRY(graphics_.ready());
        XrGraphicsRequirementsD3D11KHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_D3D11_KHR};
        VERGENCE_XR_EXT(instance, xrGetD3D11GraphicsRequirementsKHR, instance.handle(), instance.system(), &needs);
        VERGENCE_TRY(direct3d::check_adapter(graphics_.adapter(), needs.adapterLuid));
        VERGENCE_TRY(
            direct3d::check_feature_level(graphics_.handle()->GetFeatureLevel(), needs.minFeatureLevel, "the runtime"));
        return &binding_;
    }

    std::int64_t native_format(PixelFormat format) const override { return direct3d::formats_of(format).typed; }

    /// A runtime gives at least the bind flags that were asked for. Views follow those that each texture has.
    Result<std::vector<Texture>> images_of(XrSwapchain swapchain, const ImageSpec& spec) override {
        const GraphicsGuard guard(&graphics_);
        const auto images =
            enumerate("xrEnumerateSwapchainImages", XrSwapchainImageD3D11KHR{XR_TYPE_SWAPCHAIN_IMAGE_D3D11_KHR},
                      [&](std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageD3D11KHR* items) {
                          return xrEnumerateSwapchainImages(swapchain, capacity, count,
                                                            reinterpret_cast<XrSwapchainImageBaseHeader*>(items));
                      });
        if (!images) return fail(images.error());
        std::vector<Texture> textures;
        for (const XrSwapchainImageD3D11KHR& image : *images)
            VERGENCE_TRY(store(graphics_.borrow(image.texture, spec), textures.emplace_back()));
        return textures;
    }

private:
    d3d11::D3d11Graphics& graphics_;
    XrGraphicsBindingD3D11KHR binding_;
};

}  // namespace

std::unique_ptr<GraphicsBinding> make_d3d11_binding(GraphicsDevice& graphics) {
    return std::make_unique<D3d11Binding>(static_cast<d3d11::D3d11Graphics&>(graphics));
}

}  // namespace vergence::detail::openxr
