#include "interaction/ground.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace vergence::detail {
namespace {

constexpr float above_the_eyes = 0.1F;

/// Metres from the middle of the feet, which comes first. No three lie on a line, as a gap between planks does.
constexpr std::array<glm::vec3, 5> footprint{
    {{0, 0, 0}, {0.09F, 0, 0.03F}, {-0.02F, 0, 0.1F}, {-0.07F, 0, -0.06F}, {0.05F, 0, -0.085F}}};

}  // namespace

std::optional<float> ground_at(glm::vec3 spot, float depth, const InteractionContext& context) {
    const float step = context.options.step_height;
    std::array<float, footprint.size()> heights{};
    std::size_t count = 0;
    glm::vec3 normals(0.0F);
    for (const glm::vec3 aside : footprint) {
        const auto hit = context.cast(spot + aside + step * upward, spot + aside - depth * upward);
        if (!hit || !hit->walkable) continue;
        const Ray surface = context.surface(*hit);
        heights[count++] = surface.origin.y;
        normals += surface.direction;
    }
    if (2 * count < footprint.size()) return std::nullopt;
    if (!(glm::normalize(normals).y >= std::cos(context.options.steepest_ground))) return std::nullopt;

    // The third highest, since it takes most of the rays to bear the user.
    std::fill(heights.begin() + static_cast<std::ptrdiff_t>(count), heights.end(), -INFINITY);
    std::ranges::sort(heights);
    return heights[footprint.size() / 2];
}

bool can_stand_on(const SurfaceHit& hit, const InteractionContext& context) {
    const InteractionOptions& options = context.options;
    const auto [spot, normal] = context.surface(hit);
    if (!hit.walkable || normal.y <= 0.1F || !ground_at(spot, options.step_height, context)) return false;
    const float headroom = std::max(options.headroom, context.eye_height() + above_the_eyes);
    if (context.cast(spot + 0.02F * upward, spot + headroom * upward)) return false;

    constexpr int ways = 8;
    for (int way = 0; way < ways; ++way) {
        const glm::vec3 aside = from_yaw(2 * std::numbers::pi_v<float> * static_cast<float>(way) / ways) *
                                glm::vec3(options.elbow_room, 0, 0);
        // Upward for table tops and rails, and outward for walls.
        if (context.cast(spot + options.step_height * upward + aside, spot + headroom * upward + aside)) return false;
        for (const float height : {options.step_height, headroom}) {
            if (context.cast(spot + height * upward, spot + height * upward + aside)) return false;
        }
    }
    return true;
}

}  // namespace vergence::detail
