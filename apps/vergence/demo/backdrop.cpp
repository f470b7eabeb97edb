#include "demo/backdrop.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include <glm/exponential.hpp>

#include "demo/noise.hpp"
#include "demo/unbaked_scene.hpp"

namespace viewer {

glm::vec3 compass(float turns) { return {-std::sin(2.0F * pi * turns), 0.0F, std::cos(2.0F * pi * turns)}; }

glm::vec3 sky_direction(glm::vec2 uv) {
    const float elevation = 0.5F * pi * uv.y * uv.y;
    return std::sin(0.5F * pi - elevation) * compass(uv.x) + std::sin(elevation) * y_axis;
}

vergence::Pixels paint(glm::uvec2 size, const std::function<glm::vec4(glm::vec2)>& color) {
    vergence::Pixels picture{.size = {size.x, size.y}};
    for (std::uint32_t i = 0; i < size.x * size.y; ++i) {
        const glm::vec4 linear = color((glm::vec2(i % size.x, i / size.x) + 0.5F) / glm::vec2(size));
        const glm::vec4 encoded(glm::sqrt(glm::vec3(linear)), linear.a);  // Near enough to sRGB for clouds and waves.
        for (int channel = 0; channel < 4; ++channel) {
            picture.rgba.push_back(static_cast<std::uint8_t>(255.0F * encoded[channel]));
        }
    }
    return picture;
}

Shape ring_of_hills(float radius, float height, std::uint32_t peaks) {
    constexpr int columns = 150;
    constexpr int rows = 4;
    const auto land = [&](glm::vec2 uv) {
        // Points are pushed sideways at random, or the facets would stand in columns.
        const float turns = uv.x + 0.9F / columns * noise(uv, {columns, rows + 1});
        const float massif = std::max(1.9F * noise({turns, 0.5F}, {peaks, 1}, 2) - 0.35F, 0.05F);
        const float ridges = 1.0F - std::abs(2.0F * noise({turns, uv.y}, {3 * peaks, 2}, 2) - 1.0F);
        return radius * (0.8F + 0.2F * uv.y) * compass(turns) +
               height * massif * uv.y * (0.65F + 0.35F * ridges) * y_axis;
    };
    return grid(columns, rows, land).faceted();
}

void add_backdrop(Scene& scene, const Shape& shape, const Material& material) {
    std::array<Shape, 6> pieces;
    for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
        const std::span triangle(&shape.indices[i], 3);
        glm::vec3 towards(0.0F);
        for (const std::uint32_t index : triangle) towards += shape.vertices[index].position;
        int axis = std::abs(towards.x) > std::abs(towards.y) ? 0 : 1;
        if (std::abs(towards.z) > std::abs(towards[axis])) axis = 2;

        Shape& piece = pieces[towards[axis] > 0.0F ? axis : axis + 3];
        for (const std::uint32_t index : triangle) {
            piece.indices.push_back(static_cast<std::uint32_t>(piece.vertices.size()));
            piece.vertices.push_back(shape.vertices[index]);
        }
    }
    for (const Shape& piece : pieces) add_to(scene, piece, material);
}

void add_sky(Scene& scene, vergence::Pixels picture, float horizon) {
    const Shape dome = grid(32, 12, [](glm::vec2 uv) { return sky_radius * sky_direction(uv); });
    const TextureMap map = add_to(scene, std::move(picture), Wrap::repeat, Wrap::clamp);
    add_backdrop(scene, dome.moved(horizon * y_axis), {.unlit = true, .base_color_map = map});
}

}  // namespace viewer
