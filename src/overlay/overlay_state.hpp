#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <vergence/overlay.hpp>

#include "base/signal.hpp"
#include "graphics/graphics_device.hpp"
#include "graphics/layer.hpp"
#include "overlay/mouse_tracker.hpp"
#include "overlay/overlay_placement.hpp"

namespace vergence::detail {

/// What a session's overlays share, and keep if they outlive it. The lock is for a frame that another thread submits.
struct OverlayShared {
    std::mutex mutex;
    Graphics graphics;
    AnchorPoses anchors;
    bool has_dashboard = false;
};

inline constexpr std::array all_pointers{Pointer::left_hand, Pointer::right_hand, Pointer::desktop};

struct OverlayState {
    std::shared_ptr<OverlayShared> shared;
    std::string key;

    // Under the shared lock.
    OverlayOptions options;
    std::shared_ptr<const PanelLabel> label;
    Texture picture;
    AlphaKind alpha_kind = AlphaKind::straight;
    std::uint64_t picture_revision = 0;
    bool left_out = false;

    // For the session's thread alone.
    Texture uploaded;
    std::array<MouseTracker, all_pointers.size()> trackers;
    bool laser_was_pressed = false;
    std::vector<MouseEvent> mouse_events;
    Signal<const MouseEvent&> mouse_handlers;

    Blend blend() const { return alpha_kind == AlphaKind::straight ? Blend::straight : Blend::premultiplied; }

    bool in_dashboard() const { return options.anchor == Anchor::dashboard && shared->has_dashboard; }

    std::optional<PanelShape> shape() const {
        return picture && options.alpha > 0.0F ? place(options, picture->spec().size, shared->anchors) : std::nullopt;
    }
};

}  // namespace vergence::detail
