#pragma once

#include <vergence/transition_options.hpp>

namespace viewer {

/// Where the user waits between scenes: an evening sky over a dark floor with a grid.
vergence::Backdrop loading_backdrop();

}  // namespace viewer
