#pragma once

#include <dxgi.h>
#include <wrl/client.h>

#include <vergence/error.hpp>
#include <vergence/runtime_kind.hpp>

/// What Direct3D 11 and 12 share.
namespace vergence::direct3d {

/// The adapter to create the device on: the one that the runtime says the headset is on. If no runtime answers within
/// ten seconds, and for the simulator, it is the system's default one, and the device then serves a runtime that starts
/// later on that adapter. Ask before opening a session; no connection is kept.
///
/// It fails if DXGI cannot be loaded, or does not list the runtime's adapter.
[[nodiscard]] Result<Microsoft::WRL::ComPtr<IDXGIAdapter1>> headset_adapter(RuntimeKind kind = RuntimeKind::automatic);

}  // namespace vergence::direct3d
