// Swapchains: the program draws into images of its own API, and each release copies one into the runtime's.
#include <algorithm>

#include "overrides.hpp"
#include "state.hpp"

namespace bridge {
namespace {

// Those that both the Linux runtime and the program's API have.
std::vector<Format> offered_formats(XrSession handle) {
    uint32_t size = 0;
    check_xr(xrEnumerateSwapchainFormats(handle, 0, &size, nullptr));
    std::vector<int64_t> supported(size);
    check_xr(xrEnumerateSwapchainFormats(handle, size, &size, supported.data()));
    const Graphics* graphics = sessions[handle].graphics.get();
    std::vector<Format> result;
    for (const Format& format : formats)
        if (graphics && graphics->name_of(format) && std::ranges::count(supported, format.vulkan))
            result.push_back(format);
    return result;
}

}  // namespace

XrResult enumerate_swapchain_formats(XrSession handle, uint32_t capacity, uint32_t* count, int64_t* names) {
    const auto offered = offered_formats(handle);
    if (announce(offered.size(), capacity, count))
        for (const Format& format : offered) *names++ = sessions[handle].graphics->name_of(format);
    return XR_SUCCESS;
}

XrResult create_swapchain(XrSession session_handle, const XrSwapchainCreateInfo* info, XrSwapchain* handle) {
    Session& session = sessions[session_handle];
    const auto offered = offered_formats(session_handle);
    const auto format = std::ranges::find(offered, info->format, [&](auto& f) { return session.graphics->name_of(f); });
    require(format != offered.end(), XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED);
    require(info->sampleCount == 1 && info->faceCount == 1, XR_ERROR_FEATURE_UNSUPPORTED);

    XrSwapchainCreateInfo translated = *info;
    translated.next = nullptr;
    translated.format = format->vulkan;
    translated.mipCount = 1;
    translated.usageFlags = format->depth()
                                ? XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                : XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT;
    check_xr(xrCreateSwapchain(session_handle, &translated, handle));
    try {
        const Shape shape{*format, info->width, info->height, info->arraySize, info->mipCount, info->usageFlags};
        auto swapchain = std::make_unique<Swapchain>(&session, shape);
        uint32_t size = 0;
        check_xr(xrEnumerateSwapchainImages(*handle, 0, &size, nullptr));
        swapchain->linux_images.resize(size, {XR_TYPE_SWAPCHAIN_IMAGE_VULKAN_KHR});
        check_xr(xrEnumerateSwapchainImages(
            *handle, size, &size, reinterpret_cast<XrSwapchainImageBaseHeader*>(swapchain->linux_images.data())));
        while (size--) swapchain->images.push_back(session.graphics->create_image(shape));
        swapchains.add(*handle, std::move(swapchain));
    } catch (...) {
        xrDestroySwapchain(*handle);
        throw;
    }
    return XR_SUCCESS;
}

XrResult destroy_swapchain(XrSwapchain handle) {
    const Swapchain* swapchain = &swapchains[handle];
    swapchains.remove_if([&](const Swapchain& other) { return &other == swapchain; });
    return xrDestroySwapchain(handle);
}

XrResult enumerate_swapchain_images(XrSwapchain handle, uint32_t capacity, uint32_t* count,
                                    XrSwapchainImageBaseHeader* array) {
    const Swapchain& swapchain = swapchains[handle];
    if (!announce(swapchain.images.size(), capacity, count)) return XR_SUCCESS;
    require(array && array->type == swapchain.session->graphics->image_type(), XR_ERROR_VALIDATION_FAILURE);
    for (size_t i = 0; i < swapchain.images.size(); ++i) swapchain.images[i]->describe(array, i);
    return XR_SUCCESS;
}

XrResult acquire_swapchain_image(XrSwapchain handle, const XrSwapchainImageAcquireInfo* info, uint32_t* index) {
    Swapchain& swapchain = swapchains[handle];
    const std::lock_guard lock(swapchain.session->queue_mutex);
    const XrResult result = xrAcquireSwapchainImage(handle, info, index);
    if (XR_SUCCEEDED(result)) swapchain.acquired.push_back(*index);
    return result;
}

XrResult wait_swapchain_image(XrSwapchain handle, const XrSwapchainImageWaitInfo* info) {
    Swapchain& swapchain = swapchains[handle];
    const XrResult result = xrWaitSwapchainImage(handle, info);
    if (XR_SUCCEEDED(result) && result != XR_TIMEOUT_EXPIRED) swapchain.waited = true;
    return result;
}

XrResult release_swapchain_image(XrSwapchain handle, const XrSwapchainImageReleaseInfo* info) {
    Swapchain& swapchain = swapchains[handle];
    const std::lock_guard lock(swapchain.session->queue_mutex);
    // Out of order: the runtime says what is wrong.
    if (!swapchain.waited) return xrReleaseSwapchainImage(handle, info);

    const uint32_t index = swapchain.acquired.front();
    if (!swapchain.shape.format.depth())
        swapchain.session->device->upload(*swapchain.images[index], swapchain.shape,
                                          swapchain.linux_images[index].image);
    const XrResult result = xrReleaseSwapchainImage(handle, info);
    if (XR_SUCCEEDED(result)) {
        swapchain.acquired.pop_front();
        swapchain.waited = false;
    }
    return result;
}

}  // namespace bridge
