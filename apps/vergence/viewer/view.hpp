#pragma once

#include "cli/options.hpp"

namespace viewer {

/// `vergence view`. It throws a `cli::Failure` if it cannot go on.
cli::Status view(const cli::Options& options);

}  // namespace viewer
