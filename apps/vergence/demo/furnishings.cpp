#include <cmath>

#include <glm/geometric.hpp>

#include "demo/noise.hpp"
#include "demo/palette.hpp"
#include "demo/parts.hpp"

namespace viewer {
namespace {

void add_bowl_of_oranges(UnbakedScene& model, glm::vec3 place) {
    const Shape bowl =
        lathe({{0.05F, 0.0F}, {0.11F, 0.025F}, {0.145F, 0.07F}, {0.137F, 0.07F}, {0.1F, 0.03F}, {0.0F, 0.015F}});
    model.solids.push_back(bowl.painted(palette::teal).moved(place));
    constexpr float radius = 0.04F;
    for (const float angle : {0.3F, 2.4F, 4.5F}) {
        const glm::vec3 offset(0.05F * std::cos(angle), 0.062F, -0.05F * std::sin(angle));
        model.loose_balls.push_back({place + offset, radius, palette::orange});
    }
    model.loose_balls.push_back({place + 0.124F * y_axis, radius, palette::orange});
}

Shape bottle() {
    return lathe({{0.04F, 0.0F},
                  {0.068F, 0.04F},
                  {0.075F, 0.09F},
                  {0.06F, 0.15F},
                  {0.026F, 0.195F},
                  {0.018F, 0.24F},
                  {0.026F, 0.28F},
                  {0.018F, 0.28F},
                  {0.0F, 0.22F}},
                 20)
        .painted(palette::chalk);
}

void add_lever(UnbakedScene& model, glm::vec3 foot) {
    constexpr float height = 0.025F;
    Shape mount = bevelled_box({0.07F, height, 0.11F}, 0.006F).moved(0.5F * height * y_axis);
    mount += capsule(0.018F, 0.016F, 12).turned(0.5F * pi, z_axis).moved(height * y_axis);
    model.metals.push_back({mount.painted(palette::brass).moved(foot), 0.4F});

    model.lever_pivot = foot + height * y_axis;
    model.lever = cylinder(0.006F, Demo::Switch::length, 0.001F, 8).painted(palette::steel);
    model.lever += sphere(0.018F, 12).painted(palette::scarlet).moved(Demo::Switch::length * y_axis);
}

/// A globe of dull glass on a stem. Its glow is a bright skin over that, and a pool of light on the table.
void add_lamp(UnbakedScene& model, glm::vec3 foot) {
    constexpr float radius = 0.075F;
    const glm::vec3 centre = foot + 0.22F * y_axis;
    const Shape stem = lathe({{0.06F, 0.0F}, {0.055F, 0.012F}, {0.014F, 0.03F}, {0.01F, 0.12F}, {0.04F, 0.16F}}, 16);
    model.metals.push_back({stem.painted(palette::brass).moved(foot), 0.4F});
    model.solids.push_back(sphere(radius, 16).painted(0.6F * palette::mortar).moved(centre));
    model.glow.push_back(glowing_globe(radius + 0.004F, palette::orange, 16).moved(centre));

    Shape pool = lathe({{0.23F, 0.0F}, {0.17F, 0.0F}, {0.11F, 0.0F}, {0.0F, 0.0F}}, 20);
    for (Vertex& vertex : pool.vertices) {
        const float strength = 1.0F - glm::smoothstep(0.0F, 0.23F, glm::length(vertex.position));
        vertex.color = pack_color(palette::gold, 0.6F * strength);
    }
    model.glow.push_back(pool.moved(foot + 0.003F * y_axis));
}

/// Along the left wall.
void add_bench(UnbakedScene& model) {
    Shape bench = bevelled_box({0.55F, 0.07F, 2.2F}, 0.012F, 0.6F).painted(palette::cedar).moved(0.415F * y_axis);
    const Shape block = bevelled_box({0.45F, 0.38F, 0.16F}, 0.012F).painted(palette::chalk);
    for (const float z : {-0.8F, 0.8F}) bench += block.moved({0.0F, 0.19F, z});
    const Shape cushion = bevelled_box({0.46F, 0.08F, 0.56F}, 0.035F);
    bench += cushion.painted(palette::teal).moved({0.0F, 0.49F, -0.65F});
    bench += cushion.painted(palette::coral).turned(0.08F).moved({0.0F, 0.49F, 0.0F});
    model.solids.push_back(bench.moved({-3.65F, 0.0F, 1.9F}));
}

/// The centrepiece: a trefoil knot that stands on two of its lobes.
void add_knot(UnbakedScene& model) {
    constexpr glm::vec3 place{0.0F, water_level, -5.6F};
    constexpr float plinth = 0.62F;
    constexpr float thickness = 0.14F;
    const auto trefoil = [](float t) {
        const float angle = 2.0F * pi * t;
        return 0.31F * glm::vec3(std::sin(angle) + 2.0F * std::sin(2.0F * angle),
                                 2.0F * std::cos(2.0F * angle) - std::cos(angle), 1.1F * std::sin(3.0F * angle));
    };
    const Shape knot = tube(trefoil, z_axis, thickness, 120, 12).painted(palette::gold).turned(0.25F);
    const float lowest = knot.mesh(0).bounds.min.y;
    model.metals.push_back({knot.moved(place + (plinth - lowest - 0.01F) * y_axis), 0.25F});

    Shape base = cylinder(1.15F, 0.16F, 0.02F, 40);
    base += cylinder(0.8F, plinth - 0.16F, 0.02F, 40).moved(0.16F * y_axis);
    model.solids.push_back(base.painted(palette::chalk).moved(place));
}

/// Three metal balls on pillars, from polished to dull.
void add_metal_balls(UnbakedScene& model) {
    struct Ball {
        glm::vec3 foot;
        float height;
        glm::vec3 color;
        float roughness;
    };
    for (const Ball& ball : {Ball{{-2.3F, water_level, -4.3F}, 0.55F, palette::steel, 0.08F},
                             Ball{{-3.1F, water_level, -5.0F}, 0.85F, palette::copper, 0.35F},
                             Ball{{-4.1F, water_level, -5.5F}, 1.15F, palette::gold, 0.65F}}) {
        constexpr float radius = 0.22F;
        const Shape pillar = bevelled_box({0.36F, ball.height, 0.36F}, 0.015F).painted(palette::chalk);
        model.solids.push_back(pillar.moved(ball.foot + 0.5F * ball.height * y_axis));
        const glm::vec3 centre = ball.foot + (ball.height + radius) * y_axis;
        model.metals.push_back({sphere(radius, 20).painted(ball.color).moved(centre), ball.roughness});
    }
}

}  // namespace

Shape glowing_globe(float radius, glm::vec3 tint, int sides) {
    Shape globe = sphere(radius, sides);
    for (Vertex& vertex : globe.vertices) {
        vertex.color =
            pack_color(glm::mix(palette::flame, tint, glm::smoothstep(-0.3F, 0.9F, std::abs(vertex.normal.y))));
    }
    return globe;
}

void add_table(UnbakedScene& model, glm::vec3 top_color) {
    constexpr float height = table_top.y;
    constexpr float radius = 0.48F;
    Shape table = cylinder(radius, 0.04F, 0.01F, 48).painted(top_color).moved((height - 0.04F) * y_axis);
    const auto splay = [](float t) { return glm::vec3(0.38F - 0.14F * t, t * (height - 0.02F) - 0.01F, 0.0F); };
    const Shape leg = tube(splay, z_axis, 0.022F, 3, 10).painted(palette::walnut);
    for (const float third : {0.0F, 1.0F, 2.0F}) table += leg.turned(1.3F + third * 2.0F * pi / 3.0F);
    model.solids.push_back(table.moved(table_top - height * y_axis));
    model.canvases.push_back({.corner = table_top + glm::vec3(-radius, 0.0F, radius),
                              .right = 2.0F * radius * x_axis,
                              .up = -2.0F * radius * z_axis,
                              .texel = 0.012F});
    add_lever(model, table_top + glm::vec3(-0.27F, 0.0F, 0.26F));
    add_lamp(model, table_top + glm::vec3(0.24F, 0.0F, 0.0F));
}

void add_door(UnbakedScene& model, glm::vec3 threshold, float wall_thickness) {
    const Shape frame = arch({1.76F, 2.8F, 0.04F}, door_radius, door_spring).painted(palette::chalk);
    model.solids.push_back(frame.moved(threshold - (0.5F * wall_thickness + 0.02F) * z_axis));

    Dice dice(2);
    for (int plank = -3; plank <= 3; ++plank) {
        model.door += bevelled_box({0.205F, 2.7F, 0.05F}, 0.01F, 1.0F)
                          .painted(palette::teal * dice.roll(0.85F, 1.1F))
                          .moved(threshold + glm::vec3(0.2F * static_cast<float>(plank), 1.35F, -0.08F));
    }
    const Shape handle = torus(0.07F, 0.012F, 20, 6).turned(0.5F * pi, x_axis).painted(palette::gold);
    model.door_handle = {handle.moved(threshold + glm::vec3(-0.48F, 1.05F, -0.12F)), 0.35F};
}

void add_furnishings(UnbakedScene& model) {
    add_table(model, palette::cedar);
    add_bowl_of_oranges(model, table_top + glm::vec3(-0.13F, 0.0F, -0.18F));
    model.solids.push_back(bottle().moved(table_top + glm::vec3(0.16F, 0.0F, -0.32F)));
    add_bench(model);
    add_knot(model);
    add_metal_balls(model);
}

}  // namespace viewer
