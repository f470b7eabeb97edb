#pragma once

#include <span>
#include <string>
#include <vector>

#include <vergence/pixels.hpp>

namespace vergence::detail {

struct KeyHint {
    std::string keys;
    std::string does;
    bool dimmed = false;  ///< It does nothing at present.

    bool operator==(const KeyHint&) const = default;
};

struct KeyGroup {
    std::string title;
    std::vector<KeyHint> hints;

    bool operator==(const KeyGroup&) const = default;
};

/// A bar that lists keys. Each group starts a row, and takes as many as the width calls for.
Pixels paint_legend(std::span<const KeyGroup> groups, std::uint32_t width);

}  // namespace vergence::detail
