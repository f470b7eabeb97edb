#include <array>
#include <cmath>

#include <glm/geometric.hpp>

#include "demo/backdrop.hpp"
#include "demo/noise.hpp"
#include "demo/palette.hpp"
#include "demo/parts.hpp"

namespace viewer {
namespace {

constexpr glm::vec3 centre{0.0F, 0.0F, -1.2F};  // Of the round terrace.
constexpr float radius = 4.7F;
constexpr glm::vec3 tower{4.4F, 3.7F, 4.4F};  // Its size, below the dome.
constexpr float tower_front = 2.7F;
constexpr glm::vec3 candlelight{1.0F, 0.5F, 0.17F};

/// A flat piece of a ring, between two radii and two shares of a turn.
Shape sector(glm::vec2 radii, glm::vec2 turns, int steps) {
    return grid(steps, 1, [&](glm::vec2 uv) {
        return glm::mix(radii.x, radii.y, uv.y) * compass(glm::mix(turns.x, turns.y, uv.x));
    });
}

/// Sixteen points, inlaid in a disc of lapis.
Shape compass_rose(float size) {
    constexpr int halves = 32;
    Shape rose;
    for (int half = 0; half < halves; ++half) {
        const auto edge = [&](int at) { return compass(static_cast<float>(at) / halves); };
        const auto reach = [&](int at) {
            return size * (at % 2 == 1 ? 0.3F : at % 8 == 0 ? 0.97F : at % 4 == 0 ? 0.75F : 0.52F);
        };
        const auto rim = [&](float u) { return size * glm::mix(edge(half), edge(half + 1), u); };
        const auto outline = [&](float u) {
            return glm::mix(reach(half) * edge(half), reach(half + 1) * edge(half + 1), u);
        };
        rose += grid(1, 1, [&](glm::vec2 uv) {
                    return uv.y * outline(uv.x);
                }).painted(half % 2 == 0 ? palette::chalk : palette::brass);
        rose +=
            grid(1, 1, [&](glm::vec2 uv) { return glm::mix(outline(uv.x), rim(uv.x), uv.y); }).painted(palette::lapis);
    }
    return rose;
}

/// Courses of stone round the rose, on top of a tall drum. All have their corners on the same 32 spokes.
void add_floor(UnbakedScene& model) {
    constexpr std::array edges{1.5F, 1.58F, 2.3F, 2.33F, 3.1F, 3.13F, 3.9F, 4.0F, radius + 0.2F};
    constexpr int stones = 32;
    Dice dice(6);
    Shape floor = compass_rose(edges.front());
    for (std::size_t course = 0; course + 1 < edges.size(); ++course) {
        for (int stone = 0; stone < stones; ++stone) {
            const glm::vec3 color = glm::mix(palette::slate, palette::mortar, dice.roll(0.0F, 0.3F));
            floor += sector({edges[course], edges[course + 1]}, glm::vec2(stone, stone + 1) / float{stones}, 1)
                         .painted(course % 2 == 0 ? palette::brass : color);
        }
    }
    constexpr float rim = edges.back();
    floor += lathe({{rim - 0.6F, -2.0F}, {rim, -0.4F}, {rim, 0.0F}}, stones).painted(palette::slate);
    model.solids.push_back(floor.moved(centre));
    model.canvases.push_back({centre + glm::vec3(-rim, 0.0F, rim), 2.0F * rim * x_axis, -2.0F * rim * z_axis, 0.021F});
}

/// Four panes under a pointed cap, standing on `foot`.
void add_lantern(UnbakedScene& model, glm::vec3 foot, float brightness) {
    const auto square = [](const std::vector<glm::vec2>& profile) {
        return lathe(profile, 4).faceted().turned(0.25F * pi);
    };
    Shape panes = square({{0.085F, 0.04F}, {0.125F, 0.28F}});
    for (Vertex& vertex : panes.vertices)
        vertex.color = pack_color(vertex.position.y < 0.1F ? palette::flame : palette::orange);
    model.lanterns.push_back(panes.moved(foot));

    Shape frame = square({{0.0F, 0.0F}, {0.07F, 0.0F}, {0.1F, 0.04F}, {0.0F, 0.04F}});
    frame += square({{0.0F, 0.28F}, {0.165F, 0.28F}, {0.04F, 0.37F}, {0.0F, 0.45F}});
    const Shape bar =
        tube([](float t) { return glm::vec3(0.085F + 0.04F * t, 0.04F + 0.24F * t, 0.0F); }, z_axis, 0.008F, 1, 4);
    for (const float quarter : {0.5F, 1.5F, 2.5F, 3.5F}) frame += bar.turned(0.5F * pi * quarter);
    model.solids.push_back(frame.painted(palette::iron).moved(foot));
    model.lighting.lamps.push_back({foot + 0.16F * y_axis, brightness * candlelight});
}

/// From one side of the tower round to the other, with a lantern on every post.
void add_balustrade(UnbakedScene& model) {
    constexpr int bays = 9;
    constexpr int balusters = 8;     // In a bay.
    constexpr float start = 0.085F;  // Turns.
    constexpr float bay = (1.0F - 2.0F * start) / bays;
    constexpr float height = 0.9F;
    const Shape baluster = lathe({{0.05F, 0.0F}, {0.03F, 0.1F}, {0.062F, 0.28F}, {0.026F, 0.62F}, {0.045F, height}}, 7);
    Shape post = bevelled_box({0.28F, 1.05F, 0.28F}, 0.0F, 0.3F).moved(0.525F * y_axis);
    post += bevelled_box({0.36F, 0.06F, 0.36F}, 0.0F).moved(1.08F * y_axis);

    for (int i = 0; i <= bays; ++i) {
        const float turns = start + bay * static_cast<float>(i);
        Shape stone = post.moved(radius * z_axis);
        if (i < bays) {
            const auto rail = [](float t) { return radius * compass(bay * t) + height * y_axis; };
            stone += tube(rail, y_axis, 0.065F, 10, 6);
            for (int k = 1; k <= balusters; ++k) {
                stone += baluster.moved(radius * compass(bay * static_cast<float>(k) / (balusters + 1)));
            }
        }
        model.solids.push_back(stone.painted(palette::limestone).turned(-2.0F * pi * turns).moved(centre));
        add_lantern(model, centre + radius * compass(turns) + 1.11F * y_axis, 1.0F);
    }
}

/// Behind the user, with the door in its front and a copper dome on top.
void add_tower(UnbakedScene& model) {
    constexpr float thickness = 0.4F;
    constexpr glm::vec3 threshold{0.0F, 0.0F, tower_front + 0.5F * thickness};
    constexpr glm::vec3 roof{0.0F, tower.y, tower_front + 0.5F * tower.z};
    Shape walls = arch({tower.x, tower.y, thickness}, door_radius, door_spring).moved(threshold);
    walls += bevelled_box({tower.x, tower.y + 2.0F, tower.z - thickness}, 0.0F, 1.0F)
                 .moved({0.0F, 0.5F * tower.y - 1.0F, roof.z + 0.5F * thickness});
    walls = walls.painted(palette::mortar);
    walls += bevelled_box({tower.x + 0.3F, 0.18F, tower.z + 0.3F}, 0.0F, 0.6F)
                 .painted(palette::chalk)
                 .moved(roof + 0.09F * y_axis);
    walls += cylinder(2.1F, 1.1F, 0.03F, 32).painted(palette::limestone).moved(roof);
    model.solids.push_back(walls);
    model.canvases.push_back({{0.5F * tower.x, 0.0F, tower_front}, -tower.x * x_axis, tower.y * y_axis, 0.025F});
    add_door(model, threshold, thickness);

    const auto meridian = [](float t) {
        return 2.0F * glm::vec3(0.0F, std::sin(0.5F * pi * t), std::cos(0.5F * pi * t));
    };
    Shape dome = sphere(2.0F, 32).painted(palette::verdigris);
    const Shape rib = tube(meridian, x_axis, 0.04F, 8, 4).painted(palette::brass);
    for (int i = 0; i < 12; ++i) dome += rib.turned(pi / 6.0F * static_cast<float>(i));
    model.solids.push_back(dome.moved(roof + 1.5F * y_axis));

    for (const float x : {-1.4F, 1.4F}) {
        const Shape bracket = bevelled_box({0.06F, 0.04F, 0.4F}, 0.0F).painted(palette::iron);
        model.solids.push_back(bracket.moved({x, 1.93F, tower_front - 0.2F}));
        add_lantern(model, {x, 1.95F, tower_front - 0.33F}, 0.55F);
    }
}

/// Paper lanterns on a cord that sags between two points.
void add_garland(UnbakedScene& model, glm::vec3 from, glm::vec3 to, int count) {
    const auto cord = [&](float t) { return glm::mix(from, to, t) - 2.2F * t * (1.0F - t) * y_axis; };
    Shape garland = tube(cord, y_axis, 0.006F, 16, 3).painted(0.3F * palette::iron);
    constexpr std::array tints{palette::orange, palette::scarlet, palette::ochre};
    for (int i = 0; i < count; ++i) {
        const glm::vec3 place =
            cord((static_cast<float>(i) + 0.7F) / (static_cast<float>(count) + 0.4F)) - 0.095F * y_axis;
        garland += glowing_globe(0.1F, tints[static_cast<std::size_t>(i) % tints.size()], 12).moved(place);
        model.lighting.lamps.push_back({place, 0.16F * candlelight});
    }
    model.lanterns.push_back(garland);
}

/// From the tower's corners to a mast on either side of the view.
void add_garlands(UnbakedScene& model) {
    constexpr float height = 3.6F;
    for (const float side : {-1.0F, 1.0F}) {
        const glm::vec3 foot = centre + glm::vec3(2.9F * side, 0.0F, -3.2F);
        const Shape mast = lathe(
            {{0.12F, 0.0F}, {0.045F, 0.15F}, {0.04F, 1.2F}, {0.032F, 2.4F}, {0.025F, height}, {0.0F, height + 0.2F}},
            8);
        model.solids.push_back(mast.painted(palette::iron).moved(foot));
        add_garland(model, foot + height * y_axis, {1.6F * side, height, tower_front}, 8);
    }
}

/// The centrepiece: a shining sun, and planets on arms, inside the hoops of an armillary sphere.
void add_orrery(UnbakedScene& model) {
    constexpr glm::vec3 place{-0.35F, 0.0F, -3.3F};
    constexpr glm::vec3 sun = place + 1.72F * y_axis;
    constexpr float hoop = 0.82F;
    Shape plinth = cylinder(0.62F, 0.1F, 0.015F, 24);
    plinth += lathe({{0.42F, 0.1F}, {0.26F, 0.2F}, {0.19F, 0.4F}, {0.22F, 0.58F}, {0.36F, 0.68F}}, 20);
    plinth += cylinder(0.4F, 0.06F, 0.012F, 24).moved(0.68F * y_axis);
    model.solids.push_back(plinth.painted(palette::chalk).moved(place));
    model.lanterns.push_back(glowing_globe(0.14F, palette::orange, 20).moved(sun));
    model.lighting.lamps.push_back({sun, 1.7F * candlelight});

    Shape brass = lathe({{0.2F, -0.98F}, {0.05F, -0.92F}, {0.03F, -0.8F}, {0.03F, -0.3F}, {0.012F, -0.13F}}, 10);
    brass += torus(hoop, 0.02F, 48, 6).turned(0.5F * pi, x_axis).turned(0.5F);
    brass += torus(hoop, 0.02F, 48, 6).turned(0.5F * pi, x_axis).turned(-0.9F);
    brass += torus(hoop + 0.03F, 0.014F, 48, 6).scaled({1.0F, 3.0F, 1.0F}).turned(0.4F, glm::vec3(0.6F, 0.0F, 0.8F));

    struct Planet {
        float orbit;
        float angle;
        float size;
        glm::vec3 color;
    };
    Shape planets;
    for (const auto& [orbit, angle, size, color] :
         {Planet{0.26F, 0.5F, 0.035F, palette::chalk}, Planet{0.39F, 3.5F, 0.055F, palette::teal},
          Planet{0.52F, 5.9F, 0.045F, palette::scarlet}, Planet{0.66F, 2.7F, 0.085F, palette::ochre}}) {
        const float drop = 0.14F + 0.42F * orbit;
        Shape arm = capsule(0.008F, orbit, 6).turned(0.5F * pi, z_axis).moved({0.5F * orbit, -drop, 0.0F});
        arm += capsule(0.008F, drop, 6).moved({orbit, -0.5F * drop, 0.0F});
        arm += cylinder(0.04F + 0.12F * orbit, 0.02F, 0.004F, 12).moved(-(drop + 0.01F) * y_axis);
        brass += arm.turned(angle);
        planets += sphere(size, 12).painted(color).moved(orbit * x_axis).turned(angle);
    }
    model.metals.push_back({brass.painted(palette::brass).moved(sun), 0.35F});
    model.solids.push_back(planets.moved(sun));
}

/// On a tripod, and trained on the planet.
void add_telescope(UnbakedScene& model) {
    constexpr glm::vec3 mount{-2.3F, 1.4F, -2.8F};
    const auto splay = [](float t) { return glm::vec3(0.55F - 0.5F * t, (t - 1.0F) * mount.y, 0.0F); };
    Shape tripod = sphere(0.09F, 12);
    for (const float third : {0.0F, 1.0F, 2.0F})
        tripod += tube(splay, z_axis, 0.026F, 4, 6).turned(0.4F + third * 2.0F * pi / 3.0F);
    model.solids.push_back(tripod.painted(palette::cedar).moved(mount));

    const auto aimed = [&](const Shape& upright) {
        const glm::vec3 axis = glm::normalize(glm::cross(y_axis, towards_planet));
        return upright.turned(std::acos(towards_planet.y), axis).moved(mount + 0.14F * y_axis);
    };
    model.solids.push_back(aimed(lathe({{0.06F, -0.45F}, {0.07F, 0.1F}, {0.08F, 0.7F}}, 16).painted(palette::chalk)));
    Shape fittings = cylinder(0.095F, 0.24F, 0.008F, 16).moved(0.68F * y_axis);
    fittings += cylinder(0.08F, 0.14F, 0.006F, 16).moved(-0.07F * y_axis);
    fittings += lathe({{0.0F, -0.75F}, {0.022F, -0.75F}, {0.024F, -0.56F}, {0.066F, -0.48F}, {0.066F, -0.42F}}, 16);
    model.metals.push_back({aimed(fittings.painted(palette::brass)), 0.3F});
}

/// Spare planets for the orrery.
void add_tray_of_balls(UnbakedScene& model, glm::vec3 place) {
    constexpr float bottom = 0.008F;
    constexpr float size = 0.045F;
    const Shape tray = lathe({{0.15F, 0.0F}, {0.165F, 0.03F}, {0.155F, 0.03F}, {0.14F, bottom}, {0.0F, bottom}});
    model.solids.push_back(tray.painted(palette::chalk).moved(place));
    float turns = 0.1F;
    for (const glm::vec3 color : {palette::verdigris, palette::coral, palette::lapis, palette::ochre}) {
        model.loose_balls.push_back({place + 0.08F * compass(turns) + (bottom + size) * y_axis, size, color});
        turns += 0.25F;
    }
}

}  // namespace

void add_observatory(UnbakedScene& model) {
    add_floor(model);
    add_balustrade(model);
    add_tower(model);
    add_garlands(model);
    add_orrery(model);
    add_telescope(model);
    add_table(model, palette::walnut);
    add_tray_of_balls(model, table_top + glm::vec3(-0.2F, 0.0F, -0.1F));
}

}  // namespace viewer
