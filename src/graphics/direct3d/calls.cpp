#include "graphics/direct3d/calls.hpp"

#include <cstdint>
#include <string>

#include <fmt/core.h>

#include "platform/shared_library.hpp"

namespace vergence::detail::direct3d {
namespace {

std::string describe(HRESULT result) {
    const std::string code = fmt::format("{:#010x}", static_cast<std::uint32_t>(result));
    switch (result) {
    case E_OUTOFMEMORY: return "out of memory; try a lower resolution or fewer samples";
    case DXGI_ERROR_DEVICE_REMOVED:
    case DXGI_ERROR_DEVICE_RESET:
    case DXGI_ERROR_DEVICE_HUNG:
    case DXGI_ERROR_DRIVER_INTERNAL_ERROR:
        return fmt::format("the GPU was reset or removed ({}); VR needs a new device and a new session", code);
    default: return "Direct3D error " + code;
    }
}

}  // namespace

Result<> check(HRESULT result, std::string_view call) {
    if (SUCCEEDED(result)) return {};
    return fail(ErrorCode::graphics_failed, fmt::format("{} failed: {}", call, describe(result)));
}

Result<void*> system_address(const char* dll, const char* function) {
    const auto library = SharedLibrary::open(dll);
    if (void* const address = library ? library->find(function) : nullptr) return address;
    return fail(ErrorCode::missing_interface,
                fmt::format("Direct3D needs {} from {}, which is a part of Windows 10 and later: {}", function, dll,
                            library ? "this copy lacks it" : library.error().message));
}

}  // namespace vergence::detail::direct3d
