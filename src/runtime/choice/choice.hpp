#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "runtime/runtime.hpp"

namespace vergence::detail {

/// The one that the options ask for, connected. If that is a simulator of its own making, `options` gets it.
Result<std::unique_ptr<Runtime>> open_runtime(RuntimeOptions& options);

/// Null if there is no runtime to ask, or it needs nothing.
std::unique_ptr<vulkan::RuntimeNeeds> ask_vulkan_needs(RuntimeKind kind);

/// The LUID of the headset's Direct3D adapter. Absent if there is no runtime to ask.
std::optional<std::uint64_t> ask_adapter(RuntimeKind kind);

}  // namespace vergence::detail
