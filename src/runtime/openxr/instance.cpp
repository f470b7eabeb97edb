#include "runtime/openxr/instance.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "runtime/openxr/clock.hpp"

namespace vergence::detail::openxr {
namespace {

Error no_runtime() {
    if (const char* manifest = std::getenv("XR_RUNTIME_JSON")) {
        return {ErrorCode::no_runtime,
                fmt::format("the OpenXR runtime that XR_RUNTIME_JSON names ({}) is missing or not "
                            "running; start it, or unset the variable",
                            manifest)};
    }
    return {
        ErrorCode::no_runtime,
        "no OpenXR runtime is installed and running; start SteamVR, Monado or WiVRn and make it the active runtime"};
}

/// Cuts between characters, never inside one.
void copy_name(std::string_view name, std::span<char> field) {
    std::size_t length = std::min(name.size(), field.size() - 1);
    while (length < name.size() && length > 0 && (name[length] & 0xC0) == 0x80) --length;
    name.copy(field.data(), length);
}

}  // namespace

Result<Instance> Instance::create(std::string_view program, std::span<const char* const> wanted_extensions) {
    Instance instance;
    VERGENCE_TRY(instance.connect(program, wanted_extensions));
    VERGENCE_TRY(instance.find_headset());
    return instance;
}

Result<> Instance::connect(std::string_view program, std::span<const char* const> wanted_extensions) {
    const auto offered =
        enumerate("xrEnumerateInstanceExtensionProperties", XrExtensionProperties{XR_TYPE_EXTENSION_PROPERTIES},
                  [](auto... list) { return xrEnumerateInstanceExtensionProperties(nullptr, list...); });
    if (!offered) return fail(no_runtime());
    for (const XrExtensionProperties& extension : *offered) offered_.emplace(extension.extensionName);

    std::vector<const char*> extensions;
    for (const char* name : wanted_extensions) {
        if (!offers(name) || has(name)) continue;
        enabled_.emplace_back(name);
        extensions.push_back(name);
    }

    // Version 1.0 with extensions is what every runtime takes.
    XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                              .applicationInfo = {.engineName = "Vergence", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
                              .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                              .enabledExtensionNames = extensions.data()};
    copy_name(program.empty() ? "Vergence" : program, info.applicationInfo.applicationName);

    switch (const XrResult result = xrCreateInstance(&info, handle_.receive())) {
    case XR_ERROR_API_VERSION_UNSUPPORTED:
        return fail(ErrorCode::runtime_too_old, "the OpenXR runtime does not speak version 1.0; update it");
    case XR_ERROR_LIMIT_REACHED:
        return fail(ErrorCode::call_order,
                    "OpenXR allows one connection in a process; close the open session and destroy its frames first");
    case XR_ERROR_RUNTIME_UNAVAILABLE:
    case XR_ERROR_RUNTIME_FAILURE:
    case XR_ERROR_INITIALIZATION_FAILED:
    case XR_ERROR_INSTANCE_LOST: return fail(no_runtime());
    default: return check(result, "xrCreateInstance");
    }
}

Result<> Instance::find_headset() {
    const XrSystemGetInfo info{.type = XR_TYPE_SYSTEM_GET_INFO, .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    const XrResult result = xrGetSystem(handle_, &info, &system_);
    if (result == XR_ERROR_FORM_FACTOR_UNAVAILABLE || result == XR_ERROR_FORM_FACTOR_UNSUPPORTED) {
        return fail(ErrorCode::no_headset, "the OpenXR runtime has no headset; plug it in, or wake it and connect it");
    }
    return check(result, "xrGetSystem");
}

Result<PFN_xrVoidFunction> Instance::address_of(const char* function) const {
    PFN_xrVoidFunction address = nullptr;
    const XrResult result = xrGetInstanceProcAddr(handle_, function, &address);
    if (result != XR_ERROR_FUNCTION_UNSUPPORTED) VERGENCE_TRY(check(result, "xrGetInstanceProcAddr"));
    if (address != nullptr) return address;
    return fail(ErrorCode::missing_interface, fmt::format("this OpenXR runtime lacks {}; update it", function));
}

Result<RuntimeInfo> Instance::describe() const {
    XrInstanceProperties runtime{XR_TYPE_INSTANCE_PROPERTIES};
    VERGENCE_XR(xrGetInstanceProperties, handle_, &runtime);
    XrSystemProperties headset{XR_TYPE_SYSTEM_PROPERTIES};
    VERGENCE_XR(xrGetSystemProperties, handle_, system_, &headset);

    const auto views = enumerate("xrEnumerateViewConfigurationViews",
                                 XrViewConfigurationView{XR_TYPE_VIEW_CONFIGURATION_VIEW}, [&](auto... list) {
                                     return xrEnumerateViewConfigurationViews(
                                         handle_, system_, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, list...);
                                 });
    if (!views) return fail(views.error());
    if (views->size() != 2) return fail(ErrorCode::no_headset, "the OpenXR runtime's device is not a stereo headset");
    const XrViewConfigurationView& left = views->front();
    const XrViewConfigurationView& right = views->back();

    const XrVersion version = runtime.runtimeVersion;
    const XrSystemGraphicsProperties& limits = headset.graphicsProperties;
    return RuntimeInfo{
        .kind = RuntimeKind::openxr,
        .name = runtime.runtimeName,
        .version =
            fmt::format("{}.{}.{}", XR_VERSION_MAJOR(version), XR_VERSION_MINOR(version), XR_VERSION_PATCH(version)),
        .model = headset.systemName,
        .recommended_eye_size = {std::max(left.recommendedImageRectWidth, right.recommendedImageRectWidth),
                                 std::max(left.recommendedImageRectHeight, right.recommendedImageRectHeight)},
        .capabilities = {.hidden_area = offers(XR_KHR_VISIBILITY_MASK_EXTENSION_NAME),
                         .depth_submission = offers(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME),
                         .without_graphics = offers(XR_MND_HEADLESS_EXTENSION_NAME) && offers(Clock::extension),
                         .curved_layers = offers(XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME),
                         .over_other_programs = offers(XR_EXTX_OVERLAY_EXTENSION_NAME),
                         .max_layers = limits.maxLayerCount,
                         .max_target_size = {std::min(limits.maxSwapchainImageWidth, left.maxImageRectWidth),
                                             std::min(limits.maxSwapchainImageHeight, left.maxImageRectHeight)}},
    };
}

Result<XrPath> Instance::path(const std::string& text) const {
    XrPath path = XR_NULL_PATH;
    VERGENCE_XR(xrStringToPath, handle_, text.c_str(), &path);
    return path;
}

}  // namespace vergence::detail::openxr
