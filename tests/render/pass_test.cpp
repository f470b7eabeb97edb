#include <algorithm>
#include <array>
#include <vector>

#include <glm/trigonometric.hpp>
#include <nlohmann/json.hpp>

#include "fixture.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using vergence::Eye;
using viewer::Model;
using viewer::Placed;
using viewer::Scene;

constexpr glm::vec3 black{0.0F};

class Pass : public testing::Test, public Fixture {};

TEST_F(Pass, BackgroundIsCalmNeverBlackAndNotCounted) {
    EXPECT_EQ(stats().draws, 0U);
    const auto is_calm = [](Color color) {
        const auto [least, most] = std::minmax({color.r, color.g, color.b});
        return least > 40.0F && most - least < 50.0F;
    };
    EXPECT_EQ(share_of(show({}), is_calm), 1.0F);
    EXPECT_EQ(stats().draws, 0U);
    EXPECT_EQ(stats().fragments, 0U);
}

TEST_F(Pass, AViewFillingQuadCountsEverySampleOfBothEyes) {
    Scene scene = scene_of(unlit(red), wall());
    show(scene);
    EXPECT_EQ(stats().draws, 1U);
    EXPECT_EQ(stats().triangles, 2U);
    EXPECT_EQ(stats().fragments, both_eyes_pixels);

    scene.materials[0].alpha_mode = viewer::AlphaMode::blend;
    change([](auto& options) { options.samples = 4; });
    show(scene);
    EXPECT_EQ(stats().fragments, 4 * both_eyes_pixels);
    show(scene, {.count_fragments = false});
    EXPECT_EQ(stats().fragments, 0U);
}

TEST_F(Pass, EachEyeSeesFromItsOwnPlace) {
    for (const std::uint32_t samples : {1U, 4U}) {
        change([&](auto& options) { options.samples = samples; });
        show(scene_of(unlit(red), at({0, 0.06F, -0.12F}, glm::vec3(0.015F))));
        const auto is_red = [](Color color) { return color.g < 30.0F; };
        EXPECT_TRUE(close_to(centroid_of(eye(Eye::left), is_red).value(), {40, 16}, 0.1F));
        EXPECT_TRUE(close_to(centroid_of(eye(Eye::right), is_red).value(), {24, 16}, 0.1F));
    }
}

TEST_F(Pass, TrianglesThatCrossTheNearPlaneReachBothEyes) {
    show(scene_of(unlit(red), glm::rotate(at({0, -1, 0}, glm::vec3(100)), glm::radians(-90.0F), {1, 0, 0})));
    for (const Eye side : vergence::both_eyes) EXPECT_EQ(share_of_color(eye(side), red), 0.5F);
    EXPECT_EQ(stats().fragments, both_eyes_pixels / 2);
}

TEST_F(Pass, MaskHidesTheSamePixelsInEitherWindingAndMayComeAndGo) {
    const Scene scene = scene_of(unlit(red), wall());
    const auto hidden_pixels = [&](const viewer::DrawOptions& options = {.count_fragments = true}) {
        show(scene, options);
        return both_eyes_pixels - stats().fragments;
    };
    std::vector<glm::vec2> top_left{{-1, 0}, {0, 0}, {0, 1}, {-1, 0}, {0, 1}, {-1, 1}};
    EXPECT_EQ(hidden_pixels(), 0U);
    must(simulator->set_hidden_area(Eye::left, top_left));
    EXPECT_EQ(hidden_pixels(), both_eyes_pixels / 8);

    std::ranges::reverse(top_left);
    must(simulator->set_hidden_area(Eye::right, top_left));
    EXPECT_EQ(hidden_pixels(), both_eyes_pixels / 4);
    for (const Eye side : vergence::both_eyes) {
        EXPECT_TRUE(shows(color_at(eye(side), {0.25F, 0.25F}), black));
        EXPECT_EQ(share_of_color(eye(side), red), 0.75F);
    }
    EXPECT_EQ(hidden_pixels({.mask = false, .count_fragments = true}), 0U);

    for (const Eye side : vergence::both_eyes) must(simulator->set_hidden_area(side, {}));
    EXPECT_EQ(hidden_pixels(), 0U);
    EXPECT_EQ(hidden_pixels(), 0U);
}

TEST(IndexMask, SavesAQuarterOfTheFragments) {
    const auto file = data_path("headsets/valve-index-visibility-mask.json");
    if (!file) GTEST_SKIP() << "VERGENCE_TEST_DATA is not set";
    const auto masks = nlohmann::json::parse(read_file(*file));
    vergence::Headset index = plain_headset();
    index.eye_size = {252, 280};
    for (const Eye side : vergence::both_eyes) {
        const auto& mask = masks.at(side == Eye::left ? "left" : "right");
        const auto& bounds = mask.at("bounds_lrbt");
        index.eyes[side].frustum = {bounds[0], bounds[1], bounds[2], bounds[3]};
        for (const auto& point : mask.at("hidden_triangles")) {
            index.hidden_triangles[side].emplace_back(point[0].get<float>(), point[1].get<float>());
        }
    }
    Fixture fixture(index);
    const auto fragments = [&](bool mask) {
        fixture.show(scene_of(unlit(red), wall()), {.mask = mask, .count_fragments = true});
        return static_cast<double>(fixture.stats().fragments);
    };
    const double saved_percent = 100.0 * (1.0 - fragments(true) / fragments(false));
    RecordProperty("saved_percent", testing::PrintToString(saved_percent));
    EXPECT_NEAR(saved_percent, 24.9, 1.0);
}

TEST_F(Pass, CullsWhatNeitherEyeSees) {
    Scene scene = scene_of(unlit(red), at({0, 0, 2}));
    scene.instances.push_back({0, at({5, 0, -1})});
    show(scene);
    EXPECT_EQ(stats().draws, 0U);

    scene.instances.push_back({0, at({0.2F, 0, -0.2F}, glm::vec3(0.02F))});
    EXPECT_EQ(share_of_color(show(scene), red), 0.0F);
    EXPECT_GT(share_of_color(eye(Eye::right), red), 0.0F);
    EXPECT_EQ(stats().triangles, 2U);
}

TEST_F(Pass, LargeMeshesAreCulledInPartsWithoutHoles) {
    const viewer::Mesh fine = square(128);
    const std::size_t triangles = fine.indices.size() / 3;
    EXPECT_EQ(share_of_color(show(scene_of(unlit(red), at({0, 0, -1}, glm::vec3(10)), fine)), red), 1.0F);
    EXPECT_EQ(stats().fragments, both_eyes_pixels);
    EXPECT_LE(stats().triangles, triangles / 4);

    EXPECT_EQ(share_of_color(show(scene_of(unlit(red), ahead(), fine)), red), 1.0F);
    EXPECT_EQ(stats().triangles, triangles);

    show(scene_of(unlit(red), at({0, 0, -10}), fine));
    EXPECT_EQ(stats().draws, 1U);
    EXPECT_EQ(stats().triangles, triangles);
}

TEST_F(Pass, CopiesShareADrawForEachWinding) {
    const Model red_tile = must(renderer.upload(scene_of(unlit(red), at({0, 0, 0}, glm::vec3(0.125F)))));
    const Model green_tile = must(renderer.upload(scene_of(unlit(green), at({0, 0, 0}, {-0.125F, 0.125F, 1}))));
    std::vector<Placed> tiles;
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 8; ++column) {
            const glm::vec2 centre = (glm::vec2(column, row) - 3.5F) / 4.0F;
            const glm::vec3 scale(row % 2 == 0 ? 1 : -1, 1, 1);
            tiles.push_back({column % 2 == 0 ? &red_tile : &green_tile, ahead() * at({centre, 0}, scale)});
        }
    }
    draw(tiles);
    EXPECT_EQ(stats().draws, 4U);
    EXPECT_EQ(stats().triangles, 128U);
    EXPECT_EQ(share_of_color(eye(Eye::left), red), 0.5F);
    EXPECT_EQ(share_of_color(eye(Eye::left), green), 0.5F);
}

TEST_F(Pass, OpaqueSurfacesGoFrontToBack) {
    Scene scene = scene_of(unlit(blue), wall(8));
    add(scene, unlit(red), wall(4));
    scene.instances.push_back({1, wall(1)});
    add(scene, unlit(green), wall(2));
    EXPECT_EQ(share_of_color(show(scene), red), 1.0F);
    EXPECT_EQ(stats().fragments, both_eyes_pixels);
}

TEST_F(Pass, BlendedSurfacesGoBackToFrontAndStayBehindOpaqueOnes) {
    const auto film = [](glm::vec3 color) {
        return viewer::Material{.base_color = {color, 0.5F}, .alpha_mode = viewer::AlphaMode::blend, .unlit = true};
    };
    Scene scene = scene_of(film(red), wall(1));
    scene.instances.push_back({0, wall(3)});
    add(scene, film(green), wall(2));
    add(scene, unlit(black), wall(4));
    add(scene, film(blue), wall(5));
    EXPECT_TRUE(close_to(middle_of(scene), {207, 137, 0}, 2.0F));  // Linear 0.625 and 0.25.
}

TEST_F(Pass, ABlendedDecalStaysOverItsSign) {
    viewer::Mesh sign = square(20);
    for (viewer::Vertex& vertex : sign.vertices) vertex.color.g = vertex.color.b = 0;
    const viewer::Mesh decal = square();
    for (const auto index : decal.indices) sign.indices.push_back(index + std::uint32_t(sign.vertices.size()));
    for (const viewer::Vertex& vertex : decal.vertices) {
        sign.vertices.push_back(vertex);
        sign.vertices.back().color.r = sign.vertices.back().color.b = 0;
    }
    const Scene scene = scene_of({.alpha_mode = viewer::AlphaMode::blend, .unlit = true}, wall(2), sign);
    EXPECT_EQ(share_of_color(show(scene), green), 1.0F);
}

TEST_F(Pass, MsaaSmoothsEdgesAndCanBeSwitched) {
    Scene scene = scene_of(unlit(red), glm::rotate(at({0, 0, -2}), 0.3F, {0, 0, 1}));
    add(scene, unlit(green), wall(3));
    for (const std::uint32_t samples : {4U, 1U, 64U}) {
        change([&](auto& options) { options.samples = samples; });
        show(scene);
        for (const Eye side : vergence::both_eyes) {
            const float mixed = 1.0F - share_of_color(eye(side), red) - share_of_color(eye(side), green);
            EXPECT_EQ(mixed > 0.01F, samples > 1) << mixed << " of the pixels with " << samples << " samples";
            EXPECT_LT(mixed, 0.05F);
        }
    }
}

TEST_F(Pass, WireframeDrawsOnlyEdges) {
    const Scene scene = scene_of(unlit(red), at({0, 0, -2}));
    show(scene, {.wireframe = true});
    for (const Eye side : vergence::both_eyes) {
        // Six edges of 32 pixels. The two triangles' diagonals may or may not fall on the same ones.
        const float wire_pixels = share_of_color(eye(side), red) * eye_side * eye_side;
        EXPECT_GE(wire_pixels, 5 * 31);
        EXPECT_LE(wire_pixels, 6 * 32);
    }
    EXPECT_EQ(share_of_color(show(scene), red), 0.25F);
}

TEST_F(Pass, FollowsNewTargets) {
    const Scene scene = scene_of(unlit(red), wall());
    for (const float scale : {1.0F, 2.0F, 0.5F, 1.0F}) {
        change([&](auto& options) { options.resolution_scale = scale; });
        for (int frame = 0; frame < 4; ++frame) {
            EXPECT_EQ(share_of_color(show(scene), red), 1.0F);
            EXPECT_EQ(static_cast<float>(stats().fragments), both_eyes_pixels * scale * scale);
        }
    }
}

TEST_F(Pass, GivesTheLastThreeGpuTimesOnceAndInOrder) {
    EXPECT_FALSE(renderer.take_gpu_time());
    for (std::uint64_t frame = 0; frame < 5; ++frame) show(scene_of(unlit(red), wall()), {.frame = frame});
    stats();
    for (const std::uint64_t frame : {2, 3, 4}) {
        const viewer::GpuTime taken = renderer.take_gpu_time().value();
        EXPECT_EQ(taken.frame, frame);
        EXPECT_GT(taken.time.count(), 0.0F);
    }
    EXPECT_FALSE(renderer.take_gpu_time());
}

TEST_F(Pass, RefusesATargetOfAnotherKind) {
    change([](auto& options) { options.layout = vergence::TargetLayout::image_per_eye; });
    const auto frame = session.next_frame();
    EXPECT_TRUE(fails_with(renderer.draw(*frame->stereo(), {}), vergence::ErrorCode::invalid_argument, "array"));
}

TEST_F(Pass, LooksTheSameAtAnyRigScale) {
    Scene scene = scene_of({.roughness = 0.3F}, glm::rotate(at({0, 0, -1.5F}), 0.5F, {1, 1, 0}));
    for (viewer::Vertex& vertex : scene.meshes[0].vertices) vertex.normal = {};
    scene.images = {strip({{51, 204, 218, 255}, {128, 128, 255, 255}})};
    scene.materials[0].normal_map.emplace();
    const vergence::Pixels expected = show(scene);
    const Model model = must(renderer.upload(scene));

    for (const float scale : {1e-3F, 1e3F}) {
        const glm::vec3 origin = scale * glm::vec3(30, -20, 10);
        must(session.rig().set_scale(scale));
        must(session.rig().set_origin({origin}));
        draw(std::array{Placed{&model, at(origin, glm::vec3(scale))}});
        EXPECT_LT(mean_difference(eye(Eye::left), expected), 0.1F) << scale;
    }
}

}  // namespace
}  // namespace test
