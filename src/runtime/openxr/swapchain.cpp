#include "runtime/openxr/swapchain.hpp"

#include <algorithm>

#include <vergence/time.hpp>

namespace vergence::detail::openxr {
namespace {

/// A compositor that holds an image for longer costs that frame. The next one goes on waiting for the same image.
constexpr Duration longest_wait = std::chrono::seconds(1);

PixelFormat stand_in_for(PixelFormat format) {
    switch (format) {
    case PixelFormat::rgba8_srgb: return PixelFormat::bgra8_srgb;
    case PixelFormat::depth32_float: return PixelFormat::depth16;
    case PixelFormat::depth32_stencil8: return PixelFormat::depth24_stencil8;
    case PixelFormat::depth24_stencil8: return PixelFormat::depth32_stencil8;
    default: return format;
    }
}

Result<PixelFormat> choose_format(XrSession session, const GraphicsBinding& binding, PixelFormat wanted) {
    const auto offered = enumerate("xrEnumerateSwapchainFormats", std::int64_t{},
                                   [&](auto... list) { return xrEnumerateSwapchainFormats(session, list...); });
    if (!offered) return fail(offered.error());
    for (const PixelFormat format : {wanted, stand_in_for(wanted)}) {
        if (std::ranges::count(*offered, binding.native_format(format)) != 0) return format;
    }
    if (is_depth(wanted)) return fail(ErrorCode::missing_interface, "the runtime has no depth format");
    return fail(ErrorCode::missing_interface, "the runtime lacks this colour format");
}

/// For what the runtime would take, and then get wrong.
Result<> check_quirks(const Quirks& quirks, GraphicsApi api, const ImageSpec& spec) {
    if (spec.layers > 1 && quirks.has(Quirk::mishandles_arrays))
        return fail(ErrorCode::missing_interface, "the runtime mishandles array images");
    if (spec.plain_view && api == GraphicsApi::vulkan && quirks.has(Quirk::drops_vulkan_mutable_format))
        return fail(ErrorCode::missing_interface, "the runtime's images cannot be viewed in another format");
    return {};
}

XrSwapchainUsageFlags usage_of(const ImageSpec& spec) {
    if (is_depth(spec.format))
        return XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT;
    return XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_SAMPLED_BIT |
           XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT | XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT |
           (spec.plain_view ? XR_SWAPCHAIN_USAGE_MUTABLE_FORMAT_BIT : 0);
}

}  // namespace

void SwapchainPool::retire(XrSwapchain handle) {
    const auto found = std::ranges::find_if(in_use_, [&](const Handle& held) { return held == handle; });
    if (found == in_use_.end()) return;
    retired_.push_back({std::move(*found)});
    in_use_.erase(found);
}

void SwapchainPool::close() {
    is_closed_ = true;
    while (!in_use_.empty()) retire(in_use_.back());
    collect(true);
}

void SwapchainPool::collect(bool wait) {
    if (retired_.empty()) return;
    // A GPU that gives no fence is lost, or out of this thread's reach for good.
    if (!retired_.back().fence) {
        const Fence fence = graphics_.add_fence().value_or(0);
        for (Retired& retired : retired_) retired.fence = retired.fence.value_or(fence);
    }
    const auto busy = std::ranges::find_if(
        retired_, [&](const Retired& retired) { return !graphics_.has_passed(*retired.fence, wait).value_or(true); });
    if (busy == retired_.begin()) return;
    const GraphicsGuard guard(&graphics_);
    retired_.erase(retired_.begin(), busy);
}

Result<std::unique_ptr<Swapchain>> XrImageChain::create(XrSession session, const Quirks& quirks,
                                                        GraphicsBinding& binding,
                                                        const std::shared_ptr<SwapchainPool>& pool, ImageSpec spec) {
    GraphicsDevice& graphics = pool->graphics();
    VERGENCE_TRY(check_quirks(quirks, graphics.traits().api, spec));
    const auto format = choose_format(session, binding, spec.format);
    if (!format) return fail(format.error());
    spec.format = *format;

    const XrSwapchainCreateInfo info{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                     .usageFlags = usage_of(spec),
                                     .format = binding.native_format(spec.format),
                                     .sampleCount = 1,
                                     .width = spec.size.width,
                                     .height = spec.size.height,
                                     .faceCount = 1,
                                     .arraySize = spec.layers,
                                     .mipCount = 1};
    SwapchainPool::Handle handle;
    {
        const GraphicsGuard guard(&graphics);
        Result<> made = check(xrCreateSwapchain(session, &info, handle.receive()), "xrCreateSwapchain");
        if (!made) handle = {};
        VERGENCE_TRY(std::move(made));
    }
    auto chain = std::make_unique<XrImageChain>(pool, handle, spec, quirks.has(Quirk::opengl_rectangles_from_top));
    pool->add(std::move(handle));
    auto images = binding.images_of(chain->handle_, spec);
    if (!images) return fail(images.error());
    chain->images_ = std::move(*images);
    return chain;
}

XrImageChain::~XrImageChain() { pool_->retire(handle_); }

Result<GpuImage*> XrImageChain::acquire() {
    if (pool_->is_closed()) return fail(ErrorCode::runtime_lost, "the VR runtime has quit");
    if (!acquired_) {
        const XrSwapchainImageAcquireInfo info{XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
        std::uint32_t index = 0;
        const GraphicsGuard guard(&graphics_);
        VERGENCE_XR(xrAcquireSwapchainImage, handle_, &info, &index);
        acquired_ = index;
    }
    if (!waited_) {
        const XrSwapchainImageWaitInfo info{.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, .timeout = longest_wait.count()};
        const GraphicsGuard guard(&graphics_, GraphicsGuard::Use::wait);
        const XrResult result = xrWaitSwapchainImage(handle_, &info);
        VERGENCE_TRY(check(result, "xrWaitSwapchainImage"));
        if (result == XR_TIMEOUT_EXPIRED)
            return fail(ErrorCode::runtime_failed, "the compositor is not giving images back");
        waited_ = true;
    }
    return images_[*acquired_].get();
}

Result<> XrImageChain::release() {
    if (!waited_ || pool_->is_closed()) return {};
    const XrSwapchainImageReleaseInfo info{XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    const GraphicsGuard guard(&graphics_);
    VERGENCE_XR(xrReleaseSwapchainImage, handle_, &info);  // If it fails, the next frame gets the same image.
    acquired_.reset();
    waited_ = false;
    return {};
}

}  // namespace vergence::detail::openxr
