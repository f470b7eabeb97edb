#pragma once

#include "base/json.hpp"
#include "recording/simulated_state.hpp"

namespace vergence::detail {

inline constexpr float max_script_metres = 1e5F;
inline constexpr float max_script_rate = 1e4F;
inline constexpr double max_script_seconds = 1e9;

/// Makes the changes that one line of a script names. Its "frame" is the caller's business.
void apply_script_line(const json::Field& line, SimulatedState& state);

}  // namespace vergence::detail
