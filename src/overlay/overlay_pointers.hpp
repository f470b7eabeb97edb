#pragma once

#include <array>
#include <span>
#include <vector>

#include <vergence/input.hpp>

#include "overlay/overlay_registry.hpp"
#include "runtime/snapshot.hpp"

namespace vergence::detail {

/// Turns the hands' aims, the desktop's mouse and a dashboard's laser into overlays' mouse events.
class OverlayPointers {
public:
    /// What is not finite is taken for no ray, and no scrolling.
    void set_desktop_pointer(const DesktopPointer& pointer);

    /// Once a frame, before the input's update, so that a click on an overlay is kept from the scene.
    void aim(OverlayRegistry& overlays, std::span<const Device> devices, bool focused, Input& input);

    /// Once the program has seen them.
    void forget_events(OverlayRegistry& overlays);

    /// After the input's update. It adds to the events, and runs the handlers.
    void point(OverlayRegistry& overlays, const Input& input, std::span<const TabPointer> lasers, Seconds elapsed);

private:
    struct Aim {
        std::uint64_t overlay = 0;  ///< A `PanelLabel::id`.
        glm::vec2 position{0.0F};
    };

    DesktopPointer desktop_;
    bool desktop_was_pressed_ = false;
    std::array<Aim, all_pointers.size()> aims_;
    std::vector<PlacedOverlay> placed_;  ///< Empty between calls; a member, so that its memory is kept.
};

}  // namespace vergence::detail
