#include <algorithm>
#include <cmath>

#include "demo/noise.hpp"
#include "demo/palette.hpp"
#include "demo/parts.hpp"

namespace viewer {
namespace {

constexpr float tile = 0.8F;
constexpr float wall_thickness = 0.4F;
constexpr float wall_height = 3.6F;

// The terrace's edges.
constexpr float left = -4.4F;
constexpr float right = 4.4F;
constexpr float front = -2.4F;
constexpr float back = 4.0F;

/// A tiled platform that stands in the water. `corner` is its least x and z, and `tiles` counts along both.
void add_platform(UnbakedScene& model, glm::vec2 corner, glm::ivec2 tiles, float texel) {
    constexpr float joint = 0.012F;
    const glm::vec2 size = tile * glm::vec2(tiles);
    const glm::vec3 origin(corner.x, 0.0F, corner.y);
    const Shape stone = rectangle(glm::vec2(tile - joint));
    Shape joints = rectangle({joint, tile}).moved(0.5F * (tile - joint) * x_axis);
    joints += rectangle({tile - joint, joint}).moved({-0.5F * joint, 0.0F, 0.5F * (tile - joint)});
    joints = joints.painted(palette::mortar);

    Dice dice(1);
    Shape platform;
    for (int row = 0; row < tiles.y; ++row) {
        for (int column = 0; column < tiles.x; ++column) {
            const glm::vec3 middle = origin + tile * (glm::vec3(column, 0, row) + glm::vec3(0.5F, 0.0F, 0.5F));
            platform += stone.painted(glm::mix(palette::limestone, palette::mortar, dice.roll(0.0F, 0.35F)))
                            .moved(middle - 0.5F * glm::vec3(joint, 0.0F, joint));
            platform += joints.moved(middle);
        }
    }

    // A kerb frames the tiles, flush with them, and goes down to the water.
    constexpr float kerb = 0.2F;
    const glm::vec3 centre = origin + 0.5F * glm::vec3(size.x, water_level, size.y);
    const Shape along_x = bevelled_box({size.x + 2.0F * kerb, -water_level, kerb}, 0.0F, 1.0F).painted(palette::chalk);
    const Shape along_z = bevelled_box({kerb, -water_level, size.y}, 0.0F, 1.0F).painted(palette::chalk);
    for (const float side : {-0.5F, 0.5F}) {
        platform += along_x.moved(centre + side * (size.y + kerb) * z_axis);
        platform += along_z.moved(centre + side * (size.x + kerb) * x_axis);
    }
    model.solids.push_back(platform);
    model.canvases.push_back({.corner = origin + glm::vec3(-kerb, 0.0F, size.y + kerb),
                              .right = (size.x + 2.0F * kerb) * x_axis,
                              .up = -(size.y + 2.0F * kerb) * z_axis,
                              .texel = texel});
}

Shape plain_wall(float length) {
    return bevelled_box({length, wall_height, wall_thickness}, 0.0F, 2.0F).moved(0.5F * wall_height * y_axis);
}

/// The pale stone along the top of a wall that runs along X.
Shape coping(float length, float height, float thickness) {
    return bevelled_box({length + 0.1F, 0.1F, thickness + 0.1F}, 0.015F, 2.0F)
        .painted(palette::chalk)
        .moved((height + 0.05F) * y_axis);
}

/// The wall on the left, with a round window.
void add_window_wall(UnbakedScene& model) {
    constexpr float length = back - front;
    constexpr float bay = 3.2F;
    const Shape half = arch({bay, 0.5F * wall_height, wall_thickness}, 1.1F, 0.0F);
    Shape wall = half;
    wall += half.turned(pi, z_axis);
    wall = wall.moved({0.5F * (length - bay), 0.5F * wall_height, 0.0F});
    wall += plain_wall(length - bay).moved(-0.5F * bay * x_axis);
    wall = wall.painted(palette::ochre);
    wall += coping(length, wall_height, wall_thickness);
    model.solids.push_back(wall.turned(0.5F * pi).moved({left + 0.5F * wall_thickness, 0.0F, 0.5F * (front + back)}));
    model.canvases.push_back({{left + wall_thickness, 0.0F, back}, -length * z_axis, wall_height * y_axis, 0.025F});
}

/// The wall behind the user, with a door.
void add_door_wall(UnbakedScene& model) {
    constexpr float length = right - left - wall_thickness;
    constexpr float bay = 2.4F;
    constexpr float middle = 0.5F * wall_thickness;  // The other wall takes the corner.
    Shape wall = arch({bay, wall_height, wall_thickness}, door_radius, door_spring);
    for (const float end : {left + wall_thickness, right}) {
        const float side = std::abs(end) - 0.5F * bay;
        wall += plain_wall(side).moved(std::copysign(0.5F * (bay + side), end) * x_axis);
    }
    wall = wall.painted(palette::coral);
    wall += coping(length - 0.1F, wall_height, wall_thickness).moved((middle + 0.05F) * x_axis);

    constexpr float z = back - 0.5F * wall_thickness;
    model.solids.push_back(wall.moved(z * z_axis));
    model.canvases.push_back({{right, 0.0F, back - wall_thickness}, -length * x_axis, wall_height * y_axis, 0.07F});
    add_door(model, z * z_axis, wall_thickness);
}

void add_pergola(UnbakedScene& model) {
    constexpr float start = pergola_front - 0.5F;
    constexpr float length = back - wall_thickness - start;
    constexpr float top = pergola_height - 0.08F;
    Shape column = lathe({{0.15F, 0.06F}, {0.15F, 0.4F}, {0.147F, 1.2F}, {0.138F, 2.1F}, {0.125F, top}}, 20);
    column += cylinder(0.19F, 0.07F, 0.015F, 20);
    column += bevelled_box({0.36F, 0.08F, 0.36F}, 0.012F).moved((top + 0.04F) * y_axis);
    column = column.painted(palette::chalk);
    const Shape beam = bevelled_box({0.16F, 0.24F, length}, 0.012F, 1.0F).painted(palette::walnut);
    for (const float x : {-pergola_half_width, pergola_half_width}) {
        Shape side = beam.moved({x, pergola_height + 0.12F, start + 0.5F * length});
        for (const float z : {pergola_front, 1.0F}) side += column.moved({x, 0.0F, z});
        model.solids.push_back(side);
    }

    Dice dice(3);
    const Shape slat = bevelled_box({2.0F * pergola_half_width + 1.2F, 0.13F, 0.07F}, 0.0F, 1.4F);
    Shape roof;
    for (int i = 0; i < 18; ++i) {
        roof += slat.painted(palette::cedar * dice.roll(0.85F, 1.15F))
                    .moved({0.0F, pergola_height + 0.305F, start + 0.2F + 0.335F * static_cast<float>(i)});
    }
    model.solids.push_back(roof);
}

/// Three arches across the water, which frame the sculpture and the mountains.
void add_arcade(UnbakedScene& model) {
    constexpr glm::vec3 bay{3.0F, 4.5F, 0.6F};
    constexpr float radius = 1.2F;
    constexpr float spring = 2.6F;
    constexpr float z = -9.8F;
    Shape arcade = coping(3.0F * bay.x, bay.y, bay.z);
    const Shape wall = arch(bay, radius, spring).painted(palette::coral);
    for (const float x : {-bay.x, 0.0F, bay.x}) arcade += wall.moved(x * x_axis);

    // Each pier has a pale base, and a band where the arches spring. Those at the ends are half as wide.
    for (const float pier : {-1.5F, -0.5F, 0.5F, 1.5F}) {
        const float from = std::max(pier * bay.x - (0.5F * bay.x - radius), -1.5F * bay.x);
        const float to = std::min(pier * bay.x + (0.5F * bay.x - radius), 1.5F * bay.x);
        for (const glm::vec2 span : {glm::vec2(0.0F, 0.3F), glm::vec2(spring - 0.1F, spring)}) {
            arcade += bevelled_box({to - from + 0.08F, span.y - span.x, bay.z + 0.08F}, 0.0F)
                          .painted(palette::chalk)
                          .moved(0.5F * glm::vec3(from + to, span.x + span.y, 0.0F));
        }
    }
    model.solids.push_back(arcade.moved(z * z_axis));
    model.canvases.push_back({{-1.5F * bay.x, 0.0F, z + 0.5F * bay.z}, 3.0F * bay.x * x_axis, bay.y * y_axis, 0.05F});
    add_platform(model, {-6.8F, -11.2F}, {17, 3}, 0.05F);
}

/// From the terrace to the arcade.
void add_stepping_stones(UnbakedScene& model) {
    const Shape stone = bevelled_box({1.1F, -water_level, 0.62F}, 0.015F).painted(palette::limestone);
    Shape path;
    for (int i = 0; i < 7; ++i) path += stone.moved({3.3F, 0.5F * water_level, -3.11F - 0.83F * static_cast<float>(i)});
    model.solids.push_back(path);
}

}  // namespace

void add_pavilion(UnbakedScene& model) {
    add_platform(model, {left, front}, glm::round(glm::vec2(right - left, back - front) / tile), 0.02F);
    add_window_wall(model);
    add_door_wall(model);
    add_pergola(model);
    add_arcade(model);
    add_stepping_stones(model);
}

}  // namespace viewer
