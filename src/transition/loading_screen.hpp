#pragma once

#include <optional>

#include <vergence/transition_options.hpp>

#include "overlay/overlay_registry.hpp"

namespace vergence::detail {

/// Options for a flat panel above the fade. `facing` is the head's position and yaw.
OverlayOptions loading_panel_options(const LoadingPanel& panel, const Pose& facing);

/// A transition's picture and progress bar, as overlays.
class LoadingScreen {
public:
    static Result<LoadingScreen> create(OverlayRegistry& overlays, Graphics graphics, const TransitionOptions& options);

    /// They stay where the first `facing` puts them.
    Result<> update(const Pose& facing, float alpha, float progress);
    void face(const Pose& facing) { facing_ = facing; }

private:
    Result<> create_bar(OverlayRegistry& overlays, const TransitionOptions& options);
    Result<> fill_bar(float progress);

    Graphics graphics_;
    LoadingPanel picture_panel_;
    LoadingPanel bar_panel_;
    std::optional<Pose> facing_;
    std::optional<Overlay> picture_;
    std::optional<Overlay> bar_;
    Texture bar_empty_;
    Texture bar_full_;
    Texture bar_now_;
    std::optional<float> drawn_progress_;
};

}  // namespace vergence::detail
