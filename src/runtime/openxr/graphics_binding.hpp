#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "graphics/graphics_device.hpp"
#include "runtime/openxr/instance.hpp"

namespace vergence::detail::openxr {

/// The part of OpenXR that differs by graphics API.
class GraphicsBinding {
public:
    virtual ~GraphicsBinding() = default;

    virtual const char* extension() const = 0;

    /// One more to turn on if the runtime offers it, or null. If it is missed, `bind` says so.
    virtual const char* platform_extension() const { return nullptr; }

    /// Checks that the device can serve this runtime, and gives the `next` chain of `XrSessionCreateInfo`.
    virtual Result<const void*> bind(const Instance& instance) = 0;

    virtual std::int64_t native_format(PixelFormat format) const = 0;
    virtual Result<std::vector<Texture>> images_of(XrSwapchain swapchain, const ImageSpec& spec) = 0;
};

/// The one for the API of `graphics`, or null if that is empty.
Result<std::unique_ptr<GraphicsBinding>> make_graphics_binding(const Graphics& graphics);

/// Through XR_KHR_vulkan_enable. Its successor has the runtime create the device, which could then neither be older
/// than the runtime nor outlive it.
std::unique_ptr<GraphicsBinding> make_vulkan_binding(GraphicsDevice& graphics);

/// Through XR_KHR_opengl_enable, and for an EGL context XR_MNDX_egl_enable too.
std::unique_ptr<GraphicsBinding> make_opengl_binding(GraphicsDevice& graphics);

std::unique_ptr<GraphicsBinding> make_d3d11_binding(GraphicsDevice& graphics);
std::unique_ptr<GraphicsBinding> make_d3d12_binding(GraphicsDevice& graphics);

}  // namespace vergence::detail::openxr
