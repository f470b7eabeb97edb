#include "ui/menu_sheet.hpp"

#include <algorithm>
#include <array>

namespace vergence::detail::menu_page {
namespace {

constexpr auto display = MenuPage::display;
constexpr auto player = MenuPage::player;
constexpr auto all = std::nullopt;

// clang-format off
constexpr auto items = std::to_array<Item>({
    {"display_page", column, row::title, 200, all}, {"player_page", 556, row::title, 200, all},
    {"program_page", 772, row::title, 200, all},
    {"exit", left, row::buttons, 260, all}, {"close", 892, row::buttons, 260, all},

    {"world_scale", column, row::scale, 536}, {"reset_scale", 892, row::scale, 260, display, "world_scale"},
    {"min_scale",  408, row::limits, 124}, {"min_scale-",  340, row::limits, 64, display, "min_scale"},
                                           {"min_scale+",  536, row::limits, 64, display, "min_scale"},
    {"max_scale",  684, row::limits, 124}, {"max_scale-",  616, row::limits, 64, display, "max_scale"},
                                           {"max_scale+",  812, row::limits, 64, display, "max_scale"},
    {"scale_rate", 960, row::limits, 124}, {"scale_rate-", 892, row::limits, 64, display, "scale_rate"},
                                           {"scale_rate+", 1088, row::limits, 64, display, "scale_rate"},
    {"scene_quality", column, row::quality, 536},
    {"wireframe", column, row::drawing, 260}, {"adaptive_resolution", 616, row::drawing, 260},
    {"foveated", 892, row::drawing, 260},
    {"standing", column, row::posture, 260}, {"seated", 616, row::posture, 260}, {"centre_view", 892, row::posture, 260},
    {"high_quality", column, row::menu, 260}, {"curved", 616, row::menu, 260}, {"antialias", 892, row::menu, 260},

    {"snap_turn", column, row::turning, 260, player, "turning"}, {"smooth_turn", 616, row::turning, 260, player, "turning"},
    {"teleport", column, row::moving, 260, player, "moving"}, {"by_head", 616, row::moving, 260, player, "moving"},
    {"by_hand", 892, row::moving, 260, player, "moving"},
    {"vignette", column, row::vignette, 260, player},
    {"left_hand", column, row::hand, 260, player, "dominant_hand"}, {"right_hand", 616, row::hand, 260, player, "dominant_hand"},
    {"height", column, row::height, 536, player}, {"reset_height", 892, row::height, 260, player, "height"},
});
// clang-format on

}  // namespace

const Item* find_item(std::string_view name) {
    const auto item =
        std::ranges::find_if(items, [&](const Item& one) { return one.name == name || one.group == name; });
    return item != items.end() && !name.empty() ? &*item : nullptr;
}

PixelBox program_box(std::size_t index) { return Item{{}, 616, 140 + 84 * static_cast<float>(index), 536}.box(); }

bool is_hidden(const Item& item, const Hidden& hidden) {
    return hidden.contains(item.name) || hidden.contains(item.group);
}

PixelBox Sheet::box(std::string_view name) const {
    const Item& item = *find_item(name);
    return is_hidden(item, hidden_) ? PixelBox{} : item.box();
}

bool Sheet::has_row(float y) const {
    return std::ranges::any_of(
        items, [&](const Item& item) { return item.page == page_ && item.y == y && !is_hidden(item, hidden_); });
}

void Sheet::label(float y, std::string_view text) const {
    if (has_row(y)) ui.text().write({left, y + MenuWidgets::padding.y}, text);
}

void Sheet::remark(float y, std::string_view text) const {
    if (has_row(y)) ui.text().write({900, y + MenuWidgets::padding.y}, text, TextSize::body, theme::quiet_text);
}

void Sheet::note(glm::vec2 corner, std::string_view text) const {
    ui.text().write(corner, text, TextSize::note, theme::quiet_text);
}

void Sheet::rule(float y) const { add_box(ui.mesh(), {{left, y - 1}, {right, y + 1}}, theme::line); }

void Sheet::toggle(std::string_view name, std::string_view text, bool& on) const {
    if (ui.button(box(name), text, on)) on = !on;
}

}  // namespace vergence::detail::menu_page
