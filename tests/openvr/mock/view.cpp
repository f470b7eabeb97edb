#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

#include "openvr/mock/steamvr.hpp"

// What the user sees, by following a ray through each pixel.
namespace steamvr {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;

/// Linear.
vec4 texel(const Picture& picture, glm::ivec2 place) {
    static const auto decoded = [] {
        std::array<float, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i)
            table[i] = glm::convertSRGBToLinear(vec3(static_cast<float>(i) / 255)).x;
        return table;
    }();
    const glm::ivec2 size(picture.size.width, picture.size.height);
    place = glm::clamp(place, glm::ivec2(0), size - 1);
    const std::size_t index =
        std::size_t{picture.size.width} * (picture.is_bottom_up ? size.y - 1 - place.y : place.y) + place.x;
    if (picture.format == Picture::Format::rgba16_float) {
        std::uint64_t halves = 0;
        std::memcpy(&halves, &picture.bytes[8 * index], sizeof halves);
        return glm::unpackHalf4x16(halves);
    }
    const std::uint8_t* const rgba = &picture.bytes[4 * index];
    return {decoded[rgba[0]], decoded[rgba[1]], decoded[rgba[2]], static_cast<float>(rgba[3]) / 255};
}

/// `uv` is from the top left.
vec4 sample(const Picture& picture, vec2 uv) {
    if (picture.bytes.empty()) return vec4(0.0F);
    const vec2 exact = uv * vec2(picture.size.width, picture.size.height) - 0.5F;
    const glm::ivec2 first(glm::floor(exact));
    const vec2 share = exact - vec2(first);
    const auto row = [&](int y) {
        return glm::mix(texel(picture, {first.x, y}), texel(picture, {first.x + 1, y}), share.x);
    };
    return glm::mix(row(first.y), row(first.y + 1), share.y);
}

/// Where a ray, in the overlay's own space, meets it. It may be outside 0 to 1.
std::optional<vec2> hit(const Overlay& overlay, vec3 from, vec3 way) {
    if (overlay.placing == vr::VROverlayTransform_Projection) {
        if (way.z >= 0.0F) return std::nullopt;
        const auto [left, right, lower, upper] = overlay.projection;
        return (vec2(way) / -way.z - vec2(left, upper)) / vec2(right - left, lower - upper);
    }
    const float halves = (overlay.flags & vr::VROverlayFlags_SideBySide_Parallel) != 0 ? 2 : 1;
    const auto [u_min, v_min, u_max, v_max] = overlay.bounds;
    const vec2 texels =
        vec2(overlay.picture.size.width, overlay.picture.size.height) * vec2(u_max - u_min, v_max - v_min);
    const vec2 size(overlay.width, -overlay.width * texels.y / (texels.x / halves * overlay.texel_aspect));
    if (overlay.curvature == 0.0F) {
        if (from.z <= 0.0F || way.z >= 0.0F) return std::nullopt;
        return vec2(from - way * from.z / way.z) / size + 0.5F;
    }
    // Its middle stays where it is, and its sides come forward.
    const float radius = overlay.width / (2 * std::numbers::pi_v<float> * overlay.curvature);
    const vec2 start(from.x, from.z - radius);
    const vec2 along(way.x, way.z);
    const float middle = -glm::dot(start, along) / glm::dot(along, along);
    const float square = middle * middle - (glm::dot(start, start) - radius * radius) / glm::dot(along, along);
    if (square < 0.0F || middle + std::sqrt(square) <= 0.0F) return std::nullopt;
    const vec3 point = from + way * (middle + std::sqrt(square));
    return vec2(radius * std::atan2(point.x, radius - point.z), point.y) / size + 0.5F;
}

/// An overlay that an eye sees, and that eye in its space.
using Sight = std::pair<const Overlay*, glm::mat4>;

std::vector<Sight> sights_of(const World& steam, int eye) {
    const glm::mat4& head = steam.devices[0].pose;
    std::vector<Sight> sights;
    for (const auto& [handle, overlay] : steam.connection->overlays) {
        const bool is_others = overlay.placing == vr::VROverlayTransform_Projection && overlay.projection_eye != eye;
        if (!overlay.shown || is_others) continue;
        const bool is_on_head = overlay.placing == vr::VROverlayTransform_TrackedDeviceRelative;
        sights.emplace_back(
            &overlay, glm::inverse(is_on_head ? head * overlay.pose : overlay.pose) * head * steam.eyes.at(eye).pose);
    }
    // Where the order is the same, from far to near.
    std::ranges::sort(sights, {}, [](const Sight& sight) {
        return std::pair(sight.first->sort_order, -glm::length(vec3(sight.second[3])));
    });
    return sights;
}

vec3 trace(const World& steam, const std::vector<Sight>& sights, int eye, vec2 uv) {
    const Connection& shown = *steam.connection;
    const auto [u_min, v_min, u_max, v_max] = shown.bounds.at(eye);
    vec3 color = sample(shown.scene.at(eye), glm::mix(vec2(u_min, v_min), vec2(u_max, v_max), uv));
    if (shown.type != vr::VRApplication_Scene) color = {0, 0, 1};  // Another program's scene.
    color = glm::mix(color, vec3(shown.fade), shown.fade.a);

    const auto [left, right, lower, upper] = steam.eyes.at(eye).tangents;
    const vec4 way(glm::mix(vec2(left, upper), vec2(right, lower), uv), -1, 0);
    for (const auto& [overlay, eye_in_it] : sights) {
        auto spot = hit(*overlay, eye_in_it[3], eye_in_it * way);
        if (!spot || glm::clamp(*spot, 0.0F, 1.0F) != *spot) continue;
        if ((overlay->flags & vr::VROverlayFlags_SideBySide_Parallel) != 0)
            spot->x = (spot->x + static_cast<float>(eye)) / 2;
        const vr::VRTextureBounds_t& part = overlay->bounds;
        const vec4 over =
            sample(overlay->picture, glm::mix(vec2(part.uMin, part.vMin), vec2(part.uMax, part.vMax), *spot));
        const bool is_premultiplied = (overlay->flags & vr::VROverlayFlags_IsPremultiplied) != 0;
        color = vec3(over) * (is_premultiplied ? 1.0F : over.a) + color * (1.0F - over.a);
    }
    return color;
}

}  // namespace

vergence::Pixels World::look() const {
    const auto [width, height] = eye_size;
    vergence::Pixels seen{{2 * width, height}, std::vector<std::uint8_t>(std::size_t{8} * width * height)};
    for (int eye = 0; connection && eye < 2; ++eye) {
        const std::vector<Sight> sights = sights_of(*this, eye);
        for (std::size_t y = 0; y < height; ++y) {
            for (std::size_t x = 0; x < width; ++x) {
                const vec3 color = trace(*this, sights, eye, (vec2(x, y) + 0.5F) / vec2(width, height));
                const std::uint32_t rgba = glm::packUnorm4x8(vec4(glm::convertLinearToSRGB(color, 2.4F), 1.0F));
                std::memcpy(&seen.rgba[4 * ((2 * y + eye) * width + x)], &rgba, sizeof rgba);
            }
        }
    }
    return seen;
}

}  // namespace steamvr
