#include "graphics/font.hpp"

namespace vergence::detail {

std::span<const unsigned char> built_in_font() {
    static constexpr unsigned char bytes[] =
#include "font.inc"
        ;
    return std::span(bytes).first(sizeof bytes - 1);
}

}  // namespace vergence::detail
