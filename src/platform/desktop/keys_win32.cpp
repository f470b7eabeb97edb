#include "platform/desktop/keys_win32.hpp"

#include <array>
#include <string_view>

#include "platform/keys.hpp"

namespace vergence::detail {

int key_of_scan_code(unsigned scan_code) {
    struct Row {
        unsigned first;
        std::string_view keys;
    };
    constexpr std::array rows{Row{0x02, "1234567890-="}, Row{0x10, "QWERTYUIOP[]"}, Row{0x1E, "ASDFGHJKL;'`"},
                              Row{0x2B, "\\ZXCVBNM,./"}, Row{0x39, " "}};
    for (const auto& [first, keys] : rows) {
        if (scan_code >= first && scan_code < first + keys.size()) return keys[scan_code - first];
    }
    switch (scan_code) {
    case 0x01: return key::escape;
    case 0x0E: return key::backspace;
    case 0x0F: return key::tab;
    case 0x1C: return key::enter;
    case 0x2A: return key::left_shift;
    case 0x36: return key::right_shift;
    case 0x11C: return key::keypad_enter;
    case 0x147: return key::home;
    case 0x148: return key::up;
    case 0x149: return key::page_up;
    case 0x14B: return key::left;
    case 0x14D: return key::right;
    case 0x14F: return key::end;
    case 0x150: return key::down;
    case 0x151: return key::page_down;
    case 0x153: return key::del;
    default: return key::none;
    }
}

}  // namespace vergence::detail
