#include "linux_device.hpp"

#include "overrides.hpp"

namespace bridge {

// Lavapipe has one queue family.
constexpr uint32_t queue_family = 0;

LinuxDevice::LinuxDevice(XrInstance xr, XrSystemId system) {
    VkResult result;
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo instance_info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application};
    const XrVulkanInstanceCreateInfoKHR xr_instance_info{
        XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR, nullptr, system, 0, vkGetInstanceProcAddr, &instance_info};
    VkInstance instance;
    check_xr(LINUX_XR(xr, xrCreateVulkanInstanceKHR)(xr, &xr_instance_info, &instance, &result));
    CHECK(result);
    instance_.reset(instance);

    const XrVulkanGraphicsDeviceGetInfoKHR which{XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR, nullptr, system,
                                                 instance};
    check_xr(LINUX_XR(xr, xrGetVulkanGraphicsDevice2KHR)(xr, &which, &physical_));

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queue_family, 1, &priority};
    const VkDeviceCreateInfo device_info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue};
    const XrVulkanDeviceCreateInfoKHR xr_device_info{
        XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR, nullptr, system, 0, vkGetInstanceProcAddr, physical_, &device_info};
    VkDevice device;
    check_xr(LINUX_XR(xr, xrCreateVulkanDeviceKHR)(xr, &xr_device_info, &device, &result));
    CHECK(result);
    device_.reset(device);

    copier_ = std::make_unique<VulkanCopier<Linux>>(binding(), vkGetInstanceProcAddr);
}

XrGraphicsBindingVulkanKHR LinuxDevice::binding() const {
    return {XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR, nullptr, instance_.get(), physical_, device_.get(), queue_family, 0};
}

void LinuxDevice::upload(Image& from, const Shape& shape, VkImage to) {
    from.read(copier_->staging(shape.bytes()));
    copier_->upload(to, shape);
}

}  // namespace bridge
