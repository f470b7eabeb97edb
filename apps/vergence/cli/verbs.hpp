#pragma once

#include "cli/options.hpp"

/// Each throws a `Failure` if it cannot go on.
namespace cli {

Status info(const Options& options);
Status input(const Options& options);

}  // namespace cli
