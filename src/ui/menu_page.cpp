#include "ui/menu_page.hpp"

#include <algorithm>
#include <cmath>

namespace vergence::detail::menu_page {
namespace {

void show_background(MenuWidgets& ui) {
    constexpr float radius = 32;
    const PixelBox whole{{0, 0}, {size.width, size.height}};
    add_box(ui.mesh(), whole, theme::background, radius);
    add_border(ui.mesh(), whole, theme::line, radius, 2);
}

void show_height(const Sheet& sheet, float& height) {
    constexpr float centimetres = 100 * Settings::most_height;
    sheet.label(row::height, "Height");
    if (const auto drag = sheet.ui.drag(sheet.box("height")))
        height = std::round((2 * drag->share - 1) * centimetres) / 100;
    if (sheet.ui.button(sheet.box("reset_height"), "Reset")) height = 0.0F;
    sheet.ui.slider(sheet.box("height"), (height / Settings::most_height + 1) / 2,
                    ShortText("{:+} cm", std::lround(100 * height)));
}

void show_player_page(const Sheet& sheet, Settings& settings, const Comfort& now) {
    const auto choice = [&](std::string_view name, std::string_view text, auto value, auto current, auto& chosen) {
        if (sheet.ui.button(sheet.box(name), text, value == current)) chosen = value;
    };
    ComfortChoices& chosen = settings.comfort;
    sheet.label(row::turning, "Turning");
    choice("snap_turn", "In steps", Turning::snap, now.turning, chosen.turning);
    choice("smooth_turn", "Smooth", Turning::smooth, now.turning, chosen.turning);

    sheet.label(row::moving, "Moving");
    choice("teleport", "Teleport", Moving::teleport, now.moving, chosen.moving);
    choice("by_head", "Walk by head", Moving::by_head, now.moving, chosen.moving);
    choice("by_hand", "Walk by hand", Moving::by_hand, now.moving, chosen.moving);
    if (now.moving != Moving::teleport && sheet.shows("moving")) {
        sheet.note({column, row::moving + item_height + 14}, now.dominant_hand == Hand::right
                                                                 ? "The left stick walks, and the right one turns"
                                                                 : "The right stick walks, and the left one turns");
    }

    sheet.label(row::vignette, "Vignette");
    if (sheet.ui.button(sheet.box("vignette"), now.vignette ? "On" : "Off", now.vignette))
        chosen.vignette = !now.vignette;
    if (sheet.shows("vignette")) sheet.note({620, row::vignette + 17}, "Narrows the view while you move");

    sheet.label(row::hand, "Dominant hand");
    choice("left_hand", "Left", Hand::left, now.dominant_hand, chosen.dominant_hand);
    choice("right_hand", "Right", Hand::right, now.dominant_hand, chosen.dominant_hand);
    show_height(sheet, settings.height);
}

void show_program_item(MenuWidgets& ui, ProgramItem& entry, PixelBox box) {
    MenuItem& item = entry.item;
    const float before = item.value;
    std::string_view label = item.label;
    const float room = item.kind == MenuItem::Kind::button ? box.size().x - 16 : box.min.x - left - 16;
    std::string_view rest = label;
    for (float width = 0; !rest.empty() && width + static_cast<float>(TextSize::body) < room;)
        width += MenuText::width(take_letter(rest));
    label.remove_suffix(rest.size());

    if (item.kind == MenuItem::Kind::button) {
        entry.changed = ui.button(box, label);
        return;
    }
    ui.text().write({left, box.min.y + MenuWidgets::padding.y}, label);
    if (item.kind == MenuItem::Kind::toggle) {
        if (ui.button(box, before != 0.0F ? "On" : "Off", before != 0.0F)) item.value = before != 0.0F ? 0.0F : 1.0F;
    } else {
        if (const auto drag = ui.drag(box)) item.value = std::lerp(item.least, item.most, drag->share);
        ui.slider(box, (item.value - item.least) / (item.most - item.least), ShortText("{:.4g}", item.value));
    }
    entry.changed = item.value != before;
}

}  // namespace

std::optional<glm::vec2> Contents::pixel_of(std::string_view name, float along) const {
    std::optional<PixelBox> box;
    const auto own =
        std::ranges::find(items, name, [](const ProgramItem& entry) -> std::string_view { return entry.item.name; });
    if (own != items.end() && page == MenuPage::program && !hidden.contains(name))
        box = program_box(static_cast<std::size_t>(own - items.begin()));
    if (const Item* item = find_item(name);
        item != nullptr && item->page.value_or(page) == page && !is_hidden(*item, hidden))
        box = item->box();
    return box ? std::optional(box->min + box->size() * glm::vec2(along, 0.5F)) : std::nullopt;
}

Request show(MenuWidgets& ui, Contents& contents, Settings& settings, const Status& status) {
    if (!status.has_background) show_background(ui);
    ui.text().write({left, row::title}, "Settings", TextSize::heading, theme::accent);
    const MenuPage page = contents.page;
    const Sheet sheet(ui, page, contents.hidden);
    const auto tab = [&](std::string_view name, std::string_view text, MenuPage its) {
        if (ui.button(sheet.box(name), text, its == page)) contents.page = its;
    };
    tab("display_page", "Display", MenuPage::display);
    tab("player_page", "Player", MenuPage::player);
    if (!contents.items.empty()) tab("program_page", "More", MenuPage::program);

    Request request = Request::none;
    if (page == MenuPage::display) {
        show_display_page(sheet, settings, status);
        if (ui.button(sheet.box("centre_view"), "Centre view")) request = Request::centre_view;
    }
    if (page == MenuPage::player) show_player_page(sheet, settings, status.comfort);
    for (std::size_t i = 0; page == MenuPage::program && i < contents.items.size(); ++i) {
        if (!contents.hidden.contains(contents.items[i].item.name))
            show_program_item(ui, contents.items[i], program_box(i));
    }
    if (ui.button(sheet.box("close"), "Close")) request = Request::close;
    if (ui.button(sheet.box("exit"), "Exit", false, theme::danger)) request = Request::exit;
    return request;
}

}  // namespace vergence::detail::menu_page
