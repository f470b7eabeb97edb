#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <vergence/overlay.hpp>

#include "base/signal.hpp"
#include "graphics/layer.hpp"
#include "overlay/mouse_tracker.hpp"
#include "overlay/opacity_map.hpp"
#include "overlay/overlay_placement.hpp"

namespace vergence::detail {

class OverlayRegistry;

inline constexpr std::array all_pointers{Pointer::left_hand, Pointer::right_hand, Pointer::desktop};

inline constexpr std::string_view laser_key_prefix = "vergence.laser.";

/// What the program has set of an overlay.
struct OverlayContent {
    OverlayOptions options;
    std::shared_ptr<const PanelLabel> label;
    Texture picture;
    Blend blend = Blend::straight;
    std::uint64_t picture_revision = 0;
    std::optional<OpacityMap> opacity;  ///< Known only of pixels.
};

/// Pixels on their way from any thread to the GPU. Their memory goes round, so video allocates nothing.
struct WaitingPixels {
    Pixels newest;
    Pixels spare;
    Pixels sending;  ///< For the thread that submits alone, with no lock.
    Blend blend = Blend::straight;
    bool is_new = false;
    std::uint64_t overruled = 0;  ///< Counts the other ways in which the picture was set.

    void overrule() {
        is_new = false;
        ++overruled;
    }
};

struct OverlayState {
    std::shared_ptr<OverlayRegistry> registry;
    std::string key;
    std::atomic<bool> left_out = false;
    bool is_laser = false;  ///< One of the session's own.

    // Under the registry's lock.
    OverlayContent content;
    Texture uploaded;
    WaitingPixels waiting;

    // For the session's thread alone.
    std::array<MouseTracker, all_pointers.size()> trackers;
    bool laser_was_pressed = false;
    std::vector<MouseEvent> mouse_events;
    std::size_t events_handled = 0;
    Signal<const MouseEvent&> mouse_handlers;
};

/// A copy of how an overlay stands, to work from with no lock held.
struct PlacedOverlay : OverlayContent {
    std::shared_ptr<OverlayState> state;
    std::optional<PanelShape> shape;  ///< In tracking space. Absent while it is hidden.
    bool in_dashboard = false;
    Pose head;                          ///< That it was placed by, if it is anchored to that.
    bool covered = false;               ///< By an opaque fade. It keeps its place among the layers, and is not sent.
    std::optional<glm::quat> sphere{};  ///< In place of `shape`: how it is turned in tracking space.

    bool is_shown() const { return shape || sphere; }
};

/// A session's overlays, and what they are placed by. They keep it if they outlive the session. Any thread may call it.
class OverlayRegistry : public std::enable_shared_from_this<OverlayRegistry> {
public:
    explicit OverlayRegistry(Graphics graphics)
        : graphics_(std::move(graphics)), longest_side_(graphics_ ? graphics_->traits().longest_side : 0) {}

    Result<Overlay> add(std::string key, const OverlayOptions& options);
    std::optional<Overlay> find(std::string_view key) const;

    /// An error if the session has none, or has closed.
    Result<Graphics> graphics() const;
    std::uint32_t longest_side() const { return longest_side_; }  ///< Of a picture, in pixels.

    /// Lets go of the device and of every picture, so that a kept overlay holds nothing of the program's.
    void close();

    template <class Change>
    void set_anchors(Change change) {
        const std::scoped_lock lock(mutex_);
        change(anchors_);
    }
    Rig rig() const;

    /// Calls `change(state)` under the lock, unless the session has closed. What it replaces, it must hand back.
    template <class Change>
    Result<> edit(OverlayState& state, Change change) {
        const std::scoped_lock lock(mutex_);
        if (!graphics_) return fail(refusal());
        change(state);
        return {};
    }

    /// Uploads the pixels and shows them, unless the picture has been set since `overruled` was read.
    Result<> upload(OverlayState& state, const Pixels& pixels, Blend blend, std::uint64_t overruled);

    /// On the thread that submits.
    Result<> upload_waiting();

    /// Carries it through a motion of tracking space.
    void move(OverlayState& state, const Pose& by);

    PlacedOverlay place(std::shared_ptr<OverlayState> state) const;

    /// Appends them all, from the bottom up. Clear the list soon, since it keeps them alive.
    void place_all(std::vector<PlacedOverlay>& placed);

private:
    struct Entry {
        std::string key;
        std::weak_ptr<OverlayState> state;
    };

    Error refusal() const;
    PlacedOverlay place_locked(std::shared_ptr<OverlayState> state) const;

    mutable std::mutex mutex_;
    Graphics graphics_;
    const std::uint32_t longest_side_;
    bool is_closed_ = false;
    AnchorPoses anchors_;
    std::vector<Entry> entries_;
    std::uint64_t last_id_ = 0;
    std::vector<std::shared_ptr<OverlayState>> uploading_;  ///< For `upload_waiting` alone.
};

}  // namespace vergence::detail
