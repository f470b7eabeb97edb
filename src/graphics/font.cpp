#include "graphics/font.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string_view>

#include "font.inc"

namespace vergence::detail {

std::span<const unsigned char> built_in_font() {
    static_assert(std::endian::native == std::endian::little);
    return {reinterpret_cast<const unsigned char*>(font_words), font_size};
}

bool is_font(std::span<const unsigned char> file) {
    const auto number = [&](std::size_t at, std::size_t bytes) {
        std::uint64_t value = 0;
        for (std::size_t i = at; i < at + bytes; ++i) value = value << 8U | (i < file.size() ? file[i] : 0xFFU);
        return value;
    };
    const auto tag = [&](std::size_t at) { return std::string_view(reinterpret_cast<const char*>(&file[at]), 4); };
    if (file.size() < 128) return false;

    // Of a collection, the first is used.
    const std::size_t start = tag(0) == "ttcf" ? number(12, 4) : 0;
    const std::size_t end = start + 12 + 16 * number(start + 4, 2);
    if (end > file.size() || (number(start, 4) != 0x10000 && tag(start) != "OTTO" && tag(start) != "true"))
        return false;
    std::set<std::string_view> tables;
    for (std::size_t entry = start + 12; entry < end; entry += 16) {
        if (number(entry + 8, 4) + number(entry + 12, 4) > file.size()) return false;
        tables.insert(tag(entry));
    }
    const bool has_outlines = tables.contains("CFF ") || (tables.contains("glyf") && tables.contains("loca"));
    return has_outlines && tables.contains("cmap") && tables.contains("head") && tables.contains("hhea") &&
           tables.contains("hmtx");
}

}  // namespace vergence::detail
