#include "overlay/laser.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <utility>

#include "base/try.hpp"

namespace vergence::detail {
namespace {

/// Metres. A beam that is shorter, or that passes closer to the head, has no side to show.
constexpr float least_length = 0.01F;

/// From the hand on the left. Its shape never changes, since that would take a new swapchain; so a beam's thickness
/// follows its length, and is about 4 mm at a metre.
Pixels paint_beam() {
    constexpr std::uint32_t length = 768;
    constexpr std::array across{0.0F, 0.5F, 1.0F, 1.0F, 0.5F, 0.0F};
    Pixels beam{{length, across.size()}};
    for (const float strength : across) {
        for (std::uint32_t x = 0; x < length; ++x) {
            const float along = std::min(1.0F, 4.0F * static_cast<float>(x) / length);
            beam.rgba.insert(beam.rgba.end(), {96, 180, 255, static_cast<std::uint8_t>(220 * strength * along)});
        }
    }
    return beam;
}

}  // namespace

Result<> Laser::show(OverlayRegistry& overlays, glm::vec3 from, glm::vec3 to, glm::vec3 head,
                     const OverlayOptions& panel) {
    const float length = glm::distance(from, to);
    const glm::vec3 across = glm::cross(head - from, to - from);
    if (length < least_length || glm::length(across) < least_length * length) {
        hide();
        return {};
    }
    if (!overlay_) VERGENCE_TRY(store(overlays.add(std::string(laser_key_prefix).append(name(hand_)), {}), overlay_));
    const glm::vec3 x = (to - from) / length;
    const glm::vec3 y = glm::normalize(across);
    VERGENCE_TRY(
        overlay_->set_options({.pose = Pose{(from + to) / 2.0F, glm::quat_cast(glm::mat3(x, y, glm::cross(x, y)))},
                               .distance = 0.0F,
                               .width = length,
                               .sort_order = std::min(panel.sort_order, INT_MAX - 1) + 1,
                               .above_fade = panel.above_fade,
                               .curved = false,
                               .antialias = false}));
    static const Pixels beam = paint_beam();
    return std::exchange(shown_, true) ? Result<>{} : overlay_->show(beam);
}

void Laser::hide() {
    if (std::exchange(shown_, false)) overlay_->hide();
}

}  // namespace vergence::detail
