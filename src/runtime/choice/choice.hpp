#pragma once

#include <memory>

#include "runtime/runtime.hpp"

namespace vergence::detail {

/// The one that the options ask for, connected.
Result<std::unique_ptr<Runtime>> open_runtime(const RuntimeOptions& options);

}  // namespace vergence::detail
