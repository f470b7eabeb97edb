#pragma once

#include <optional>
#include <span>

#include "overlay/overlay_registry.hpp"

namespace vergence::detail {

/// Where a pointer is on an overlay.
struct OverlayTarget {
    const PlacedOverlay* overlay = nullptr;
    PanelHit hit;
};

/// Finds what pointers are on, among the overlays that the user can see. Points are in tracking space.
class OverlayTargets {
public:
    /// `overlays` run from the bottom up.
    OverlayTargets(std::span<const PlacedOverlay> overlays, bool is_faded) : overlays_(overlays), is_faded_(is_faded) {}

    bool takes_pointers(const PlacedOverlay& overlay) const;

    /// The top one on a ray, unless another hides that spot from `eyes`. One that is on the device `own` is left out.
    std::optional<OverlayTarget> along(const Ray& ray, glm::vec3 eyes, Role own = Role::none) const;

    /// The same for a tip that is close in front of one, or has gone a little way through it since it was at `before`.
    /// A tip that is `pressing` the overlay with that id may be there already.
    std::optional<OverlayTarget> under_tip(glm::vec3 tip, std::optional<glm::vec3> before, std::uint64_t pressing,
                                           glm::vec3 eyes, Role own) const;

private:
    bool is_seen(const PlacedOverlay& overlay) const;
    std::optional<OverlayTarget> if_uncovered(const std::optional<OverlayTarget>& target, glm::vec3 eyes) const;

    std::span<const PlacedOverlay> overlays_;
    bool is_faded_;
};

}  // namespace vergence::detail
