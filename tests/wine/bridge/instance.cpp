// The instance, of which the loader allows one at a time, and the extensions that a Windows program sees.
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <set>
#include <string>

#include "overrides.hpp"
#include "state.hpp"

namespace bridge {
namespace {

// Implemented here, each on top of one extension of the Linux runtime.
constexpr struct {
    const char* name;
    uint32_t version;
    const char* needs;
} own[] = {
    {"XR_KHR_D3D11_enable", XR_KHR_D3D11_enable_SPEC_VERSION, "XR_KHR_vulkan_enable2"},
    {"XR_KHR_D3D12_enable", XR_KHR_D3D12_enable_SPEC_VERSION, "XR_KHR_vulkan_enable2"},
    {"XR_KHR_opengl_enable", XR_KHR_opengl_enable_SPEC_VERSION, "XR_KHR_vulkan_enable2"},
    {"XR_KHR_vulkan_enable", XR_KHR_vulkan_enable_SPEC_VERSION, "XR_KHR_vulkan_enable2"},
    {"XR_KHR_win32_convert_performance_counter_time", 1, "XR_KHR_convert_timespec_time"},
};

// The Linux runtime's extensions that are replaced, are of no use on Windows, or have functions that entry.cpp lacks.
constexpr std::string_view hidden[] = {
    "XR_KHR_opengl_enable",
    "XR_KHR_opengl_es_enable",
    "XR_MNDX_egl_enable",
    "XR_KHR_convert_timespec_time",
    "XR_KHR_vulkan_enable",
    "XR_KHR_vulkan_enable2",
    "XR_KHR_vulkan_swapchain_format_list",
    "XR_EXT_debug_utils",
    "XR_KHR_locate_spaces",
    "XR_MNDX_force_feedback_curl",
    "XR_MNDX_xdev_space",
};

std::set<std::string, std::less<>> enabled_extensions;
std::atomic<bool> asked_for_requirements;

bool is_hidden(std::string_view name) { return std::ranges::count(hidden, name) != 0; }

}  // namespace

XrResult enumerate_extensions(const char*, uint32_t capacity, uint32_t* count, XrExtensionProperties* properties) {
    uint32_t size = 0;
    check_xr(xrEnumerateInstanceExtensionProperties(nullptr, 0, &size, nullptr));
    std::vector<XrExtensionProperties> all(size, {XR_TYPE_EXTENSION_PROPERTIES});
    check_xr(xrEnumerateInstanceExtensionProperties(nullptr, size, &size, all.data()));
    std::erase_if(all, [](const auto& extension) { return is_hidden(extension.extensionName); });
    for (const auto& extension : own) {
        all.push_back({.type = XR_TYPE_EXTENSION_PROPERTIES, .extensionVersion = extension.version});
        std::strcpy(all.back().extensionName, extension.name);
    }
    if (announce(all.size(), capacity, count)) std::ranges::copy(all, properties);
    return XR_SUCCESS;
}

XrResult create_instance(const XrInstanceCreateInfo* info, XrInstance* instance) {
    const std::span asked(info->enabledExtensionNames, info->enabledExtensionCount);
    std::vector<const char*> names;
    for (const char* name : asked) {
        const auto ours = std::ranges::find(own, std::string_view(name), [](const auto& e) { return e.name; });
        if (ours != std::end(own))
            name = ours->needs;
        else
            require(!is_hidden(name), XR_ERROR_EXTENSION_NOT_PRESENT);
        if (std::ranges::count(names, std::string_view(name)) == 0) names.push_back(name);
    }
    XrInstanceCreateInfo translated = *info;
    translated.next = nullptr;  // may hold a debug callback, which the Windows loader serves
    // XR_ENABLE_API_LAYERS cannot name a Linux layer: the Windows loader reads it too, and fails.
    const char* layer = std::getenv("OPENXR_BRIDGE_LAYER");
    translated.enabledApiLayerCount = layer ? 1 : 0;
    translated.enabledApiLayerNames = &layer;
    translated.enabledExtensionCount = static_cast<uint32_t>(names.size());
    translated.enabledExtensionNames = names.data();
    check_xr(xrCreateInstance(&translated, instance));
    enabled_extensions = {asked.begin(), asked.end()};
    asked_for_requirements = false;
    return XR_SUCCESS;
}

XrResult destroy_instance(XrInstance instance) {
    // The runtime still needs the sessions' Vulkan devices for this.
    check_xr(xrDestroyInstance(instance));
    swapchains.remove_if([](const Swapchain&) { return true; });
    sessions.remove_if([](const Session&) { return true; });
    enabled_extensions.clear();
    return XR_SUCCESS;
}

bool enabled(std::string_view extension) { return enabled_extensions.contains(extension); }

void note_requirements_call(XrInstance instance, XrSystemId system) {
    XrGraphicsRequirementsVulkanKHR requirements{XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN_KHR};
    check_xr(LINUX_XR(instance, xrGetVulkanGraphicsRequirements2KHR)(instance, system, &requirements));
    asked_for_requirements = true;
}

bool requirements_called() { return asked_for_requirements; }

}  // namespace bridge
