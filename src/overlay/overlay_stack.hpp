#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <vergence/input.hpp>

#include "overlay/overlay_state.hpp"
#include "overlay/overlay_surface.hpp"

namespace vergence::detail {

/// A session's overlays, from the bottom up.
class OverlayStack {
public:
    explicit OverlayStack(Graphics graphics);

    Result<Overlay> add(std::string key, const OverlayOptions& options);
    std::optional<Overlay> find(std::string_view key) const;

    /// Once a frame, in this order. `aim` comes before the input's update, to keep clicks on an overlay from the
    /// scene; `point` comes after it, and runs the handlers.
    template <class Change>
    void set_anchors(Change change) {
        const std::scoped_lock lock(shared_->mutex);
        change(shared_->anchors);
    }
    void aim(Input& input, bool focused);
    void point(const Input& input, Seconds elapsed);

    /// Before them: what the runtime has, and says in this frame, of its dashboard.
    void set_dashboard(bool exists, const Snapshot& snapshot);

    void set_desktop_pointer(const DesktopPointer& pointer);

    /// Adds the layers of as many as there is room for. `fade_index` becomes the place in `layers` for the fade.
    Result<> add_layers(const LayerFrame& frame, std::size_t room, std::vector<Layer>& layers, std::size_t& fade_index);

    /// Calls `look(overlay, shape)` for each one that shows in the room, from the bottom up. For whoever holds the open
    /// frame.
    template <class Look>
    void visit(Look look) {
        const std::scoped_lock lock(shared_->mutex);
        gather(submitted_);
        for (const Live& live : submitted_) {
            if (live.shape && !live.overlay->in_dashboard()) look(*live.overlay, *live.shape);
        }
        submitted_.clear();
    }

    void drop_swapchains();

private:
    struct Entry {
        std::weak_ptr<OverlayState> overlay;
        OverlaySurface surface;
    };
    struct Live {
        std::shared_ptr<OverlayState> overlay;
        std::size_t entry = 0;
        std::optional<PanelShape> shape;
    };
    struct Aim {
        const OverlayState* overlay = nullptr;
        glm::vec2 position{0.0F};
    };

    /// With the shared lock held.
    void gather(std::vector<Live>& live) const;
    void leave_out_past(std::size_t room);
    void follow_laser(OverlayState& tab, bool listens) const;

    std::shared_ptr<OverlayShared> shared_;
    std::vector<Entry> entries_;
    std::uint64_t last_id_ = 0;
    std::vector<TabPointer> tab_pointers_;

    DesktopPointer desktop_;
    bool desktop_was_pressed_ = false;
    std::array<Aim, all_pointers.size()> aims_;

    // Each holds its overlays only for the span of a call; they are members so that their memory is kept.
    std::vector<Live> pointed_;
    std::vector<Live> submitted_;
};

}  // namespace vergence::detail
