#include "overlay/overlay_layers.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <vergence/log.hpp>

namespace vergence::detail {
namespace {

/// Hidden overlays keep their swapchains, so that showing one again is quick. But Monado has only 256 for a program.
constexpr std::size_t most_hidden = 16;

void leave_out_past(std::span<const PlacedOverlay> overlays, std::size_t room) {
    // Menus come first, then the rest from the top down.
    for (const bool menus : {true, false}) {
        for (std::size_t left = overlays.size(); left > 0; --left) {
            const PlacedOverlay& overlay = overlays[left - 1];
            if ((overlay.options.above_fade && overlay.options.mouse_input) != menus) continue;
            const std::size_t needed =
                overlay.shape ? OverlaySurface::layers_needed(overlay.options) : (overlay.sphere ? 1 : 0);
            const bool fits = needed <= room;
            room -= fits ? needed : 0;
            if (overlay.state->left_out.exchange(!fits) || fits) continue;
            log(LogLevel::warning,
                fmt::format("the overlay \"{}\" is left out: the runtime takes no more layers", overlay.state->key));
        }
    }
}

}  // namespace

Result<> OverlayLayers::add(const LayerFrame& frame, std::span<const PlacedOverlay> overlays, std::size_t room,
                            std::vector<Layer>& layers, std::size_t& fade_index) {
    ++frames_;
    leave_out_past(overlays, room);

    Result<> added;
    fade_index = layers.size();
    for (const PlacedOverlay& overlay : overlays) {
        if (!overlay.is_shown() || overlay.covered || overlay.state->left_out) continue;
        Entry& entry = entries_[overlay.label->id];
        entry.overlay = overlay.state;
        entry.last_shown = frames_;
        // One overlay's failure must not take the others away, least of all the menu.
        Result<> result = overlay.shape ? entry.surface.add_layers(frame, overlay, layers)
                                        : entry.sphere.add_layer(frame, overlay, layers);
        if (!result) added = std::move(result);
        if (!overlay.options.above_fade) fade_index = layers.size();
        if (!added && added.error().code == ErrorCode::runtime_lost) break;
    }
    keep_only_hidden(added ? most_hidden : 0);  // A failure may be for want of swapchains.
    return added;
}

void OverlayLayers::keep_only_hidden(std::size_t most) {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.overlay.expired(); });
    const auto last_shown = [](const auto& entry) { return entry.second.last_shown; };
    auto hidden = entries_.size() - static_cast<std::size_t>(std::ranges::count(entries_, frames_, last_shown));
    for (; hidden > most; --hidden) entries_.erase(std::ranges::min_element(entries_, {}, last_shown));
}

}  // namespace vergence::detail
