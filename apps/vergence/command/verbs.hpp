#pragma once

#include "command/options.hpp"

/// Each throws a `Failure` if it cannot go on.
namespace command {

Status info(const Options& options);
Status input(const Options& options);
Status view(const Options& options);

}  // namespace command
