// The OpenXR functions that the bridge implements itself, by file. All handles are the Linux runtime's own.
#pragma once

#include <string_view>

#include "prelude.hpp"

namespace bridge {

// instance.cpp
XrResult enumerate_extensions(const char* layer, uint32_t capacity, uint32_t* count, XrExtensionProperties*);
XrResult create_instance(const XrInstanceCreateInfo*, XrInstance*);
XrResult destroy_instance(XrInstance);
bool enabled(std::string_view extension);
// Checks the system, and notes that the program has asked for a graphics API's requirements.
void note_requirements_call(XrInstance, XrSystemId);
bool requirements_called();

// session.cpp
XrResult create_session(XrInstance, const XrSessionCreateInfo*, XrSession*);
XrResult destroy_session(XrSession);

// swapchain.cpp
XrResult enumerate_swapchain_formats(XrSession, uint32_t capacity, uint32_t* count, int64_t* names);
XrResult create_swapchain(XrSession, const XrSwapchainCreateInfo*, XrSwapchain*);
XrResult destroy_swapchain(XrSwapchain);
XrResult enumerate_swapchain_images(XrSwapchain, uint32_t capacity, uint32_t* count, XrSwapchainImageBaseHeader*);
XrResult acquire_swapchain_image(XrSwapchain, const XrSwapchainImageAcquireInfo*, uint32_t* index);
XrResult wait_swapchain_image(XrSwapchain, const XrSwapchainImageWaitInfo*);
XrResult release_swapchain_image(XrSwapchain, const XrSwapchainImageReleaseInfo*);

// frame.cpp
XrResult end_frame(XrSession, const XrFrameEndInfo*);

// clock.cpp
XrResult counter_to_time(XrInstance, const LARGE_INTEGER*, XrTime*);
XrResult time_to_counter(XrInstance, XrTime, LARGE_INTEGER*);

// d3d11.cpp, d3d12.cpp, opengl.cpp, vulkan.cpp
XrResult d3d11_requirements(XrInstance, XrSystemId, XrGraphicsRequirementsD3D11KHR*);
XrResult d3d12_requirements(XrInstance, XrSystemId, XrGraphicsRequirementsD3D12KHR*);
XrResult opengl_requirements(XrInstance, XrSystemId, XrGraphicsRequirementsOpenGLKHR*);
XrResult vulkan_requirements(XrInstance, XrSystemId, XrGraphicsRequirementsVulkanKHR*);
XrResult vulkan_extensions(XrInstance, XrSystemId, uint32_t capacity, uint32_t* count, char* names);
XrResult vulkan_physical_device(XrInstance, XrSystemId, VkInstance, VkPhysicalDevice*);

// Looks up an extension function of the Linux runtime.
#define LINUX_XR(instance, name) ::bridge::linux_function<PFN_##name>(instance, #name)
template <class Function>
Function linux_function(XrInstance instance, const char* name) {
    PFN_xrVoidFunction function;
    check_xr(xrGetInstanceProcAddr(instance, name, &function));
    return function_cast<Function>(function);
}

}  // namespace bridge
