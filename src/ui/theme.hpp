#pragma once

#include <array>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <imgui.h>

/// How panels look: light on dark, with targets that a trembling laser can hit. These work on the current context.
namespace vergence::detail::theme {

inline constexpr ImU32 background = IM_COL32(22, 26, 34, 255);
inline constexpr ImU32 raised = IM_COL32(32, 38, 49, 255);
inline constexpr ImU32 line = IM_COL32(56, 64, 80, 255);
inline constexpr ImU32 text = IM_COL32(232, 236, 243, 255);
inline constexpr ImU32 quiet_text = IM_COL32(150, 161, 180, 255);
inline constexpr ImU32 accent = IM_COL32(96, 180, 255, 255);
inline constexpr ImU32 chosen = IM_COL32(36, 104, 176, 255);
inline constexpr ImU32 chosen_hovered = IM_COL32(54, 126, 202, 255);
inline constexpr ImU32 danger = IM_COL32(255, 138, 128, 255);

/// In the order of the atlas's fonts.
enum class Font { body, small, heading };

/// `text_size` is the body's, in pixels.
void apply(float text_size);

ImFont* font(Font which);

/// Into the current window, from its top left `corner`.
void write(ImVec2 corner, std::string_view words, Font which = Font::body, ImU32 color = text);

/// A few formatted words, with no allocation. What does not fit is cut off.
class ShortText {
public:
    template <class... Values>
    explicit ShortText(fmt::format_string<Values...> format, Values&&... values) {
        fmt::format_to_n(letters_.data(), letters_.size() - 1, format, std::forward<Values>(values)...);
    }

    const char* c_str() const { return letters_.data(); }
    operator std::string_view() const { return c_str(); }

private:
    std::array<char, 32> letters_{};
};

}  // namespace vergence::detail::theme
