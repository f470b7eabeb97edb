#pragma once

#include <array>

namespace cli {

/// A length that one unit of a glTF file may stand for.
struct Unit {
    const char* symbol;
    float metres;
};

inline constexpr std::array<Unit, 5> units{
    {{"m", 1.0F}, {"cm", 0.01F}, {"mm", 0.001F}, {"in", 0.0254F}, {"ft", 0.3048F}}};

}  // namespace cli
