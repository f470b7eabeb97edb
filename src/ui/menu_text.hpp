#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "graphics/canvas.hpp"
#include "ui/panel_shapes.hpp"

namespace vergence::detail {

/// Takes the first character off UTF-8 text, which is not empty.
std::string_view take_letter(std::string_view& words);

/// Each is its line's height in pixels.
enum class TextSize { note = 30, body = 40, heading = 56 };

/// Writes the menu's text from one texture, to which each letter is added when it is first used.
class MenuText {
public:
    MenuText();

    /// One line of UTF-8, from its top left corner.
    void write(glm::vec2 corner, std::string_view words, TextSize size = TextSize::body,
               PanelColor color = theme::text);
    static float width(std::string_view words, TextSize size = TextSize::body);

    /// The longest end of `words` that fits.
    static std::string_view end_within(float room, std::string_view words, TextSize size = TextSize::body);

    /// Adds to `mesh` all that was written since the last time.
    Result<> flush(const Graphics& graphics, PanelMesh& mesh);

private:
    struct Glyph {
        PixelBox cell;  ///< In the atlas, with a margin all round. Empty if the atlas was full.
        float advance;
    };
    struct Letter {
        glm::vec2 corner;
        PixelBox cell;
        PanelColor color;
    };

    const Glyph& glyph(std::string_view letter, TextSize size);

    Canvas atlas_;
    glm::vec2 next_cell_{0.0F};
    std::map<std::pair<TextSize, std::string>, Glyph> glyphs_;
    std::size_t uploaded_glyphs_ = 0;
    Texture texture_;
    std::vector<Letter> written_;
};

/// A few formatted words, with no allocation. What does not fit is cut off.
class ShortText {
public:
    template <class... Values>
    explicit ShortText(fmt::format_string<Values...> format, Values&&... values) {
        fmt::format_to_n(letters_.data(), letters_.size() - 1, format, std::forward<Values>(values)...);
    }

    operator std::string_view() const { return letters_.data(); }

private:
    std::array<char, 32> letters_{};
};

}  // namespace vergence::detail
