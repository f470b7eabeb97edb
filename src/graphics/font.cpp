#include "graphics/font.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

#include "font.inc"

namespace vergence::detail {

std::span<const unsigned char> built_in_font() {
    static_assert(std::endian::native == std::endian::little);
    return {reinterpret_cast<const unsigned char*>(font_words), font_size};
}

}  // namespace vergence::detail
