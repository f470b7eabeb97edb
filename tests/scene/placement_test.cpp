#include <algorithm>
#include <cmath>
#include <random>

#include <glm/ext/matrix_transform.hpp>

#include "scene/ray_caster.hpp"
#include "scene/standing_place.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

using glm::vec3;
using vergence::Pose;
using viewer::RayCaster;
using viewer::Scene;
using viewer::Topology;

constexpr vec3 down(0, -1, 0);

void add_mesh(Scene& scene, const std::vector<vec3>& corners, Topology topology = Topology::triangles) {
    viewer::Mesh mesh{.topology = topology, .material = static_cast<std::uint32_t>(scene.materials.size())};
    for (const vec3& corner : corners) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back({.position = corner});
        mesh.bounds.include(corner);
    }
    scene.materials.emplace_back();
    scene.instances.push_back({.mesh = static_cast<std::uint32_t>(scene.meshes.size())});
    scene.meshes.push_back(std::move(mesh));
}

enum class Facing { out, in };

void add_box(Scene& scene, vec3 low, vec3 high, Facing facing = Facing::out) {
    std::vector<vec3> corners;
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool upper : {false, true}) {
            vec3 start = low;
            vec3 u(0);
            vec3 v(0);
            if (upper) start[axis] = high[axis];
            u[(axis + 1) % 3] = (high - low)[(axis + 1) % 3];
            v[(axis + 2) % 3] = (high - low)[(axis + 2) % 3];
            if (upper != (facing == Facing::out)) std::swap(u, v);
            corners.insert(corners.end(), {start, start + u, start + u + v, start, start + u + v, start + v});
        }
    }
    add_mesh(scene, corners);
}

/// Solid walls, floor and roof around this space.
void add_room(Scene& scene, vec3 low, vec3 high) {
    add_box(scene, low, high, Facing::in);
    add_box(scene, low - 0.2F, high + 0.2F);
}

void add_ground(Scene& scene, float reach) {
    add_mesh(scene, {{-reach, 0, -reach},
                     {-reach, 0, reach},
                     {reach, 0, reach},  //
                     {-reach, 0, -reach},
                     {reach, 0, reach},
                     {reach, 0, -reach}});
}

vec3 forward_of(const Pose& place) { return place.orientation * vec3(0, 0, -1); }

std::optional<Pose> place_in(const Scene& scene) {
    std::optional<RayCaster> caster;
    return viewer::find_standing_place(scene, caster);
}

/// Upright, on a floor at the height of `low`, and within that box.
Pose expect_standing(const Scene& scene, vec3 low, vec3 high) {
    const Pose place = place_in(scene).value();
    EXPECT_TRUE(close_to(place.orientation * down, down));
    EXPECT_TRUE(close_to(place.position, glm::clamp(place.position, low, high), 1e-3F));
    return place;
}

TEST(RayCaster, ReportsTheNearestHitInWorldSpace) {
    Scene scene;
    add_box(scene, vec3(-1), vec3(1));
    scene.instances.push_back({0, glm::scale(glm::translate(glm::mat4(1), {0, 10, 0}), {-1, 3, 1})});
    add_mesh(scene, {{0, 15, 0}, {0, 16, 0}, {0, 17, 0}}, Topology::points);
    const RayCaster caster(scene);

    const auto outside = caster.cast({{0, 20, 0}, down});
    ASSERT_TRUE(outside);
    EXPECT_EQ(outside->instance, 1U);
    EXPECT_FLOAT_EQ(outside->distance, 7.0F);
    EXPECT_TRUE(close_to(outside->point, {0, 13, 0}));
    EXPECT_TRUE(close_to(outside->normal, -down));
    EXPECT_TRUE(outside->front);

    const auto inside = caster.cast({vec3(0), down});
    ASSERT_TRUE(inside);
    EXPECT_TRUE(close_to(inside->normal, -down));
    EXPECT_FALSE(inside->front);

    EXPECT_FALSE(caster.cast({{0, 20, 0}, down}, 6.9F));
    EXPECT_FALSE(caster.cast({{0, 20, 0}, -down}));
    EXPECT_FALSE(caster.cast({{0, NAN, 0}, down}));
    EXPECT_TRUE(caster.cast({{1, 5, 1}, down})) << "along an edge of the box";
}

TEST(RayCaster, AFlattenedInstanceIsHitAndAVanishedOneIsNot) {
    Scene scene;
    add_box(scene, vec3(-1), vec3(1));
    scene.instances[0].transform = glm::scale(glm::mat4(1), {1, 0, 1});
    EXPECT_NEAR(RayCaster(scene).cast({{0.3F, 2, 0}, down}).value().distance, 2.0F, 1e-3F);
    scene.instances[0].transform = glm::scale(glm::mat4(1), vec3(0));
    EXPECT_FALSE(RayCaster(scene).cast({{0, 2, 0}, down}));
}

TEST(RayCaster, AgreesWithTestingEveryTriangleAtAFractionOfTheWork) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> number(-1, 1);
    const auto any_point = [&] { return vec3{number(random), number(random), number(random)}; };
    std::vector<vec3> soup;
    std::vector<Scene> singles(400);
    for (Scene& single : singles) {
        const vec3 centre = 5.0F * any_point();
        const std::vector<vec3> corners{centre + any_point(), centre + any_point(), centre + any_point()};
        soup.insert(soup.end(), corners.begin(), corners.end());
        add_mesh(single, corners);
    }
    Scene scene;
    add_mesh(scene, soup);
    const RayCaster caster(scene);
    const std::vector<RayCaster> single_casters(singles.begin(), singles.end());

    constexpr int rays = 100;
    constexpr viewer::RayHit miss{.distance = 99};
    std::uint64_t budget = rays * singles.size() / 10;
    int hits = 0;
    for (int i = 0; i < rays; ++i) {
        const vergence::Ray ray{3.0F * any_point(), glm::normalize(any_point())};
        float nearest = miss.distance;
        for (const RayCaster& one : single_casters) nearest = std::min(nearest, one.cast(ray).value_or(miss).distance);
        EXPECT_EQ(caster.cast(ray, miss.distance, budget).value_or(miss).distance, nearest);
        hits += nearest < miss.distance ? 1 : 0;
    }
    EXPECT_GT(hits, rays / 4);
}

TEST(RayCaster, StopsWhenItsBudgetIsSpent) {
    Scene scene;
    add_ground(scene, 1);
    scene.instances.resize(1000, scene.instances[0]);
    std::uint64_t budget = 100;
    EXPECT_FALSE(RayCaster(scene).cast({{0, 1, 0}, down}, 2, budget));
    EXPECT_EQ(budget, 0U);
}

TEST(Placement, StandsOnARoomsFloorNotItsRoofOrItsPlatform) {
    Scene scene;
    add_room(scene, {100, 7, 0}, {108, 11, 8});
    add_box(scene, {102, 7, 2}, {106, 7.6F, 6});
    expect_standing(scene, {100.4F, 7, 0.4F}, {107.6F, 7, 7.6F});
}

TEST(Placement, FacesAlongACorridor) {
    Scene scene;
    add_room(scene, {0, 0, 0}, {20, 2.5F, 1.5F});
    const Pose placement = expect_standing(scene, {0.5F, 0, 0.5F}, {19.5F, 0, 1});
    EXPECT_GT(std::abs(forward_of(placement).x), 0.95F);
    const vergence::Ray gaze{placement.position - 1.6F * down, forward_of(placement)};
    EXPECT_GT(RayCaster(scene).cast(gaze).value().distance, 6.0F);
}

TEST(Placement, FindsTheLargerRoomOfASmallHouseOnAWideLawn) {
    Scene scene;
    add_ground(scene, 500);
    add_room(scene, {40, 0.3F, 40}, {46, 3, 46});
    add_room(scene, {46.4F, 0.3F, 40}, {48.4F, 3, 42});
    expect_standing(scene, {40.5F, 0.3F, 40.5F}, {45.5F, 0.3F, 45.5F});
}

TEST(Placement, EntersADoubleSidedRoomThatIsInsideOut) {
    Scene scene;
    add_box(scene, {0, 0, 0}, {6, 3, 5});
    scene.materials[0].double_sided = true;
    expect_standing(scene, {0.5F, 0, 0.5F}, {5.5F, 0, 4.5F});
}

TEST(Placement, StandsInAStreetUnderASkyAndNotInItsSolidHouses) {
    Scene scene;
    add_ground(scene, 30);
    add_box(scene, {-30, -0.1F, -30}, {-4, 12, 30});
    add_box(scene, {4, -0.1F, -30}, {30, 12, 30});
    add_box(scene, vec3(-900), vec3(900), Facing::in);
    scene.materials.back().unlit = true;
    EXPECT_GT(std::abs(forward_of(expect_standing(scene, {-3.5F, 0, -30}, {3.5F, 0, 30})).z), 0.9F);
}

TEST(Placement, EntersARoomInsideAClosedBoxOrUnderALitSky) {
    for (const Facing facing : {Facing::in, Facing::out}) {
        for (const vec3 reach : {vec3(12, 5, 12), vec3(40), vec3(900)}) {
            SCOPED_TRACE(reach.x);
            Scene scene;
            add_room(scene, {0, 0, 0}, {5, 2.6F, 4});
            add_box(scene, -reach, reach, facing);
            expect_standing(scene, {0.4F, 0, 0.4F}, {4.6F, 0, 3.6F});
        }
    }
}

TEST(Placement, EntersARoomUnderTwoSkiesThatShareItsMesh) {
    Scene parts;
    add_room(parts, {0, 0, 0}, {5, 2.6F, 4});
    add_box(parts, vec3(-300), vec3(300), Facing::in);
    add_box(parts, vec3(-900), vec3(900), Facing::in);
    std::vector<vec3> corners;
    for (const viewer::Mesh& mesh : parts.meshes) {
        for (const viewer::Vertex& vertex : mesh.vertices) corners.push_back(vertex.position);
    }
    Scene scene;
    add_mesh(scene, corners);
    expect_standing(scene, {0.4F, 0, 0.4F}, {4.6F, 0, 3.6F});
}

TEST(Placement, StandsOnAThickIsland) {
    Scene scene;
    add_box(scene, {-11, -5, -11}, {11, 0, 11});
    add_box(scene, {-1, 0, -1}, {1, 5, 1});
    expect_standing(scene, {-11, 0, -11}, {11, 0, 11});
}

TEST(RayCaster, PassesThroughWhatAlphaCutsAway) {
    Scene scene;
    add_ground(scene, 1);
    for (viewer::Vertex& vertex : scene.meshes[0].vertices) vertex.uv0 = {vertex.position.x, 0};
    scene.images.push_back({{2, 1}, {255, 255, 255, 0, 255, 255, 255, 100}});
    viewer::Material& material = scene.materials[0];
    material.base_color_map.emplace();
    const auto hits = [&](float x) { return RayCaster(scene).cast({{x, 1, 0.1F}, down}).has_value(); };
    EXPECT_TRUE(hits(0.25F)) << "opaque";
    material.alpha_mode = viewer::AlphaMode::mask;
    EXPECT_FALSE(hits(0.75F));
    material.alpha_cutoff = 0.3F;
    EXPECT_TRUE(hits(0.75F) && hits(-0.25F));
    EXPECT_FALSE(hits(0.25F) || hits(-0.75F));
    material.alpha_mode = viewer::AlphaMode::blend;
    EXPECT_TRUE(hits(0.75F)) << "glass";
    EXPECT_FALSE(hits(0.25F));
}

TEST(Placement, StandsOnHills) {
    const auto at = [](int x, int z) { return vec3(10 * x, 50 + 6 * std::sin(0.5 * x) * std::cos(0.4 * z), 10 * z); };
    std::vector<vec3> corners;
    for (int x = 0; x < 20; ++x) {
        for (int z = 0; z < 20; ++z) {
            corners.insert(corners.end(), {at(x, z), at(x, z + 1), at(x + 1, z + 1)});
            corners.insert(corners.end(), {at(x, z), at(x + 1, z + 1), at(x + 1, z)});
        }
    }
    Scene scene;
    add_mesh(scene, corners);
    const vec3 feet = expect_standing(scene, {10, 44, 10}, {190, 56, 190}).position;
    EXPECT_NEAR(RayCaster(scene).cast({feet - down, down}).value().distance, 1.0F, 1e-3F);
}

TEST(Placement, FacesTheOneThingOnAnOpenFloor) {
    Scene scene;
    add_ground(scene, 10);
    add_box(scene, {-1, 0, -2}, {1, 1.4F, 2});
    const Pose placement = expect_standing(scene, {-10, 0, -10}, {10, 0, 10});
    EXPECT_GT(glm::dot(forward_of(placement), glm::normalize(-placement.position)), 0.8F);
}

TEST(Placement, ShowsThingsOfAnySizeAsModels) {
    for (const bool double_sided : {false, true}) {
        for (const vec3 size : {vec3(0.003F), vec3(0.6F, 2, 0.4F), vec3(10), vec3(2.5F, 3, 12), vec3(500, 40, 70)}) {
            SCOPED_TRACE(size.x);
            Scene scene;
            add_box(scene, size, 2.0F * size);
            add_box(scene, size * vec3(1.2F, 2, 1.2F), size * vec3(1.4F, 2.5F, 1.8F));
            for (viewer::Material& material : scene.materials) material.double_sided = double_sided;
            EXPECT_FALSE(place_in(scene));
        }
    }
}

TEST(Placement, CopesWithFlatAndEmptyScenes) {
    for (const Topology topology : {Topology::points, Topology::lines, Topology::triangles}) {
        Scene scene;
        add_mesh(scene, {{0, 0, 0}, {50, 0, 0}, {0, 50, 0}, {0, 0, 50}, {0, 0, 50}, {0, 0, 50}}, topology);
        EXPECT_FALSE(place_in(scene));
    }
    Scene point;
    add_mesh(point, {{1, 2, 3}}, Topology::points);
    EXPECT_FALSE(place_in(point));
    EXPECT_FALSE(place_in({}));
}

}  // namespace
}  // namespace test
