#include "viewer/loading_backdrop.hpp"

#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

namespace viewer {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// It changes slowly round the horizon, and fast across it.
constexpr vergence::Extent panorama_size{32, 256};

// Linear, and dim enough for white text to stand out anywhere.
constexpr glm::vec3 zenith(0.004F, 0.007F, 0.024F);
constexpr glm::vec3 haze(0.022F, 0.048F, 0.115F);
constexpr glm::vec3 afterglow(0.13F, 0.052F, 0.018F);
constexpr glm::vec3 ground(0.004F, 0.006F, 0.012F);

/// Radians: from straight ahead, and above the horizon.
glm::vec3 color_towards(float azimuth, float elevation) {
    const float away = std::abs(elevation);
    const bool is_sky = elevation > 0.0F;
    const glm::vec3 glow = afterglow * (0.6F + 0.4F * std::cos(azimuth));
    return glm::mix(is_sky ? zenith : ground, haze, std::exp(-away / (is_sky ? 0.4F : 0.06F))) +
           glow * std::exp(-away / (is_sky ? 0.06F : 0.015F));
}

}  // namespace

vergence::Backdrop loading_backdrop() {
    vergence::Pixels panorama{panorama_size};
    const glm::vec2 size(panorama_size.width, panorama_size.height);
    for (std::uint32_t row = 0; row < panorama_size.height; ++row) {
        for (std::uint32_t column = 0; column < panorama_size.width; ++column) {
            const glm::vec2 from_middle = (glm::vec2(column, row) + 0.5F) / size - 0.5F;
            const glm::vec3 color = color_towards(2 * pi * from_middle.x, -pi * from_middle.y);
            const glm::u8vec3 bytes(glm::round(255.0F * glm::convertLinearToSRGB(color)));
            panorama.rgba.insert(panorama.rgba.end(), {bytes.r, bytes.g, bytes.b, 255});
        }
    }
    return {.color = zenith, .grid = true, .skybox = {std::move(panorama)}};
}

}  // namespace viewer
