#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <vergence/openxr.hpp>

#include "runtime/runtime.hpp"

namespace vergence::detail::openxr {

/// Not yet connected.
Result<std::unique_ptr<Runtime>> make_runtime(const RuntimeOptions& options);

/// With an instance alone, and no session.
Result<RuntimeInfo> describe();

/// Null if no runtime with a headset answers.
std::unique_ptr<vulkan::RuntimeNeeds> ask_vulkan_needs();

/// The LUID of the headset's Direct3D adapter. Absent if no runtime with a headset and Direct3D answers.
std::optional<std::uint64_t> ask_adapter();

/// Absent unless `runtime` is OpenXR, and connected.
std::optional<vergence::openxr::Handles> handles_of(const Runtime& runtime);
std::optional<XrTime> time_on(const Runtime& runtime, Time time);

}  // namespace vergence::detail::openxr
