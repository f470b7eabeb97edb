// The headers of both worlds, and the calls between their two ABIs.
//
// The bridge is Linux code: without _WIN32, OpenXR's and Vulkan's prototypes mean the Linux libraries, while Wine's
// headers give Windows functions and COM methods the Windows ABI. On x86-64 the structs are laid out alike in both.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <vector>

#include <openxr/openxr.h>
#include <vulkan/vulkan_core.h>

#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <d3d11.h>
#include <d3d12.h>
#include <windows.h>

#define XR_USE_PLATFORM_WIN32
#define XR_USE_TIMESPEC
#define XR_USE_GRAPHICS_API_D3D11
#define XR_USE_GRAPHICS_API_D3D12
#define XR_USE_GRAPHICS_API_OPENGL
#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

namespace bridge {

// The pointer type through which a Windows function with this Linux signature is called.
template <class Function>
struct WindowsOf;
template <class R, class... A>
struct WindowsOf<R (*)(A...)> {
    using Type = R(WINAPI*)(A...);
};
template <class Function>
using Windows = typename WindowsOf<Function>::Type;
template <class Function>
using Linux = Function;

template <class To, class From>
To function_cast(From from) {
    void* const address = reinterpret_cast<void*>(from);
    return reinterpret_cast<To>(address);
}

// Thrown to end the current OpenXR call. It is caught before it reaches Windows code.
struct Failure {
    XrResult result;
};

inline void require(bool ok, XrResult otherwise) {
    if (!ok) throw Failure{otherwise};
}

// Passes a failure of the Linux runtime on to the program.
inline void check_xr(XrResult result) { require(XR_SUCCEEDED(result), result); }

// For an HRESULT or VkResult.
#define CHECK(call) ::bridge::check_graphics(#call, static_cast<int32_t>(call))
inline void check_graphics(const char* call, int32_t result) {
    if (result >= 0) return;
    std::fprintf(stderr, "openxr-bridge: %s gave 0x%08x\n", call, static_cast<unsigned>(result));
    throw Failure{XR_ERROR_RUNTIME_FAILURE};
}

// OpenXR's two-call idiom. True if the caller is to fill in `size` items.
inline bool announce(size_t size, uint32_t capacity, uint32_t* count) {
    require(count != nullptr, XR_ERROR_VALIDATION_FAILURE);
    *count = static_cast<uint32_t>(size);
    require(capacity == 0 || capacity >= size, XR_ERROR_SIZE_INSUFFICIENT);
    return capacity != 0;
}

}  // namespace bridge
