#include "runtime/openxr/instance.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "input/profile_table.hpp"
#include "platform/environment.hpp"
#include "runtime/openxr/clock.hpp"
#include "runtime/openxr/messages.hpp"
#include "runtime/openxr/recent_extensions.hpp"

namespace vergence::detail::openxr {
namespace {

/// Those of our extensions that 1.1 has, with the same paths and numbers.
constexpr auto part_of_1_1 =
    std::to_array<std::string_view>({profile_table::openxr_1_1, local_floor_extension, "XR_BD_controller_interaction",
                                     "XR_EXT_hp_mixed_reality_controller", "XR_EXT_samsung_odyssey_controller",
                                     "XR_HTC_vive_cosmos_controller_interaction",
                                     "XR_HTC_vive_focus3_controller_interaction", "XR_ML_ml2_controller_interaction"});

/// A loader that is asked for a version that it lacks prints an error. This function came with 1.1.
bool loader_has_1_1() { return loader_function("xrLocateSpaces") != nullptr; }

Error no_runtime() {
    if (const std::string manifest = environment_variable("XR_RUNTIME_JSON"); !manifest.empty()) {
        return {ErrorCode::no_runtime,
                fmt::format("the OpenXR runtime that XR_RUNTIME_JSON names ({}) is missing or not "
                            "running; start it, or unset the variable",
                            manifest)};
    }
    return {ErrorCode::no_runtime,
            "no OpenXR runtime is installed and running; make your headset's software, such as SteamVR, Monado or "
            "WiVRn, the active runtime and start it"};
}

/// Cuts between characters, never inside one.
void copy_name(std::string_view name, std::span<char> field) {
    std::size_t length = std::min(name.size(), field.size() - 1);
    while (length < name.size() && length > 0 && (name[length] & 0xC0) == 0x80) --length;
    name.copy(field.data(), length);
}

}  // namespace

Result<Instance> Instance::create(std::string_view program, std::vector<std::string> wanted_extensions) {
    VERGENCE_TRY(open_loader());
    wanted_extensions.emplace_back(XR_EXT_DEBUG_UTILS_EXTENSION_NAME);
    Instance instance;
    VERGENCE_TRY(instance.connect(program, wanted_extensions));
    VERGENCE_TRY(only_loss(instance.listen()));
    VERGENCE_TRY(instance.identify());
    const Result<> found = instance.find_headset();
    log_messages();
    return found.map([&] { return std::move(instance); });
}

bool Instance::provides(std::string_view feature) const {
    return feature == profile_table::openxr_1_0 || has(feature) ||
           (is_1_1() && std::ranges::count(part_of_1_1, feature) != 0);
}

Result<> Instance::connect(std::string_view program, std::span<const std::string> wanted_extensions) {
    const auto offered =
        enumerate("xrEnumerateInstanceExtensionProperties", XrExtensionProperties{XR_TYPE_EXTENSION_PROPERTIES},
                  [](auto... list) { return xrEnumerateInstanceExtensionProperties(nullptr, list...); });
    if (!offered) return fail(no_runtime());
    for (const XrExtensionProperties& extension : *offered) offered_.emplace(extension.extensionName);

    std::vector<const char*> extensions;
    for (const std::string& name : wanted_extensions) {
        if (!offers(name) || has(name)) continue;
        enabled_.emplace_back(name);
        extensions.push_back(name.c_str());
    }

    XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                              .applicationInfo = {.engineName = "Vergence"},
                              .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                              .enabledExtensionNames = extensions.data()};
    copy_name(program.empty() ? "Vergence" : program, info.applicationInfo.applicationName);

    const auto create = [&](XrVersion minor) {
        info.applicationInfo.apiVersion = api_version_ = XR_MAKE_VERSION(1, minor, 0);
        return xrCreateInstance(&info, handle_.receive());
    };
    XrResult result = loader_has_1_1() ? create(1) : XR_ERROR_API_VERSION_UNSUPPORTED;
    // The second is what some runtimes say of any request that they do not like.
    if (result == XR_ERROR_API_VERSION_UNSUPPORTED || result == XR_ERROR_INITIALIZATION_FAILED) result = create(0);

    switch (result) {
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

Result<> Instance::listen() {
    if (!has(XR_EXT_DEBUG_UTILS_EXTENSION_NAME)) return {};
    PFN_xrDestroyDebugUtilsMessengerEXT destroy = nullptr;
    VERGENCE_TRY(store(VERGENCE_XR_FUNCTION(*this, xrDestroyDebugUtilsMessengerEXT), destroy));
    const XrDebugUtilsMessengerCreateInfoEXT info = start_messages();
    XrDebugUtilsMessengerEXT messenger = XR_NULL_HANDLE;
    Result<> made =
        call<PFN_xrCreateDebugUtilsMessengerEXT>("xrCreateDebugUtilsMessengerEXT", handle(), &info, &messenger);
    if (messenger != XR_NULL_HANDLE) messenger_ = {nullptr, [=](void*) { destroy(messenger); }};
    return made;
}

Result<> Instance::identify() {
    XrInstanceProperties runtime{XR_TYPE_INSTANCE_PROPERTIES};
    VERGENCE_XR(xrGetInstanceProperties, handle_, &runtime);
    name_ = runtime.runtimeName;
    version_ = {XR_VERSION_MAJOR(runtime.runtimeVersion), XR_VERSION_MINOR(runtime.runtimeVersion),
                XR_VERSION_PATCH(runtime.runtimeVersion)};
    quirks_ = {name_, version_};
    return {};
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
    RuntimeInfo info{
        .kind = RuntimeKind::openxr,
        .name = name_,
        .version = fmt::format("{}.{}.{}", version_[0], version_[1], version_[2]),
        .capabilities = {.hidden_area = offers(XR_KHR_VISIBILITY_MASK_EXTENSION_NAME),
                         .depth_submission = offers(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME),
                         .without_graphics = offers(XR_MND_HEADLESS_EXTENSION_NAME) && offers(Clock::extension()),
                         .curved_layers = offers(XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME),
                         .over_other_programs = offers(XR_EXTX_OVERLAY_EXTENSION_NAME),
                         .refresh_rate_choice = offers(XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME),
                         .palm_pose = is_1_1() || offers(palm_pose_extension),
                         .joint_source = offers(joint_source_extension),
                         .grip_force = true,
                         .steam_frame_controller = offers("XR_VALVE_frame_controller_interaction"),
                         .runtime_messages = messenger_.use_count() != 0},
        .api_version = is_1_1() ? "1.1" : "1.0",
    };
    return describe_headset(info).map([&] { return std::move(info); });
}

Result<> Instance::describe_headset(RuntimeInfo& info) const {
    XrSystemProperties headset{XR_TYPE_SYSTEM_PROPERTIES};
    XrSystemEyeGazeInteractionPropertiesEXT eyes{XR_TYPE_SYSTEM_EYE_GAZE_INTERACTION_PROPERTIES_EXT};
    UserPresenceProperties presence;
    if (has(XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME)) eyes.next = std::exchange(headset.next, &eyes);
    if (has(user_presence_extension)) presence.next = std::exchange(headset.next, &presence);
    VERGENCE_XR(xrGetSystemProperties, handle_, system_, &headset);
    const auto modes = blend_modes(*this);
    if (!modes) return fail(modes.error());

    const auto views = enumerate("xrEnumerateViewConfigurationViews",
                                 XrViewConfigurationView{XR_TYPE_VIEW_CONFIGURATION_VIEW}, [&](auto... list) {
                                     return xrEnumerateViewConfigurationViews(
                                         handle_, system_, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, list...);
                                 });
    if (!views) return fail(views.error());
    if (views->size() != 2) return fail(ErrorCode::no_headset, "the OpenXR runtime's device is not a stereo headset");
    const XrViewConfigurationView& left = views->front();
    const XrViewConfigurationView& right = views->back();

    const XrSystemGraphicsProperties& limits = headset.graphicsProperties;
    info.model = headset.systemName;
    info.recommended_eye_size = {std::max(left.recommendedImageRectWidth, right.recommendedImageRectWidth),
                                 std::max(left.recommendedImageRectHeight, right.recommendedImageRectHeight)};
    Capabilities& can = info.capabilities;
    can.max_layers = limits.maxLayerCount;
    can.max_target_size = {std::min(limits.maxSwapchainImageWidth, left.maxImageRectWidth),
                           std::min(limits.maxSwapchainImageHeight, left.maxImageRectHeight)};
    can.passthrough = std::ranges::count(*modes, XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND) != 0;
    can.eye_gaze = eyes.supportsEyeGazeInteraction != XR_FALSE;
    can.user_presence = presence.is_supported != XR_FALSE;
    return {};
}

Result<std::vector<XrEnvironmentBlendMode>> blend_modes(const Instance& instance) {
    return enumerate("xrEnumerateEnvironmentBlendModes", XR_ENVIRONMENT_BLEND_MODE_OPAQUE, [&](auto... list) {
        return xrEnumerateEnvironmentBlendModes(instance.handle(), instance.system(),
                                                XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, list...);
    });
}

Result<XrPath> Instance::path(const std::string& text) const {
    XrPath path = XR_NULL_PATH;
    VERGENCE_XR(xrStringToPath, handle_, text.c_str(), &path);
    return path;
}

}  // namespace vergence::detail::openxr
