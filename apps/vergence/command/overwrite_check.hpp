#pragma once

#include <vergence/error.hpp>

#include "command/options.hpp"

namespace command {

/// Refuses options that would write over a glTF file, a file that the run reads, or each other's files.
[[nodiscard]] vergence::Result<> check_overwrites(const Options& options);

}  // namespace command
