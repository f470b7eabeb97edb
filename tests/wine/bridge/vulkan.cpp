// XR_KHR_vulkan_enable. Wine wraps the program's Vulkan handles, so its pixels go through host memory like the others'.
#include "overrides.hpp"
#include "vulkan_copier.hpp"

namespace bridge {
namespace {

Windows<PFN_vkGetInstanceProcAddr> windows_look_up() {
    const auto function = GetProcAddress(LoadLibraryA("vulkan-1.dll"), "vkGetInstanceProcAddr");
    require(function != nullptr, XR_ERROR_RUNTIME_FAILURE);
    return function_cast<Windows<PFN_vkGetInstanceProcAddr>>(function);
}

VkImageUsageFlags usage_flags(const Shape& shape) {
    VkImageUsageFlags flags = VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    flags |= shape.format.depth() ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (shape.usage & XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT) flags |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (shape.usage & XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT) flags |= VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (shape.usage & XR_SWAPCHAIN_USAGE_SAMPLED_BIT) flags |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (shape.usage & XR_SWAPCHAIN_USAGE_INPUT_ATTACHMENT_BIT_KHR) flags |= VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    return flags;
}

class VulkanImage : public Image {
public:
    VulkanImage(VulkanCopier<Windows>& vk, const Shape& shape) : vk_(vk), shape_(shape) {
        const VkImageCreateFlags flags =
            shape.usage & XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT : 0;
        const VkImageCreateInfo info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     nullptr,
                                     flags,
                                     VK_IMAGE_TYPE_2D,
                                     shape.format.vulkan,
                                     {shape.width, shape.height, 1},
                                     shape.mips,
                                     shape.layers,
                                     VK_SAMPLE_COUNT_1_BIT,
                                     VK_IMAGE_TILING_OPTIMAL,
                                     usage_flags(shape)};
        CHECK(vk.vkCreateImage(vk.device, &info, nullptr, &image_));
        VkMemoryRequirements needs;
        vk.vkGetImageMemoryRequirements(vk.device, image_, &needs);
        memory_ = vk.allocate(needs, 0);
        CHECK(vk.vkBindImageMemory(vk.device, image_, memory_, 0));
        vk.initialise(image_, shape);
    }

    ~VulkanImage() override {
        vk_.vkDestroyImage(vk_.device, image_, nullptr);
        vk_.vkFreeMemory(vk_.device, memory_, nullptr);
    }

    void describe(XrSwapchainImageBaseHeader* array, size_t index) const override {
        reinterpret_cast<XrSwapchainImageVulkanKHR*>(array)[index].image = image_;
    }

    void read(std::byte* pixels) override {
        const std::byte* staging = vk_.staging(shape_.bytes());
        vk_.download(image_, shape_);
        std::memcpy(pixels, staging, shape_.bytes());
    }

private:
    VulkanCopier<Windows>& vk_;
    Shape shape_;
    VkImage image_{};
    VkDeviceMemory memory_{};
};

class Vulkan : public Graphics {
public:
    explicit Vulkan(const XrGraphicsBindingVulkanKHR& binding) : copier_(binding, windows_look_up()) {}
    int64_t name_of(const Format& format) const override { return format.vulkan; }
    XrStructureType image_type() const override { return XR_TYPE_SWAPCHAIN_IMAGE_VULKAN_KHR; }
    std::unique_ptr<Image> create_image(const Shape& shape) override {
        return std::make_unique<VulkanImage>(copier_, shape);
    }

private:
    VulkanCopier<Windows> copier_;
};

}  // namespace

XrResult vulkan_requirements(XrInstance instance, XrSystemId system, XrGraphicsRequirementsVulkanKHR* requirements) {
    note_requirements_call(instance, system);
    return LINUX_XR(instance, xrGetVulkanGraphicsRequirements2KHR)(instance, system, requirements);
}

// Nothing is shared, so no extension is needed.
XrResult vulkan_extensions(XrInstance, XrSystemId, uint32_t capacity, uint32_t* count, char* names) {
    if (announce(1, capacity, count)) *names = '\0';
    return XR_SUCCESS;
}

XrResult vulkan_physical_device(XrInstance, XrSystemId, VkInstance instance, VkPhysicalDevice* device) {
    const auto enumerate = function_cast<Windows<PFN_vkEnumeratePhysicalDevices>>(
        windows_look_up()(instance, "vkEnumeratePhysicalDevices"));
    uint32_t count = 1;
    CHECK(enumerate(instance, &count, device));
    return count == 1 ? XR_SUCCESS : XR_ERROR_RUNTIME_FAILURE;
}

std::unique_ptr<Graphics> make_graphics(const XrGraphicsBindingVulkanKHR& binding) {
    require(binding.instance && binding.physicalDevice && binding.device, XR_ERROR_GRAPHICS_DEVICE_INVALID);
    return std::make_unique<Vulkan>(binding);
}

}  // namespace bridge
