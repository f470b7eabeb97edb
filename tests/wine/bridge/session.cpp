// Sessions: swaps the program's graphics binding for a Vulkan device on the Linux side.
#include "overrides.hpp"
#include "state.hpp"

namespace bridge {
namespace {

template <class Struct>
const Struct* find(const void* chain, XrStructureType type) {
    auto* link = static_cast<const XrBaseInStructure*>(chain);
    while (link && link->type != type) link = link->next;
    return reinterpret_cast<const Struct*>(link);
}

template <class Binding>
std::unique_ptr<Graphics> bind(const void* chain, XrStructureType type, const char* extension) {
    const auto* binding = find<Binding>(chain, type);
    if (!binding) return nullptr;
    require(enabled(extension), XR_ERROR_VALIDATION_FAILURE);
    require(requirements_called(), XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    return make_graphics(*binding);
}

std::unique_ptr<Graphics> bind_any(const void* chain) {
    if (auto g = bind<XrGraphicsBindingD3D11KHR>(chain, XR_TYPE_GRAPHICS_BINDING_D3D11_KHR, "XR_KHR_D3D11_enable"))
        return g;
    if (auto g = bind<XrGraphicsBindingD3D12KHR>(chain, XR_TYPE_GRAPHICS_BINDING_D3D12_KHR, "XR_KHR_D3D12_enable"))
        return g;
    if (auto g = bind<XrGraphicsBindingVulkanKHR>(chain, XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR, "XR_KHR_vulkan_enable"))
        return g;
    return bind<XrGraphicsBindingOpenGLWin32KHR>(chain, XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR,
                                                 "XR_KHR_opengl_enable");
}

}  // namespace

XrResult create_session(XrInstance instance, const XrSessionCreateInfo* info, XrSession* handle) {
    auto session = std::make_unique<Session>();
    XrSessionCreateInfo translated = *info;
    XrGraphicsBindingVulkanKHR binding;
    XrSessionCreateInfoOverlayEXTX overlay;
    session->graphics = bind_any(info->next);
    if (session->graphics) {
        session->device = std::make_unique<LinuxDevice>(instance, info->systemId);
        binding = session->device->binding();
        translated.next = &binding;
        if (const auto* asked = find<decltype(overlay)>(info->next, XR_TYPE_SESSION_CREATE_INFO_OVERLAY_EXTX)) {
            overlay = *asked;
            overlay.next = nullptr;
            binding.next = &overlay;
        }
    }
    check_xr(xrCreateSession(instance, &translated, handle));
    sessions.add(*handle, std::move(session));
    return XR_SUCCESS;
}

XrResult destroy_session(XrSession handle) {
    const Session* session = &sessions[handle];
    check_xr(xrDestroySession(handle));
    swapchains.remove_if([&](const Swapchain& swapchain) { return swapchain.session == session; });
    sessions.remove_if([&](const Session& other) { return &other == session; });
    return XR_SUCCESS;
}

}  // namespace bridge
