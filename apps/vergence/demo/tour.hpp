#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <vergence/simulator.hpp>

/// A pretend user who goes through the demo and tries everything in it.
namespace viewer::tour {

inline constexpr int frames_a_second = 15;

/// The moments that have names, in order. The last is the end.
std::vector<std::string_view> stops();
std::optional<std::uint64_t> frame_of(std::string_view stop);

/// Poses the head and the hands, and works the controls, for the frame that comes next.
vergence::Result<> act(vergence::Simulator& simulator, std::uint64_t frame);

}  // namespace viewer::tour
