#pragma once

#include <string>

namespace vergence {

/// What panels and the menu take from a desktop keyboard in one frame. `Window::keys` fills it; so can any other
/// windowing code.
struct DesktopKeys {
    // Went down since the frame before.
    bool escape = false;
    bool enter = false;
    bool backspace = false;
    bool home = false;

    // Held.
    bool page_up = false;
    bool page_down = false;

    std::string text{};  ///< Typed since the frame before, in UTF-8. What is pasted comes here too.

    // Went down or repeated since the frame before.
    bool left = false;
    bool right = false;
    bool up = false;
    bool down = false;
    bool end = false;
    bool del = false;
    bool tab = false;

    bool shift = false;  ///< Held.
};

}  // namespace vergence
