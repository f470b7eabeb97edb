#pragma once

#include <memory>

#include "graphics/vulkan/runtime_needs.hpp"
#include "runtime/openxr/graphics_binding.hpp"

/// Through XR_KHR_vulkan_enable. Its successor has the runtime create the device, which could then neither be older
/// than the runtime nor outlive it.
namespace vergence::detail::openxr {

/// Null unless `graphics` is Vulkan.
std::unique_ptr<GraphicsBinding> make_vulkan_binding(GraphicsDevice& graphics);

/// Null if no runtime with a headset answers.
std::unique_ptr<vulkan::RuntimeNeeds> ask_vulkan_needs();

}  // namespace vergence::detail::openxr
