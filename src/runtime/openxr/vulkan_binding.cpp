#include <iterator>
#include <sstream>

#include <fmt/core.h>

#include "graphics/vulkan/runtime_needs.hpp"
#include "graphics/vulkan/vulkan_graphics.hpp"
#include "runtime/openxr/graphics_binding.hpp"
#include "runtime/openxr/openxr_runtime.hpp"

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

namespace vergence::detail::openxr {
namespace {

constexpr const char* vulkan_extension = XR_KHR_VULKAN_ENABLE_EXTENSION_NAME;

Result<VkPhysicalDevice> headset_gpu(const Instance& instance, VkInstance vulkan) {
    VkPhysicalDevice gpu = VK_NULL_HANDLE;
    VERGENCE_XR_EXT(instance, xrGetVulkanGraphicsDeviceKHR, instance.handle(), instance.system(), vulkan, &gpu);
    return gpu;
}

/// The calls for instances and for devices have one signature, and answer with names parted by spaces.
Result<std::vector<std::string>> extension_names(const Instance& instance, const char* call) {
    const auto get = instance.function<PFN_xrGetVulkanInstanceExtensionsKHR>(call);
    if (!get) return fail(get.error());
    return enumerate(call, '\0', [&](auto... text) { return (*get)(instance.handle(), instance.system(), text...); })
        .map([](const std::vector<char>& text) {
            std::istringstream words(text.empty() ? "" : text.data());
            return std::vector<std::string>(std::istream_iterator<std::string>(words), {});
        });
}

class Needs final : public vulkan::RuntimeNeeds {
public:
    explicit Needs(Instance instance) : instance_(std::move(instance)) {}

    Result<std::vector<std::string>> instance_extensions() const override {
        return extension_names(instance_, "xrGetVulkanInstanceExtensionsKHR");
    }
    Result<VkPhysicalDevice> gpu(VkInstance instance) const override { return headset_gpu(instance_, instance); }
    Result<std::vector<std::string>> device_extensions(VkPhysicalDevice /*gpu*/) const override {
        return extension_names(instance_, "xrGetVulkanDeviceExtensionsKHR");
    }

private:
    Instance instance_;
};

class VulkanBinding final : public GraphicsBinding {
public:
    explicit VulkanBinding(vulkan::VulkanGraphics& graphics) : graphics_(graphics) {}

    const char* extension() const override { return vulkan_extension; }

    Result<const void*> bind(const Instance& instance) override {
        const vulkan::Handles& handles = graphics_.handles();
        VERGENCE_TRY(check_version(instance));
        std::vector<std::string> extensions;
        VERGENCE_TRY(store(extension_names(instance, "xrGetVulkanInstanceExtensionsKHR"), extensions));
        VERGENCE_TRY(vulkan::check_instance(handles.instance, extensions));
        const auto gpu = headset_gpu(instance, handles.instance);
        if (!gpu) return fail(gpu.error());
        VERGENCE_TRY(store(extension_names(instance, "xrGetVulkanDeviceExtensionsKHR"), extensions));
        VERGENCE_TRY(vulkan::check_device(handles, *gpu, extensions));
        binding_ = {XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR,
                    nullptr,
                    handles.instance,
                    handles.gpu,
                    handles.device,
                    handles.queue_family,
                    handles.queue_index};
        return &binding_;
    }

    std::int64_t native_format(PixelFormat format) const override { return vulkan::to_vulkan(format); }

    Result<std::vector<Texture>> images_of(XrSwapchain swapchain, const ImageSpec& spec) override {
        const auto images =
            enumerate("xrEnumerateSwapchainImages", XrSwapchainImageVulkanKHR{XR_TYPE_SWAPCHAIN_IMAGE_VULKAN_KHR},
                      [&](std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageVulkanKHR* items) {
                          // VirtualDesktopXR and PimaxXR submit to the queue here.
                          const GraphicsGuard guard(&graphics_);
                          return xrEnumerateSwapchainImages(swapchain, capacity, count,
                                                            reinterpret_cast<XrSwapchainImageBaseHeader*>(items));
                      });
        if (!images) return fail(images.error());
        std::vector<Texture> textures;
        for (const XrSwapchainImageVulkanKHR& image : *images) {
            auto texture = graphics_.borrow(image.image, spec, vulkan::attachment_layout(spec.format));
            if (!texture) return fail(texture.error());
            textures.push_back(std::move(*texture));
        }
        return textures;
    }

private:
    /// The runtime's highest version only says what it was tested with, so only its lowest counts.
    Result<> check_version(const Instance& instance) const {
        XrGraphicsRequirementsVulkanKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN_KHR};
        VERGENCE_XR_EXT(instance, xrGetVulkanGraphicsRequirementsKHR, instance.handle(), instance.system(), &needs);
        const std::uint32_t major = XR_VERSION_MAJOR(needs.minApiVersionSupported);
        const std::uint32_t minor = XR_VERSION_MINOR(needs.minApiVersionSupported);
        if (vulkan::properties_of(graphics_.handles().gpu).apiVersion >= VK_MAKE_API_VERSION(0, major, minor, 0))
            return {};
        return fail(ErrorCode::missing_interface,
                    fmt::format("the runtime needs Vulkan {}.{}; update the GPU's driver", major, minor));
    }

    vulkan::VulkanGraphics& graphics_;
    XrGraphicsBindingVulkanKHR binding_{};
};

}  // namespace

std::unique_ptr<GraphicsBinding> make_vulkan_binding(GraphicsDevice& graphics) {
    return std::make_unique<VulkanBinding>(static_cast<vulkan::VulkanGraphics&>(graphics));
}

std::unique_ptr<vulkan::RuntimeNeeds> ask_vulkan_needs() {
    auto instance = Instance::create("Vergence", {vulkan_extension});
    if (!instance || !instance->has(vulkan_extension)) return nullptr;
    return std::make_unique<Needs>(std::move(*instance));
}

}  // namespace vergence::detail::openxr
