#pragma once

#include "cli/options.hpp"

namespace check {

/// `vergence check`.
cli::Status check(const cli::Options& options);

}  // namespace check
