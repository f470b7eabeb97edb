#pragma once

#include <cstddef>
#include <string>

namespace vergence {

enum class MenuPage {
    display,  ///< Scale, quality, posture and frame times.
    player,   ///< Turning, moving, vignette, dominant hand and height.
    program,  ///< The program's own items. It is there once it has any.
};

inline constexpr std::size_t max_menu_items = 11;

/// One of a program's own, for `SettingsMenu::add`.
struct MenuItem {
    enum class Kind { button, toggle, slider };

    Kind kind = Kind::button;
    std::string name{};   ///< What the program knows it by.
    std::string label{};  ///< What the user reads: one line, of which about 25 letters fit.
    float value = 0.0F;   ///< A toggle's is 0 or 1. It is not saved.
    float least = 0.0F;   ///< These two are a slider's.
    float most = 1.0F;
};

}  // namespace vergence
