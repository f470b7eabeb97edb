#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <glm/vec2.hpp>

#include <vergence/pixels.hpp>
#include <vergence/settings.hpp>
#include <vergence/timing.hpp>

#include "ui/menu_widgets.hpp"

/// The settings menu's page. Everything has a fixed place, so that a recorded laser always finds it.
namespace vergence::detail::menu_page {

inline constexpr Extent size{1200, 1176};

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
    bool can_adapt = false;
    bool has_background = false;  ///< A picture is drawn there already.
};

/// The buttons that change no setting.
enum class Request { none, centre_view, close, exit };

/// In pixels. `along` runs from the item's left edge, 0, to its right, 1.
std::optional<glm::vec2> pixel_of(std::string_view item, float along);

/// `settings` stay valid, whatever the user does.
Request show(MenuWidgets& ui, Settings& settings, const Status& status);

}  // namespace vergence::detail::menu_page
