#include "scene/narrow_view.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>

namespace vergence::detail {
namespace {

/// As a tangent: about 2.5° where the narrow view ends.
constexpr float soft_edge = 0.05F;

/// The cosine of 75°. What is further from the eye's own axis counts as there, since its tangent has no bound.
constexpr float least_cosine = 0.26F;

/// The least and the greatest tangent of a cone round `axis`, which is of unit length.
std::pair<glm::vec2, glm::vec2> bounds_of_cone(glm::vec3 axis, float angle) {
    constexpr int sides = 32;
    const glm::vec3 across = glm::normalize(glm::vec3(-axis.z, 0.0F, axis.x) + glm::vec3(1e-6F, 0.0F, 0.0F));
    const glm::vec3 up = glm::cross(across, axis);
    glm::vec2 low(INFINITY);
    glm::vec2 high(-INFINITY);
    for (int side = 0; side < sides; ++side) {
        const float around = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
        const glm::vec3 way =
            std::cos(angle) * axis + std::sin(angle) * (std::cos(around) * across + std::sin(around) * up);
        const glm::vec2 tangent = glm::vec2(way) / std::max(-way.z, least_cosine);
        low = glm::min(low, tangent);
        high = glm::max(high, tangent);
    }
    return {low, high};
}

glm::vec2 as_vector(Extent size) { return {size.width, size.height}; }

}  // namespace

Frustum WholePicture::frustum_of(const Rect& part) const {
    const glm::vec2 corner(part.x, part.y);
    const glm::vec2 top_left = frustum.from_uv(corner / as_vector(size));
    const glm::vec2 bottom_right = frustum.from_uv((corner + as_vector(part.size)) / as_vector(size));
    return {top_left.x, bottom_right.x, bottom_right.y, top_left.y};
}

Extent narrow_size(const PerEye<EyeGeometry>& eyes, const Framing& framing, Extent whole, float angle) {
    const PerEye<EyeLayout> layouts = lay_out({eyes.left.frustum, eyes.right.frustum}, framing, whole);
    glm::vec2 share(0.0F);
    for (const Eye eye : both_eyes) {
        const auto [low, high] =
            bounds_of_cone(glm::conjugate(eyes[eye].pose.orientation) * glm::vec3(0, 0, -1), angle);
        const glm::vec2 span = framing.mode == FrustumMode::symmetric ? 2.0F * glm::max(-low, high) : high - low;
        const Frustum& all = layouts[eye].rendered;
        share = glm::max(share, (span + 2 * soft_edge) / glm::vec2(all.width(), all.height()));
    }
    // As many pixels are left on each side, so that a centred view stays on the pixels. One is for rounding its place.
    const glm::uvec2 left_out(glm::max(as_vector(whole) * (1.0F - share) / 2.0F - 1.0F, 0.0F));
    return {whole.width - 2 * left_out.x, whole.height - 2 * left_out.y};
}

Rect place_narrow(const WholePicture& whole, Extent size, glm::vec3 gaze, float angle) {
    const auto [low, high] = bounds_of_cone(gaze, angle);
    const glm::vec2 room = as_vector(whole.size) - as_vector(size);
    const auto pixel_at = [&](glm::vec2 tangent) { return whole.frustum.to_uv(tangent) * as_vector(whole.size); };

    // Far to one side the cone outgrows the view, and leans outward. The gaze itself then stays near the middle.
    const glm::vec2 spot = pixel_at(glm::vec2(gaze) / std::max(-gaze.z, least_cosine));
    const glm::vec2 lean = as_vector(size) / 8.0F;
    const glm::vec2 middle = glm::clamp(pixel_at((low + high) / 2.0F), spot - lean, spot + lean);
    const glm::uvec2 corner(glm::clamp(glm::round(middle - as_vector(size) / 2.0F), glm::vec2(0.0F), room));
    return {corner.x, corner.y, size};
}

Frustum inside_soft_edge(const Frustum& narrow, const Frustum& whole) {
    const auto inset = [](float side, float end, float way) {
        return std::abs(side - end) < 1e-5F ? side : side + way * soft_edge;
    };
    return {inset(narrow.left, whole.left, 1), inset(narrow.right, whole.right, -1),
            inset(narrow.bottom, whole.bottom, 1), inset(narrow.top, whole.top, -1)};
}

}  // namespace vergence::detail
