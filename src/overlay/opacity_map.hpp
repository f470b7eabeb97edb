#pragma once

#include <bitset>

#include <glm/vec2.hpp>

#include <vergence/pixels.hpp>

namespace vergence::detail {

/// Roughly where a picture is opaque.
class OpacityMap {
public:
    explicit OpacityMap(const Pixels& pixels);

    bool is_opaque_at(glm::vec2 uv) const;

private:
    static constexpr std::size_t side = 32;

    std::bitset<side * side> opaque_;
};

}  // namespace vergence::detail
