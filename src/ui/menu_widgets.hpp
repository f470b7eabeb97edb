#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ui/menu_text.hpp"

namespace vergence::detail {

/// The menu's buttons, sliders and fields, in immediate mode. They need no Dear ImGui, so the menu works in a program
/// that has any version of it, or none. A widget is known by its box, and one with an empty box is left out.
class MenuWidgets {
public:
    static constexpr float rounding = 12;
    static constexpr glm::vec2 padding{20, 12};

    /// Widgets go between these two. `keys` and `mesh` must last until `finish`.
    void start(const PanelInput& input, const DesktopKeys& keys, PanelMesh& mesh);
    Result<> finish(const Graphics& graphics);

    PanelMesh& mesh() { return *mesh_; }
    MenuText& text() { return text_; }

    /// Returns whether it was clicked.
    bool button(PixelBox box, std::string_view label, bool is_lit = false, PanelColor color = theme::text);

    struct Drag {
        float share;  ///< 0 at the left end, to 1.
        bool ended;   ///< The user let go, as opposed to losing the button.
    };
    /// What the user does with the slider in this box. Show it with `slider` once that has had its effect.
    std::optional<Drag> drag(PixelBox box);
    void slider(PixelBox box, float share, std::string_view label);

    /// A click selects all of `value`. Returns the text at Enter or Tab; it lasts until the next call.
    std::optional<std::string_view> field(PixelBox box, std::string_view value);

    bool typing() const { return edited_ || tabs_on_; }

    /// Lets go of whatever is being dragged or typed in.
    void interrupt();

private:
    bool is_under_mouse(PixelBox box) const { return mouse_ && box.contains(*mouse_); }
    bool is_hovered(PixelBox box) const { return held_ ? held_ == box : is_under_mouse(box); }

    /// Whether the button went down on it, and is still down or came up in this frame.
    bool is_held(PixelBox box);
    void write_centred(PixelBox box, std::string_view label, PanelColor color);
    void edit();
    void begin_editing(PixelBox box, std::string_view value);

    MenuText text_;
    PanelMesh* mesh_ = nullptr;
    const DesktopKeys* keys_ = nullptr;
    std::optional<glm::vec2> mouse_;
    bool down_ = false;
    bool went_down_ = false;

    std::optional<PixelBox> held_;
    float share_ = 0.0F;  ///< Of the slider that is held.
    std::optional<PixelBox> edited_;
    std::string typed_;
    std::size_t caret_ = 0;
    bool tabs_on_ = false;  ///< The next field that is shown takes the keyboard.
    bool is_selected_ = false;
};

}  // namespace vergence::detail
