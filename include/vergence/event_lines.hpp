#pragma once

#include <string>
#include <string_view>

#include <vergence/frame.hpp>
#include <vergence/input.hpp>
#include <vergence/interaction_event.hpp>

/// Events as JSON Lines, as `--events` writes them. Each function appends whole lines to `text`.
namespace vergence {

/// The frame's session, input and transition events. `input` knows the aliases' names.
void append_event_lines(std::string& text, const Frame& frame, const Input& input);

/// `object` is the program's name for `event.object`.
void append_interaction_line(std::string& text, const Frame& frame, const InteractionEvent& event,
                             std::string_view object);

void append_menu_line(std::string& text, const Frame& frame, bool opened);

}  // namespace vergence
