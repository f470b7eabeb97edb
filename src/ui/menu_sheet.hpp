#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <vergence/menu_item.hpp>

#include "ui/menu_widgets.hpp"

/// The settings menu's layout, in pixels. Everything has a fixed place, so that a recorded laser always finds it.
namespace vergence::detail::menu_page {

inline constexpr Extent size{1200, 1176};
inline constexpr float left = 48;
inline constexpr float right = size.width - left;
inline constexpr float column = 340;  ///< Where controls start, after their labels.
inline constexpr float item_height = 64;

namespace row {
inline constexpr float title = 32;
inline constexpr float buttons = 1076;

inline constexpr float scale = 120;
inline constexpr float limits = 240;
inline constexpr float quality = 352;
inline constexpr float drawing = 432;
inline constexpr float posture = 512;
inline constexpr float menu = 592;
inline constexpr float timing = 704;
inline constexpr float facts = 920;

inline constexpr float turning = 160;
inline constexpr float moving = 280;
inline constexpr float vignette = 440;
inline constexpr float hand = 560;
inline constexpr float height = 680;
}  // namespace row

struct Item {
    std::string_view name;
    float x;
    float y;
    float width;
    std::optional<MenuPage> page = MenuPage::display;  ///< Absent for one that is on all.
    std::string_view group{};                          ///< Hiding this name hides it too.

    PixelBox box() const { return {{x, y}, {x + width, y + item_height}}; }
};

/// By its name, or the first of a group. Null if there is none.
const Item* find_item(std::string_view name);

/// Of the program's item with this index.
PixelBox program_box(std::size_t index);

using Hidden = std::set<std::string, std::less<>>;
bool is_hidden(const Item& item, const Hidden& hidden);

/// Lays the widgets of one page out, less those that are hidden.
class Sheet {
public:
    Sheet(MenuWidgets& widgets, MenuPage page, const Hidden& hidden) : ui(widgets), page_(page), hidden_(hidden) {}

    /// Empty for one that is hidden.
    PixelBox box(std::string_view name) const;
    bool shows(std::string_view name) const { return box(name) != PixelBox{}; }

    /// In front of a row of controls, and in its last column. A row that has none left gets neither.
    void label(float y, std::string_view text) const;
    void remark(float y, std::string_view text) const;

    void note(glm::vec2 corner, std::string_view text) const;
    void rule(float y) const;
    void toggle(std::string_view name, std::string_view text, bool& on) const;

    MenuWidgets& ui;

private:
    bool has_row(float y) const;

    MenuPage page_;
    const Hidden& hidden_;
};

}  // namespace vergence::detail::menu_page
