#pragma once

#include <vergence/error.hpp>

#include "cli/options.hpp"

namespace cli {

/// Refuses options that would write over a glTF file, a file that the run reads, or each other's files.
[[nodiscard]] vergence::Result<> check_overwrites(const Options& options);

}  // namespace cli
