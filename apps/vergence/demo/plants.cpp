#include <cmath>

#include <glm/geometric.hpp>

#include "demo/noise.hpp"
#include "demo/palette.hpp"
#include "demo/parts.hpp"

namespace viewer {
namespace {

glm::vec3 any_direction(Dice& dice) {
    const float height = dice.roll(-1.0F, 1.0F);
    const float angle = dice.roll(0.0F, 2.0F * pi);
    const float reach = std::sqrt(1.0F - height * height);
    return {reach * std::cos(angle), height, reach * std::sin(angle)};
}

glm::vec3 any_green(Dice& dice) { return glm::mix(palette::dark_leaf, palette::light_leaf, dice.roll()); }

/// A kite of two triangles that faces roughly `outward`.
Shape leaf(Dice& dice, glm::vec3 centre, glm::vec3 outward, float length) {
    const glm::vec3 normal = glm::normalize(outward + 0.8F * any_direction(dice));
    const glm::vec3 along = 0.5F * length * glm::normalize(glm::cross(normal, any_direction(dice)));
    const glm::vec3 across = 0.6F * glm::cross(along, normal);
    Shape kite{.indices = {0, 1, 2, 0, 2, 3}};
    for (const glm::vec3 corner : {-along, across - 0.2F * along, along, -across - 0.2F * along}) {
        kite.vertices.push_back({centre + corner, normal});
    }
    return kite;
}

/// Leaves through the outer part of an ellipsoid. `blossom` is the share that are flowers.
Shape leaf_cloud(Dice& dice, glm::vec3 centre, glm::vec3 radii, int count, float blossom) {
    Shape cloud;
    for (int i = 0; i < count; ++i) {
        const glm::vec3 outward = any_direction(dice);
        const glm::vec3 place = centre + dice.roll(0.6F, 1.0F) * radii * outward;
        const float length = dice.roll(0.1F, 0.15F);
        const bool flower = dice.roll() < blossom;
        const glm::vec3 color =
            flower ? glm::mix(palette::blossom, palette::chalk, dice.roll(0.0F, 0.15F)) : any_green(dice);
        cloud += leaf(dice, place, outward, length).painted(color);
    }
    return cloud;
}

/// Its earth is at 0.9 of its height.
Shape pot(float height, glm::vec3 color) {
    Shape shape =
        lathe(
            {{0.36F, 0.0F}, {0.52F, 0.3F}, {0.59F, 0.62F}, {0.56F, 0.95F}, {0.55F, 1.0F}, {0.5F, 1.0F}, {0.49F, 0.9F}},
            20)
            .painted(color);
    shape += lathe({{0.49F, 0.9F}, {0.0F, 0.9F}}, 20).painted(palette::soil);
    return shape.scaled(glm::vec3(height));
}

void add_agave(UnbakedScene& model, Dice& dice, glm::vec3 place, float size) {
    constexpr int blades = 21;
    Shape plant;
    for (int i = 0; i < blades; ++i) {
        const float lean = glm::mix(0.1F, 1.05F, static_cast<float>(i) / blades);
        const auto blade = [&](glm::vec2 uv) {
            const float angle = lean * (0.7F + 0.5F * uv.y);
            const float side = (uv.x - 0.5F) * 0.3F * (0.25F + uv.y) * (1.0F - uv.y) * 1.6F;
            return glm::vec3(side, uv.y * std::cos(angle) + 0.5F * std::abs(side), -uv.y * std::sin(angle));
        };
        plant +=
            grid(2, 4, blade).painted(palette::blue_leaf * dice.roll(0.7F, 1.1F)).turned(2.4F * static_cast<float>(i));
    }
    model.foliage.push_back(plant.scaled(glm::vec3(1.5F * size)).moved(place + 0.88F * size * y_axis));
    model.solids.push_back(pot(size, palette::terracotta).moved(place));
}

void add_orange_tree(UnbakedScene& model, Dice& dice, glm::vec3 place) {
    constexpr glm::vec3 crown{0.0F, 1.75F, 0.0F};
    const auto bend = [](float t) { return glm::vec3(0.04F * std::sin(6.0F * t), 0.5F + t, 0.0F); };
    Shape tree = pot(0.6F, palette::chalk);
    tree += tube(bend, z_axis, 0.035F, 5, 6).painted(palette::walnut);
    tree += sphere(0.4F, 10).painted(0.6F * palette::dark_leaf).moved(crown);
    const Shape fruit = sphere(0.042F, 8).painted(palette::orange);
    for (int i = 0; i < 12; ++i) tree += fruit.moved(crown + 0.56F * any_direction(dice));
    model.solids.push_back(tree.moved(place));
    model.foliage.push_back(leaf_cloud(dice, place + crown, glm::vec3(0.64F), 480, 0.0F));
}

void add_cypress(UnbakedScene& model, Dice& dice, glm::vec3 place, float height) {
    const glm::vec2 seed{dice.roll(), dice.roll()};
    const auto flame = [&](glm::vec2 uv) {
        const float girth = 0.21F * std::sqrt(uv.y) * (1.0F - uv.y * uv.y) * (0.6F + 0.45F * noise(uv + seed, {7, 12}));
        const float angle = 2.0F * pi * uv.x;
        return height * glm::vec3(0.75F * girth * std::sin(angle), uv.y, 0.75F * girth * std::cos(angle));
    };
    Shape tree = grid(12, 20, flame).moved(0.3F * y_axis);
    for (Vertex& vertex : tree.vertices) {
        const float tuft = noise(vertex.uv0, {12, 20});
        vertex.color = pack_color(glm::mix(0.7F * palette::dark_leaf, palette::light_leaf, 0.35F * tuft));
    }
    model.foliage.push_back(tree.moved(place));
    model.solids.push_back(cylinder(0.45F, 0.4F, 0.02F, 14).painted(palette::chalk).moved(place));
}

/// Climbs the pergola's front left column and spills along its roof.
void add_bougainvillea(UnbakedScene& model, Dice& dice) {
    constexpr glm::vec3 foot{-pergola_half_width, 0.0F, pergola_front};
    const auto twine = [&](float t) {
        const float reach = 0.21F - 0.07F * t;
        return foot + glm::vec3(reach * std::cos(13.0F * t), t * (pergola_height + 0.2F), reach * std::sin(13.0F * t));
    };
    model.solids.push_back(tube(twine, y_axis, 0.018F, 30, 5).painted(palette::walnut));

    Shape leaves;
    for (const float t : {0.42F, 0.55F, 0.66F, 0.76F, 0.85F, 0.93F}) {
        leaves += leaf_cloud(dice, twine(t), glm::vec3(0.3F * t), static_cast<int>(55.0F * t), 0.5F * t);
    }
    const glm::vec3 top = foot + (pergola_height + 0.25F) * y_axis;
    for (const glm::vec2 along : {glm::vec2(0.0F, 0.0F),
                                  {0.6F, -0.2F},
                                  {1.25F, -0.25F},
                                  {1.9F, -0.2F},
                                  {-0.5F, -0.2F},
                                  {0.1F, 0.7F},
                                  {0.0F, 1.4F}}) {
        const float fullness = 1.0F - 0.25F * glm::length(along);
        leaves += leaf_cloud(dice, top + glm::vec3(along.x, 0.0F, along.y), {0.48F, 0.4F * fullness, 0.33F},
                             static_cast<int>(210.0F * fullness), 0.65F);
    }
    model.foliage.push_back(leaves);
}

/// They mark the water's surface, which a mirror alone does not.
void add_lily_pads(UnbakedScene& model, Dice& dice, glm::vec2 centre) {
    const auto notched_disc = [](glm::vec2 uv) {
        return (1.0F - uv.y) * glm::vec3(std::sin(5.9F * uv.x), 0.0F, std::cos(5.9F * uv.x));
    };
    const Shape pad = grid(12, 1, notched_disc);
    Shape pads;
    for (int i = 0; i < 8; ++i) {
        const auto turn = static_cast<float>(i);
        const Shape sized = pad.scaled(glm::vec3(dice.roll(0.09F, 0.16F))).turned(5.0F * turn);
        pads += sized.painted(any_green(dice)).moved(0.23F * std::sqrt(turn + 0.4F) * x_axis).turned(2.4F * turn);
    }
    model.solids.push_back(pads.moved({centre.x, water_level + 0.01F, centre.y}));
}

}  // namespace

void add_plants(UnbakedScene& model) {
    Dice dice(4);
    add_agave(model, dice, {-1.55F, 0.0F, -2.05F}, 0.38F);
    for (const float x : {-1.45F, 1.45F}) add_agave(model, dice, {x, 0.0F, 3.0F}, 0.5F);
    add_orange_tree(model, dice, {3.7F, 0.0F, -0.6F});
    add_bougainvillea(model, dice);
    add_cypress(model, dice, {-5.3F, 0.0F, -9.4F}, 5.8F);
    add_cypress(model, dice, {-6.3F, 0.0F, -10.4F}, 4.6F);
    add_cypress(model, dice, {5.6F, 0.0F, -9.4F}, 5.4F);
    add_lily_pads(model, dice, {1.7F, -4.0F});
    add_lily_pads(model, dice, {-2.2F, -7.0F});
    add_lily_pads(model, dice, {6.2F, 0.5F});
}

}  // namespace viewer
