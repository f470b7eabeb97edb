#pragma once

#include <span>

#include <vergence/timing.hpp>

#include "ui/menu_widgets.hpp"

namespace vergence::detail {

/// Draws the frames' CPU and GPU times against the refresh period, newest on the right.
void draw_timing_graph(MenuWidgets& ui, std::span<const FrameTiming> frames, PixelBox box);

/// Three lines, `pitch` apart, that name the graph's colours and sum the frames up.
void draw_timing_legend(MenuText& text, std::span<const FrameTiming> frames, glm::vec2 corner, float pitch);

}  // namespace vergence::detail
