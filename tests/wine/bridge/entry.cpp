// The DLL's one export, and the table that gives every OpenXR function an entry point with the Windows ABI.
#include <map>
#include <string_view>

#include "overrides.hpp"

namespace bridge {
namespace {

// Calls the function in `target`. `Tag` only makes each entry point a distinct one.
template <class Function, int Tag>
struct Thunk;
template <class... A, int Tag>
struct Thunk<XrResult (*)(A...), Tag> {
    static inline XrResult (*target)(A...);

    static XrResult WINAPI call(A... arguments) {
        try {
            return target(arguments...);
        } catch (const Failure& failure) {
            return failure.result;
        } catch (const std::exception& error) {
            std::fprintf(stderr, "openxr-bridge: %s\n", error.what());
            return XR_ERROR_RUNTIME_FAILURE;
        }
    }

    static PFN_xrVoidFunction bind(PFN_xrVoidFunction function) {
        target = function_cast<decltype(target)>(function);
        return function_cast<PFN_xrVoidFunction>(&call);
    }
};

struct Entry {
    PFN_xrVoidFunction (*bind)(PFN_xrVoidFunction);
    PFN_xrVoidFunction own = nullptr;  // null: the Linux runtime's function
    const char* extension = nullptr;   // of ours, which the program must have enabled
};

XrResult get_instance_proc_addr(XrInstance, const char*, PFN_xrVoidFunction*);

#define FORWARD(name)                                   \
    {                                                   \
        #name, { Thunk<PFN_##name, __COUNTER__>::bind } \
    }
#define OWN(name, function, ...)                                                                                       \
    {                                                                                                                  \
        #name, {                                                                                                       \
            Thunk<PFN_##name, __COUNTER__>::bind, function_cast<PFN_xrVoidFunction>(PFN_##name{function}), __VA_ARGS__ \
        }                                                                                                              \
    }

// A function can be forwarded if it takes no callback and nothing of a graphics API or of Windows.
const std::map<std::string_view, Entry> entries = {
    OWN(xrGetInstanceProcAddr, get_instance_proc_addr),
    OWN(xrEnumerateInstanceExtensionProperties, enumerate_extensions),
    OWN(xrCreateInstance, create_instance),
    OWN(xrDestroyInstance, destroy_instance),
    OWN(xrCreateSession, create_session),
    OWN(xrDestroySession, destroy_session),
    OWN(xrEnumerateSwapchainFormats, enumerate_swapchain_formats),
    OWN(xrCreateSwapchain, create_swapchain),
    OWN(xrDestroySwapchain, destroy_swapchain),
    OWN(xrEnumerateSwapchainImages, enumerate_swapchain_images),
    OWN(xrAcquireSwapchainImage, acquire_swapchain_image),
    OWN(xrWaitSwapchainImage, wait_swapchain_image),
    OWN(xrReleaseSwapchainImage, release_swapchain_image),
    OWN(xrEndFrame, end_frame),
    OWN(xrGetD3D11GraphicsRequirementsKHR, d3d11_requirements, "XR_KHR_D3D11_enable"),
    OWN(xrGetD3D12GraphicsRequirementsKHR, d3d12_requirements, "XR_KHR_D3D12_enable"),
    OWN(xrGetOpenGLGraphicsRequirementsKHR, opengl_requirements, "XR_KHR_opengl_enable"),
    OWN(xrGetVulkanGraphicsRequirementsKHR, vulkan_requirements, "XR_KHR_vulkan_enable"),
    OWN(xrGetVulkanInstanceExtensionsKHR, vulkan_extensions, "XR_KHR_vulkan_enable"),
    OWN(xrGetVulkanDeviceExtensionsKHR, vulkan_extensions, "XR_KHR_vulkan_enable"),
    OWN(xrGetVulkanGraphicsDeviceKHR, vulkan_physical_device, "XR_KHR_vulkan_enable"),
    OWN(xrConvertWin32PerformanceCounterToTimeKHR, counter_to_time, "XR_KHR_win32_convert_performance_counter_time"),
    OWN(xrConvertTimeToWin32PerformanceCounterKHR, time_to_counter, "XR_KHR_win32_convert_performance_counter_time"),

    FORWARD(xrGetInstanceProperties),
    FORWARD(xrPollEvent),
    FORWARD(xrResultToString),
    FORWARD(xrStructureTypeToString),
    FORWARD(xrGetSystem),
    FORWARD(xrGetSystemProperties),
    FORWARD(xrEnumerateEnvironmentBlendModes),
    FORWARD(xrEnumerateViewConfigurations),
    FORWARD(xrGetViewConfigurationProperties),
    FORWARD(xrEnumerateViewConfigurationViews),
    FORWARD(xrLocateViews),
    FORWARD(xrBeginSession),
    FORWARD(xrEndSession),
    FORWARD(xrRequestExitSession),
    FORWARD(xrWaitFrame),
    FORWARD(xrBeginFrame),
    FORWARD(xrEnumerateReferenceSpaces),
    FORWARD(xrCreateReferenceSpace),
    FORWARD(xrGetReferenceSpaceBoundsRect),
    FORWARD(xrCreateActionSpace),
    FORWARD(xrLocateSpace),
    FORWARD(xrDestroySpace),
    FORWARD(xrStringToPath),
    FORWARD(xrPathToString),
    FORWARD(xrCreateActionSet),
    FORWARD(xrDestroyActionSet),
    FORWARD(xrCreateAction),
    FORWARD(xrDestroyAction),
    FORWARD(xrSuggestInteractionProfileBindings),
    FORWARD(xrAttachSessionActionSets),
    FORWARD(xrGetCurrentInteractionProfile),
    FORWARD(xrSyncActions),
    FORWARD(xrGetActionStateBoolean),
    FORWARD(xrGetActionStateFloat),
    FORWARD(xrGetActionStateVector2f),
    FORWARD(xrGetActionStatePose),
    FORWARD(xrEnumerateBoundSourcesForAction),
    FORWARD(xrGetInputSourceLocalizedName),
    FORWARD(xrApplyHapticFeedback),
    FORWARD(xrStopHapticFeedback),
    FORWARD(xrGetVisibilityMaskKHR),
    FORWARD(xrCreateHandTrackerEXT),
    FORWARD(xrDestroyHandTrackerEXT),
    FORWARD(xrLocateHandJointsEXT),
    FORWARD(xrEnumerateDisplayRefreshRatesFB),
    FORWARD(xrGetDisplayRefreshRateFB),
    FORWARD(xrRequestDisplayRefreshRateFB),
};

XrResult get_instance_proc_addr(XrInstance instance, const char* name, PFN_xrVoidFunction* function) {
    *function = nullptr;
    const auto found = entries.find(name);
    if (found == entries.end()) return XR_ERROR_FUNCTION_UNSUPPORTED;
    const Entry& entry = found->second;
    if (entry.extension && !enabled(entry.extension)) return XR_ERROR_FUNCTION_UNSUPPORTED;
    PFN_xrVoidFunction target = entry.own;
    if (!target) check_xr(xrGetInstanceProcAddr(instance, name, &target));
    *function = entry.bind(target);
    return XR_SUCCESS;
}

// XrNegotiateRuntimeRequest, which OpenXR 1.0.20 has in no installed header.
struct RuntimeRequest {
    uint32_t struct_type, struct_version;
    size_t struct_size;
    uint32_t interface_version;
    XrVersion apiVersion;
    PFN_xrVoidFunction get_instance_proc_addr;
};

}  // namespace
}  // namespace bridge

// Exported as xrNegotiateLoaderRuntimeInterface by bridge.spec.
extern "C" XrResult WINAPI bridge_negotiate(const void* /*loader_info*/, bridge::RuntimeRequest* request) {
    // The loader unloads a runtime between instances. Stay, so that Wine never maps this library a second time.
    HMODULE self;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       reinterpret_cast<const char*>(&bridge_negotiate), &self);
    request->interface_version = 1;
    request->apiVersion = XR_CURRENT_API_VERSION;
    return bridge::get_instance_proc_addr(XR_NULL_HANDLE, "xrGetInstanceProcAddr", &request->get_instance_proc_addr);
}
