#include <array>
#include <future>
#include <optional>

#include "fixture.hpp"

namespace test {
namespace {

using viewer::Model;
using viewer::Placed;
using viewer::Scene;

/// Its texture, red above and green below, is too large for one step.
Scene heavy_scene() {
    constexpr std::uint32_t side = 2048;
    Scene scene = scene_of(unlit({1, 1, 1}));
    scene.materials[0].base_color_map.emplace();
    vergence::Pixels& image = scene.images.emplace_back(vergence::Pixels{{side, side}});
    image.rgba.resize(4UL * side * side);
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) image.rgba[i < image.rgba.size() / 2 ? i : i + 1] = 255;
    return scene;
}

class Uploads : public testing::Test, public Fixture {};

TEST_F(Uploads, ArePreparedOnAWorkerAndQueuedInStepsWhileFramesGoOn) {
    const Model old_model = must(renderer.upload(scene_of(unlit(blue))));
    const std::array old_world{Placed{&old_model}};
    draw(old_world);
    auto worker = std::async(std::launch::async, [this] { return renderer.prepare(heavy_scene()); });
    for (int frame = 0; frame < 5; ++frame) draw(old_world);

    viewer::Upload upload = must(worker.get());
    EXPECT_EQ(upload.progress(), 0.0F);
    int steps = 0;
    for (; !upload.done(); ++steps) {
        const float before = upload.progress();
        must(upload.step());
        ASSERT_GT(upload.progress(), before);
        draw(old_world);
    }
    EXPECT_GE(steps, 3);
    EXPECT_EQ(upload.progress(), 1.0F);
    EXPECT_EQ(share_of_color(eye(vergence::Eye::left), blue), 1.0F);

    const Model model = must(upload.finish());
    draw(std::array{Placed{&model}});
    EXPECT_TRUE(shows(color_at(eye(vergence::Eye::left), {0.5F, 0.25F}), red));
    EXPECT_TRUE(shows(color_at(eye(vergence::Eye::left), {0.5F, 0.75F}), green));
}

TEST_F(Uploads, CanBeDroppedHalfway) {
    {
        viewer::Upload upload = must(renderer.prepare(heavy_scene()));
        must(upload.step());
        ASSERT_FALSE(upload.done());
    }
    EXPECT_TRUE(shows(middle_of(scene_of(unlit(blue))), blue));
}

TEST_F(Uploads, TakeMoreTexturesThanAGpuHasAllocations) {
    Scene scene;
    for (std::uint32_t i = 0; i < 4200; ++i) {
        scene.images.push_back(strip({{i % 256, i / 256, 0, 255}}));
        scene.materials.push_back(unlit({1, 1, 1}));
        scene.materials.back().base_color_map = {.image = i};
    }
    add(scene, scene.materials.back(), ahead());
    EXPECT_TRUE(close_to(middle_of(scene), {4199 % 256, 4199 / 256, 0}, 1.0F));
}

TEST_F(Uploads, RefuseATextureThatTheGpuCannotHold) {
    constexpr std::uint32_t width = 1U << 20U;
    Scene scene = scene_of(matt());
    scene.materials[0].base_color_map.emplace();
    scene.images.push_back({{width, 1}, std::vector<std::uint8_t>(4UL * width)});
    EXPECT_TRUE(fails_with(renderer.upload(scene), vergence::ErrorCode::graphics_failed, "scale it down"));
}

TEST_F(Uploads, EmptyModelsDrawNothing) {
    const Model never_filled;
    const Model of_nothing = must(renderer.upload({}));
    draw(std::array{Placed{&never_filled}, Placed{&of_nothing}, Placed{}});
    EXPECT_EQ(stats().draws, 0U);
}

TEST_F(Uploads, MayOutliveTheirRenderer) {
    viewer::Upload upload = must(renderer.prepare(heavy_scene()));
    renderer = must(viewer::Renderer::create(device));
    EXPECT_TRUE(upload.finish());
}

}  // namespace
}  // namespace test
