#pragma once

#include <string_view>

#include <dxgi.h>
#include <wrl/client.h>

#include <vergence/error.hpp>

/// What Direct3D 11 and 12 share.
namespace vergence::detail::direct3d {

using Microsoft::WRL::ComPtr;

/// Success codes pass. It also explains what `GetDeviceRemovedReason` gives.
Result<> check(HRESULT result, std::string_view call);

/// The address of a function in one of the system's DLLs, which stays loaded.
Result<void*> system_address(const char* dll, const char* function);

template <class Function>
Result<Function> system_function(const char* dll, const char* function) {
    return system_address(dll, function).map([](void* address) { return reinterpret_cast<Function>(address); });
}

}  // namespace vergence::detail::direct3d
