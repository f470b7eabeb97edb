#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include <vergence/pixels.hpp>
#include <vergence/settings.hpp>
#include <vergence/timing.hpp>

#include "ui/menu_sheet.hpp"

/// The settings menu's pages.
namespace vergence::detail::menu_page {

/// A line at the foot of the page. There is room for four.
struct Fact {
    std::string name;
    std::string value;
};

/// What the page shows beside the settings.
struct Status {
    std::function<Extent(float quality)> eye_size_at;
    std::span<const Fact> facts;
    const Timing* timing = nullptr;  ///< With none the graph is blank.
    std::string_view save_failure;
    Comfort comfort;  ///< As it is now.
    bool can_adapt = false;
    bool can_foveate = false;
    bool has_background = false;  ///< A picture is drawn there already.
};

/// The buttons that change no setting.
enum class Request { none, centre_view, close, exit };

struct ProgramItem {
    MenuItem item;
    bool changed = false;  ///< By the user, in this frame.
};

/// What the program has made of the menu, and where the user is in it.
struct Contents {
    MenuPage page = MenuPage::display;
    Hidden hidden;
    std::vector<ProgramItem> items;

    /// `along` runs from the item's left edge, 0, to its right, 1. Absent unless it is shown on this page.
    std::optional<glm::vec2> pixel_of(std::string_view name, float along) const;
};

/// `settings` stay valid, whatever the user does.
Request show(MenuWidgets& ui, Contents& contents, Settings& settings, const Status& status);

void show_display_page(const Sheet& sheet, Settings& settings, const Status& status);

}  // namespace vergence::detail::menu_page
