#pragma once

#include "cli/options.hpp"

/// Each throws a `Failure` if it cannot go on.
namespace cli {

Status info(const Options& options);
Status input(const Options& options);

/// The status is the program's, unless that is 0 and a file could not be written.
Status run(const Options& options);

}  // namespace cli
