#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "runtime/runtime.hpp"

/// SteamVR, through its own interface. This is all that the rest sees of it, and needs no OpenVR header.
namespace vergence::detail::openvr {

/// Whether there is any sign of SteamVR on this machine. It needs no library.
bool may_be_installed();

/// By OpenVR's presence checks alone, which start nothing.
Result<> check_available();

/// As a background program, which neither starts SteamVR nor disturbs the program that it is showing.
Result<RuntimeInfo> describe();

/// Not yet connected.
Result<std::unique_ptr<Runtime>> make_runtime(const RuntimeOptions& options);

/// Null unless SteamVR is running. Asking neither starts it nor disturbs the program that it is showing.
std::unique_ptr<vulkan::RuntimeNeeds> ask_vulkan_needs();

/// The LUID of the headset's DXGI adapter, low part first in memory. Absent unless SteamVR is running; it is asked
/// in the same way.
std::optional<std::uint64_t> ask_adapter();

}  // namespace vergence::detail::openvr
