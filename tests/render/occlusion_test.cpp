#include <array>
#include <cstdint>
#include <random>

#include <glm/gtc/quaternion.hpp>

#include "fixture.hpp"

namespace test {
namespace {

using viewer::Placed;
using viewer::Scene;

constexpr std::uint32_t fine_cells = 104;
constexpr std::uint64_t fine_triangles = 2ULL * fine_cells * fine_cells;

class Occlusion : public testing::Test, public Fixture {
protected:
    /// A finely divided square 4 m ahead, behind a red one that is put where `front` says.
    static Scene behind(const glm::mat4& front, const viewer::Material& material = unlit(red)) {
        const viewer::Material cut_out{.alpha_mode = viewer::AlphaMode::mask,
                                       .unlit = true};  // It hides nothing itself.
        Scene scene = scene_of(cut_out, at({0, 0, -4}), square(fine_cells));
        add(scene, material, front);
        return scene;
    }

    std::uint64_t triangles_of(const Scene& scene, const viewer::DrawOptions& options = {}) {
        show(scene, options);
        return stats().triangles;
    }
};

TEST_F(Occlusion, AWallHidesWhatIsBehindItFromBothEyes) {
    EXPECT_EQ(triangles_of(behind(wall())), 2U);
    EXPECT_EQ(triangles_of(behind(wall(5))), fine_triangles + 2);
    EXPECT_EQ(triangles_of(behind(glm::scale(wall(), {-1, 1, 1}))), 2U);

    const glm::mat4 through_near_plane = glm::rotate(at({0, 0, -1}, glm::vec3(50)), 1.0F, {0, 1, 0});
    EXPECT_EQ(triangles_of(behind(through_near_plane)), 2U);

    const glm::mat4 patch_on_left_eye = at({-1.0F, 0, -0.06F}) * at({}, {0.999F, 1, 1});
    EXPECT_GE(triangles_of(behind(patch_on_left_eye)), fine_triangles);
}

TEST_F(Occlusion, WhatCanBeSeenThroughHidesNothing) {
    for (const auto mode : {viewer::AlphaMode::blend, viewer::AlphaMode::mask}) {
        EXPECT_EQ(triangles_of(behind(wall(), {.alpha_mode = mode, .unlit = true})), fine_triangles + 2);
    }
    EXPECT_EQ(triangles_of(behind(wall()), {.wireframe = true}), fine_triangles + 2);
    EXPECT_EQ(triangles_of(behind(wall(0.01F))), fine_triangles);  // Nearer than the near plane.

    const glm::mat4 turned_away = glm::scale(wall(), {-1, 1, -1});
    EXPECT_EQ(triangles_of(behind(turned_away)), fine_triangles + 2);
    EXPECT_EQ(triangles_of(behind(turned_away, {.double_sided = true, .unlit = true})), 2U);
}

TEST_F(Occlusion, AHoleInAWallLetsThrough) {
    viewer::Mesh holed = square(31);
    const auto middle = holed.indices.begin() + std::ptrdiff_t{6} * (15 * 31 + 15);
    holed.indices.erase(middle, middle + 6);
    Scene scene = scene_of(unlit(green), at({0, 0, -4}, glm::vec3(3)), square(fine_cells));
    add(scene, unlit(red), at({0, 0, -1}), holed);
    EXPECT_GT(share_of_color(show(scene), green), 0.0F);
    EXPECT_LT(stats().triangles, fine_triangles / 2);
}

TEST_F(Occlusion, NeverChangesThePicture) {
    std::mt19937 random(8);
    const auto any = [&](float least, float most) { return std::uniform_real_distribution(least, most)(random); };
    const auto point = [&](float reach) {
        return glm::vec3{any(-reach, reach), any(-reach, reach), any(-reach, reach)};
    };
    const auto turn = [&] { return glm::mat4_cast(glm::quat(point(3.14F))); };

    Scene scene;
    for (int i = 0; i < 24; ++i) {
        const viewer::Material material{
            .base_color = {0.5F + point(0.5F), 1}, .double_sided = i % 2 == 0, .unlit = true};
        const glm::mat4 place = at(point(3));
        add(scene, material, place * turn() * at({}, {i % 3 == 0 ? -1.5F : 1.5F, 1, 1}), square(1 + i % 3));
    }
    add(scene, {.double_sided = true, .unlit = true}, at({}, glm::vec3(0.1F)), square(5));
    for (int i = 0; i < 500; ++i) {
        const glm::mat4 place = at(point(5), glm::vec3(any(0.02F, 0.3F)));
        scene.instances.push_back({24, place * turn()});
    }
    const viewer::Model model = must(renderer.upload(scene));

    std::array<std::uint64_t, 2> triangles{};
    for (int view = 0; view < 24; ++view) {
        change([&](auto& options) { options.samples = view % 4 == 0 ? 4 : 1; });
        const glm::mat4 place = at(point(2), {view % 3 == 0 ? -1 : 1, 1, any(0.5F, 2)});
        const std::array placed{Placed{&model, place * turn()}};
        std::array<vergence::Pixels, 2> pictures;
        for (const bool cull : {false, true}) {
            draw(placed, {.cull_hidden = cull});
            pictures[cull] = must(simulator->screenshot());
            triangles[cull] += stats().triangles;
        }
        ASSERT_TRUE(pictures[0].rgba == pictures[1].rgba) << "view " << view;
    }
    EXPECT_LT(triangles[true], triangles[false] * 9 / 10);
}

}  // namespace
}  // namespace test
