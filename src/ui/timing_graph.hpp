#pragma once

#include <span>

#include <imgui.h>

#include <vergence/timing.hpp>

namespace vergence::detail {

/// Draws the frames' CPU and GPU times against the refresh period, newest on the right, into the current window.
void draw_timing_graph(std::span<const FrameTiming> frames, ImVec2 min, ImVec2 max);

/// Three lines, `pitch` apart, that name the graph's colours and sum the frames up.
void draw_timing_legend(std::span<const FrameTiming> frames, ImVec2 corner, float pitch);

}  // namespace vergence::detail
