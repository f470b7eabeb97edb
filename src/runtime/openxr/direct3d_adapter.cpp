#include <bit>

#include <d3d11.h>
#include <d3d12.h>

#include "runtime/openxr/instance.hpp"
#include "runtime/openxr/openxr_runtime.hpp"

#define XR_USE_GRAPHICS_API_D3D11
#define XR_USE_GRAPHICS_API_D3D12
#include <openxr/openxr_platform.h>

namespace vergence::detail::openxr {
namespace {

template <class Function, class Requirements>
std::optional<std::uint64_t> adapter_from(const Instance& instance, const char* call, Requirements needs) {
    if (!instance.call<Function>(call, instance.handle(), instance.system(), &needs)) return std::nullopt;
    return std::bit_cast<std::uint64_t>(needs.adapterLuid);
}

}  // namespace

// A headset is on one adapter, so either version's answer serves both.
std::optional<std::uint64_t> ask_adapter() {
    const auto instance =
        Instance::create("Vergence", {XR_KHR_D3D11_ENABLE_EXTENSION_NAME, XR_KHR_D3D12_ENABLE_EXTENSION_NAME});
    if (instance && instance->has(XR_KHR_D3D11_ENABLE_EXTENSION_NAME)) {
        return adapter_from<PFN_xrGetD3D11GraphicsRequirementsKHR>(
            *instance, "xrGetD3D11GraphicsRequirementsKHR",
            XrGraphicsRequirementsD3D11KHR{XR_TYPE_GRAPHICS_REQUIREMENTS_D3D11_KHR});
    }
    if (instance && instance->has(XR_KHR_D3D12_ENABLE_EXTENSION_NAME)) {
        return adapter_from<PFN_xrGetD3D12GraphicsRequirementsKHR>(
            *instance, "xrGetD3D12GraphicsRequirementsKHR",
            XrGraphicsRequirementsD3D12KHR{XR_TYPE_GRAPHICS_REQUIREMENTS_D3D12_KHR});
    }
    return std::nullopt;
}

}  // namespace vergence::detail::openxr
