#pragma once

#include <memory>

#include <vergence/openxr.hpp>

#include "runtime/runtime.hpp"

namespace vergence::detail::openxr {

std::unique_ptr<Runtime> make_runtime(const RuntimeOptions& options);

/// Absent unless `runtime` is OpenXR, and connected.
std::optional<vergence::openxr::Handles> handles_of(const Runtime& runtime);
std::optional<XrTime> time_on(const Runtime& runtime, Time time);

}  // namespace vergence::detail::openxr
