#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include <vergence/pose.hpp>

namespace vergence {

/// A hand points along its aim, clicks with `Alias::ui_click` and scrolls with `pad`. Close up, its tip points, and
/// clicks by touching.
enum class Pointer { left_hand, right_hand, desktop };

/// A desktop mouse, for `Session::set_desktop_pointer`.
struct DesktopPointer {
    std::optional<Ray> ray{};  ///< In tracking space.
    bool pressed = false;
    float scroll = 0.0F;  ///< Notches since the frame before; positive is up.
};

/// Every `enter` gets a `leave`, and every `button_down` a `button_up`, even if the pointer has left by then.
struct MouseEvent {
    enum class Kind { enter, move, button_down, button_up, scroll, leave };

    Kind kind = Kind::move;
    Pointer pointer = Pointer::right_hand;
    glm::vec2 position{0.0F};  ///< uv, from the top left, times the overlay's mouse scale.
    float scroll = 0.0F;       ///< Notches; positive is up.
    bool cancelled = false;    ///< For `button_up`: the button was taken away, or let go off the overlay. No click.
};

}  // namespace vergence
