#include "overlay/overlay_targets.hpp"

#include <algorithm>

namespace vergence::detail {
namespace {

// Metres.
constexpr float hover_reach = 0.05F;
constexpr float deepest_press = 0.2F;
constexpr float longest_step = 0.15F;  // More in one frame is a jump in tracking.

bool is_on(Role device, const PlacedOverlay& overlay) {
    return overlay.options.anchor == Anchor::device && overlay.options.device == device;
}

bool blocks(const PlacedOverlay& overlay, const Ray& sight) {
    const OverlayOptions& options = overlay.options;
    const auto hit = overlay.state->is_laser ? std::nullopt : overlay.shape->hit(sight);
    if (!hit || options.blocks_pointers) return hit && *options.blocks_pointers;
    if (options.alpha < 0.8F || options.eyes == OverlayEyes::left || options.eyes == OverlayEyes::right) return false;
    if (!overlay.opacity) return options.anchor != Anchor::head;
    const auto [from, to] = part_for(options, Eye::left);
    return overlay.opacity->is_opaque_at(glm::mix(from, to, hit->uv));
}

}  // namespace

bool OverlayTargets::is_seen(const PlacedOverlay& overlay) const {
    return overlay.shape && !overlay.state->left_out && !overlay.in_dashboard &&
           (overlay.options.above_fade || !is_faded_);
}

bool OverlayTargets::takes_pointers(const PlacedOverlay& overlay) const {
    return is_seen(overlay) && (overlay.options.mouse_input || overlay.options.movable);
}

std::optional<OverlayTarget> OverlayTargets::if_uncovered(const std::optional<OverlayTarget>& target,
                                                          glm::vec3 eyes) const {
    if (!target) return std::nullopt;
    const Ray sight{eyes, target->hit.point - eyes};
    const auto covers = [&](const PlacedOverlay& other) { return is_seen(other) && blocks(other, sight); };
    const auto above = overlays_.subspan(static_cast<std::size_t>(target->overlay - overlays_.data()) + 1);
    return std::ranges::any_of(above, covers) ? std::nullopt : target;
}

std::optional<OverlayTarget> OverlayTargets::along(const Ray& ray, glm::vec3 eyes, Role own) const {
    std::optional<OverlayTarget> top;
    for (const PlacedOverlay& overlay : overlays_) {
        if (!takes_pointers(overlay) || is_on(own, overlay)) continue;
        if (const auto hit = overlay.shape->hit(ray)) top = {&overlay, *hit};
    }
    return if_uncovered(top, eyes);
}

std::optional<OverlayTarget> OverlayTargets::under_tip(glm::vec3 tip, std::optional<glm::vec3> before,
                                                       std::uint64_t pressing, glm::vec3 eyes, Role own) const {
    std::optional<OverlayTarget> top;
    for (const PlacedOverlay& overlay : overlays_) {
        const auto hit = takes_pointers(overlay) && !is_on(own, overlay) ? overlay.shape->nearest(tip) : std::nullopt;
        if (!hit || hit->distance > hover_reach || hit->distance < -deepest_press) continue;
        const auto came_from =
            before && glm::distance(*before, tip) < longest_step ? overlay.shape->nearest(*before) : std::nullopt;
        if (hit->distance > 0.0F || overlay.label->id == pressing || (came_from && came_from->distance > 0.0F))
            top = {&overlay, *hit};
    }
    return if_uncovered(top, eyes);
}

}  // namespace vergence::detail
