#pragma once

#include <string_view>

#include <vergence/pixels.hpp>

/// The pictures that a transition shows where the program gives none.
namespace vergence::detail {

Pixels paint_caption(std::string_view text);
Pixels paint_progress_bar(bool full);
Pixels paint_failure(std::string_view cause);

}  // namespace vergence::detail
