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

namespace vergence::detail {

/// The settings menu's widgets. Everything has a fixed place, so that a recorded laser always finds it.
class MenuPage {
public:
    static constexpr Extent size{1200, 1176};

    /// A line at the foot of the page. There is room for four.
    struct Fact {
        std::string_view name;
        std::string value;
    };

    /// The buttons that change no setting.
    enum class Request { none, centre_view, close, exit };

    /// In pixels. `along` runs from the item's left edge, 0, to its right, 1.
    static std::optional<glm::vec2> pixel_of(std::string_view item, float along);

    /// Inside a panel's window. `settings` stay valid, whatever the user does. With no `timing` the graph is blank.
    Request show(Settings& settings, const std::function<Extent(float quality)>& eye_size_at,
                 std::span<const Fact> facts, const Timing* timing);

    /// For when the page is closed in the middle of one.
    void drop_drag() { dragged_percent_.reset(); }

private:
    void show_quality(Settings& settings, const std::function<Extent(float quality)>& eye_size_at);

    /// New targets are costly, so the quality changes only when its slider is let go.
    std::optional<int> dragged_percent_;
};

}  // namespace vergence::detail
