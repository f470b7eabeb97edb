#pragma once

#include <string>
#include <string_view>

#include <vergence/frame.hpp>
#include <vergence/input.hpp>

#include "demo/demo_interaction.hpp"

namespace cli {

/// Appends the frame's events as JSON Lines. `input` knows the aliases' names.
void append_event_lines(std::string& text, const vergence::Frame& frame, const vergence::Input& input);

/// What the user did to the scene in this frame, and what its props did.
void append_interaction_lines(std::string& text, const vergence::Frame& frame,
                              const viewer::DemoInteraction& interaction);

/// `change` is "opened" or "closed".
void append_menu_line(std::string& text, const vergence::Frame& frame, std::string_view change);

}  // namespace cli
