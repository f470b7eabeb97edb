#pragma once

#include <span>

namespace vergence::detail {

/// DejaVu Sans, as a TrueType file. It is built in, so text looks the same on every machine.
std::span<const unsigned char> built_in_font();

}  // namespace vergence::detail
