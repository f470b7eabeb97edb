#pragma once

#include <atomic>

#include <openxr/openxr.h>

#include <vergence/error.hpp>

/// The OpenXR loader's functions. It is opened when it is first needed, so a program starts without it.
namespace vergence::detail::openxr {

/// Fails if the loader is not installed. Until this has succeeded, no function may be called.
Result<> open_loader();

/// Null if the loader has none of that name.
PFN_xrVoidFunction loader_function(const char* name);

template <class Pointer>
class LoaderFunction;

template <class... Args>
class LoaderFunction<XrResult(XRAPI_PTR*)(Args...)> {
public:
    explicit constexpr LoaderFunction(const char* name) noexcept : name_(name) {}

    XrResult operator()(Args... arguments) {
        if (address_ == nullptr) address_ = loader_function(name_);
        return reinterpret_cast<XrResult(XRAPI_PTR*)(Args...)>(address_.load())(arguments...);
    }

private:
    const char* name_;
    std::atomic<PFN_xrVoidFunction> address_ = nullptr;
};

// clang-format off
#define VERGENCE_XR_FUNCTIONS(X) \
    X(xrAcquireSwapchainImage) X(xrApplyHapticFeedback) X(xrAttachSessionActionSets) X(xrBeginFrame) \
    X(xrBeginSession) X(xrCreateAction) X(xrCreateActionSet) X(xrCreateActionSpace) X(xrCreateInstance) \
    X(xrCreateReferenceSpace) X(xrCreateSession) X(xrCreateSwapchain) X(xrDestroyActionSet) X(xrDestroyInstance) \
    X(xrDestroySession) X(xrDestroySpace) X(xrDestroySwapchain) X(xrEndFrame) X(xrEndSession) \
    X(xrEnumerateEnvironmentBlendModes) X(xrEnumerateInstanceExtensionProperties) X(xrEnumerateReferenceSpaces) \
    X(xrEnumerateSwapchainFormats) X(xrEnumerateSwapchainImages) X(xrEnumerateViewConfigurationViews) \
    X(xrGetActionStateBoolean) X(xrGetActionStateFloat) X(xrGetActionStatePose) X(xrGetActionStateVector2f) \
    X(xrGetCurrentInteractionProfile) X(xrGetInstanceProcAddr) X(xrGetInstanceProperties) \
    X(xrGetReferenceSpaceBoundsRect) X(xrGetSystem) X(xrGetSystemProperties) X(xrLocateSpace) X(xrLocateViews) \
    X(xrPollEvent) X(xrReleaseSwapchainImage) X(xrRequestExitSession) X(xrStopHapticFeedback) X(xrStringToPath) \
    X(xrSuggestInteractionProfileBindings) X(xrSyncActions) X(xrWaitFrame) X(xrWaitSwapchainImage)
// clang-format on

// These hide the global ones.
// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
#define VERGENCE_XR_DECLARE(name) inline constinit LoaderFunction<PFN_##name> name{#name};
VERGENCE_XR_FUNCTIONS(VERGENCE_XR_DECLARE)
#undef VERGENCE_XR_DECLARE
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

}  // namespace vergence::detail::openxr
