#pragma once

#include <span>

namespace vergence::detail {

/// DejaVu Sans, as a TrueType file. It is built in, so text looks the same on every machine.
std::span<const unsigned char> built_in_font();

/// Whether this begins as a TrueType or OpenType file does, and has its tables whole.
bool is_font(std::span<const unsigned char> file);

}  // namespace vergence::detail
