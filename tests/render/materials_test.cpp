#include <algorithm>
#include <vector>

#include <glm/trigonometric.hpp>

#include "fixture.hpp"

namespace test {
namespace {

using viewer::AlphaMode;
using viewer::Material;
using viewer::Mesh;
using viewer::Scene;
using viewer::TextureMap;

constexpr glm::vec2 left{0.25F, 0.5F};
constexpr glm::vec2 right{0.75F, 0.5F};
constexpr glm::vec3 white{1.0F};
constexpr viewer::Sampler hard{.smooth_magnified = false, .smooth_minified = false, .mipmaps = false};

Scene textured(const TextureMap& map, const vergence::Pixels& image = strip({{255, 0, 0, 255}, {0, 255, 0, 255}})) {
    Scene scene = scene_of(unlit(white));
    scene.materials[0].base_color_map = map;
    scene.images = {image};
    return scene;
}

Mesh square_with_normal(glm::vec3 normal) {
    Mesh mesh = square();
    for (viewer::Vertex& vertex : mesh.vertices) vertex.normal = normal;
    return mesh;
}

glm::mat4 turned(float degrees, glm::vec3 axis = {0, 1, 0}) {
    return glm::rotate(ahead(), glm::radians(degrees), axis);
}

class Materials : public testing::Test, public Fixture {
protected:
    Color shade_of(glm::vec3 normal, const Material& material = matt()) {
        return middle_of(scene_of(material, ahead(), square_with_normal(glm::normalize(normal))));
    }
};

TEST_F(Materials, UnlitColorIsEncodedOnceAndNotToneMapped) {
    EXPECT_TRUE(close_to(middle_of(scene_of(unlit({0.216F, 1, 0}))), {128, 255, 0}, 1.0F));
    change([](auto& options) { options.format = vergence::ColorFormat::half_float; });
    EXPECT_TRUE(close_to(middle_of(scene_of(unlit({0.216F, 1, 0}))), {128, 255, 0}, 1.0F));
}

TEST_F(Materials, BaseColorMapIsUprightAndSrgbAndTimesTheFactor) {
    vergence::Pixels image = strip({{128, 255, 0, 255}, {0, 0, 255, 255}});
    image.size = {1, 2};
    Scene scene = textured({.sampler = hard}, image);
    scene.materials[0].base_color.g = 0.216F;
    const vergence::Pixels picture = show(scene);
    EXPECT_TRUE(close_to(color_at(picture, {0.5F, 0.25F}), {128, 128, 0}, 1.5F));
    EXPECT_TRUE(shows(color_at(picture, {0.5F, 0.75F}), blue));
}

TEST_F(Materials, MapsFollowTheirUvSetAndTransform) {
    EXPECT_TRUE(shows(color_at(show(textured({.sampler = hard})), left), red));
    EXPECT_TRUE(shows(color_at(show(textured({.sampler = hard, .uv_set = 1})), left), green));
    EXPECT_TRUE(shows(color_at(show(textured({.sampler = hard, .transform = {1, 0, 0, 1, 0.5F, 0}})), left), green));

    const vergence::Pixels u_from_v = show(textured({.sampler = hard, .transform = {0, 0, 1, 0, 0, 0}}));
    EXPECT_TRUE(shows(color_at(u_from_v, {0.75F, 0.25F}), red));
    EXPECT_TRUE(shows(color_at(u_from_v, {0.25F, 0.75F}), green));
}

TEST_F(Materials, SamplersWrapAndFilterAsAsked) {
    const auto one_to_two = [&](viewer::Wrap wrap) {
        TextureMap map{.sampler = hard, .transform = {1, 0, 0, 1, 1, 0}};
        map.sampler.wrap_u = wrap;
        return show(textured(map));
    };
    EXPECT_TRUE(shows(color_at(one_to_two(viewer::Wrap::repeat), left), red));
    EXPECT_TRUE(shows(color_at(one_to_two(viewer::Wrap::mirrored_repeat), right), red));
    EXPECT_EQ(share_of_color(one_to_two(viewer::Wrap::clamp), green), 1.0F);

    const Color between = middle_of(textured({}));
    EXPECT_GT(std::min(between.r, between.g), 150.0F);
}

TEST_F(Materials, MipmapsAverageInLinearLight) {
    const vergence::Pixels stripes = strip({{0, 0, 0, 255}, {255, 255, 255, 255}});
    TextureMap far_away{.transform = {333, 0, 0, 333, 0, 0}};
    const auto is_half_bright = [](Color color) { return std::abs(color.g - 188.0F) <= 2.0F; };
    EXPECT_EQ(share_of(show(textured(far_away, stripes)), is_half_bright), 1.0F);
    far_away.sampler.mipmaps = false;
    EXPECT_LT(share_of(show(textured(far_away, stripes)), is_half_bright), 0.2F);
}

TEST_F(Materials, VertexColorsMultiplyTheBaseColor) {
    Mesh mesh = square();
    for (viewer::Vertex& vertex : mesh.vertices) vertex.color = {14156, 65535, 0, 65535};
    EXPECT_TRUE(close_to(middle_of(scene_of(unlit({1, 0.216F, 1}), ahead(), mesh)), {128, 128, 0}, 1.5F));
}

TEST_F(Materials, AlphaIsIgnoredCutOrBlended) {
    Scene scene = textured({.sampler = hard}, strip({{255, 0, 0, 55}, {255, 0, 0, 200}}));
    add(scene, unlit(blue), wall(2));
    EXPECT_EQ(share_of_color(show(scene), red), 1.0F);

    scene.materials[0].alpha_mode = AlphaMode::mask;
    const vergence::Pixels cut = show(scene);
    EXPECT_TRUE(shows(color_at(cut, left), blue));
    EXPECT_TRUE(shows(color_at(cut, right), red));
    scene.materials[0].alpha_cutoff = 0.9F;
    EXPECT_EQ(share_of_color(show(scene), blue), 1.0F);

    scene.materials[0].alpha_mode = AlphaMode::blend;
    EXPECT_TRUE(close_to(color_at(show(scene), left), {128, 0, 229}, 2.0F));
}

TEST_F(Materials, BackFacesShowOnlyWhenDoubleSidedAndAreLitAsFronts) {
    const Color front = middle_of(scene_of(matt()));
    Scene from_behind = scene_of(matt(), turned(180));
    show(from_behind);
    EXPECT_EQ(stats().fragments, 0U);
    from_behind.materials[0].double_sided = true;
    EXPECT_TRUE(close_to(middle_of(from_behind), front, 1.0F));
}

TEST_F(Materials, MirroredInstancesKeepTheirFrontAndTheirShade) {
    const Color front = middle_of(scene_of(matt()));
    Scene mirrored = scene_of(matt(), glm::scale(ahead(), {-1, 1, 1}));
    EXPECT_TRUE(close_to(middle_of(mirrored), front, 1.0F));
    mirrored.materials[0].double_sided = true;
    EXPECT_TRUE(close_to(middle_of(mirrored), front, 1.0F));

    show(scene_of(matt(), glm::scale(ahead(), {1, 1, -1})));
    EXPECT_EQ(stats().fragments, 0U);
}

TEST_F(Materials, NormalsStaySquareToAStretchedSurface) {
    const Scene stretched =
        scene_of(matt(), glm::scale(ahead(), {1, 4, 1}), square_with_normal(glm::normalize(glm::vec3(0, -1, 1))));
    EXPECT_TRUE(close_to(middle_of(stretched), shade_of({0, -0.25F, 1}), 1.0F));
}

TEST_F(Materials, TrianglesWithoutNormalsAreShadedFlat) {
    Material material = matt();
    material.double_sided = true;
    for (const float degrees : {-50.0F, 40.0F, 160.0F}) {
        const glm::mat4 tilted = turned(degrees, {1, 0, 0});
        EXPECT_TRUE(close_to(middle_of(scene_of(material, tilted, square_with_normal({0, 0, 0}))),
                             middle_of(scene_of(material, tilted)), 1.0F));
    }
}

TEST_F(Materials, NormalMapsTiltTheSameWayWithGivenAndDerivedTangents) {
    const glm::vec3 tilt = glm::vec3(51, 204, 218) / 127.5F - 1.0F;
    for (const glm::vec4 tangent : {glm::vec4(1, 0, 0, 1), glm::vec4(0)}) {
        Scene scene = scene_of(matt());
        scene.images = {strip({{51, 204, 218, 255}})};
        scene.materials[0].normal_map.emplace();
        for (viewer::Vertex& vertex : scene.meshes[0].vertices) vertex.tangent = tangent;
        EXPECT_TRUE(close_to(middle_of(scene), shade_of(tilt), 2.0F));

        scene.instances[0].transform = glm::scale(ahead(), {-1, 1, 1});
        EXPECT_TRUE(close_to(middle_of(scene), shade_of(tilt * glm::vec3(-1, 1, 1)), 2.0F));

        scene.instances[0].transform = turned(180);
        scene.materials[0].double_sided = true;
        EXPECT_TRUE(close_to(middle_of(scene), shade_of(tilt * glm::vec3(1, -1, 1)), 2.0F));

        scene.materials[0].normal_scale = 0;
        EXPECT_TRUE(close_to(middle_of(scene), shade_of({0, 0, 1}), 2.0F));
    }
}

TEST_F(Materials, MetalRoughMapHoldsRoughnessInGreenAndMetalInBlue) {
    const Material by_factors{.base_color = {0.9F, 0.5F, 0.1F, 1}, .metallic = 0.8F, .roughness = 0.2F};
    const vergence::Pixels expected = show(scene_of(by_factors));
    Scene scene = scene_of({.base_color = by_factors.base_color});
    EXPECT_GT(mean_difference(show(scene), expected), 5.0F);
    scene.images = {strip({{0, 51, 204, 255}})};
    scene.materials[0].metal_rough_map.emplace();
    EXPECT_LT(mean_difference(show(scene), expected), 0.2F);
}

TEST_F(Materials, PolishedMetalMirrorsTheHorizonAndRoughMetalDoesNot) {
    const auto horizon_contrast = [&](float roughness) {
        const vergence::Pixels picture = show(scene_of({.roughness = roughness}));
        return color_at(picture, {0.5F, 0.45F}).g - color_at(picture, {0.5F, 0.55F}).g;
    };
    EXPECT_GT(horizon_contrast(0), 80.0F);
    EXPECT_LT(horizon_contrast(1), 5.0F);
}

TEST_F(Materials, OcclusionDimsLightButNotEmissionEachByItsOwnUvs) {
    Scene scene = scene_of(matt());
    const vergence::Pixels open = show(scene);
    scene.images = {strip({{0, 128, 0, 255}, {255, 0, 0, 255}})};
    Material& material = scene.materials[0];
    material.occlusion_map = {.sampler = hard, .uv_set = 1};
    const vergence::Pixels occluded = show(scene);
    EXPECT_TRUE(close_to(color_at(occluded, left), color_at(open, left), 1.0F));
    EXPECT_TRUE(shows(color_at(occluded, right), {0, 0, 0}));

    material.emissive = white;
    material.emissive_map = {.sampler = hard, .transform = {1, 0, 0, 1, 0.5F, 0}};
    EXPECT_TRUE(close_to(color_at(show(scene), right), {0, 128, 0}, 1.0F));

    material.emissive = {};
    material.occlusion_strength = 0;
    EXPECT_LT(mean_difference(show(scene), open), 0.1F);
}

TEST_F(Materials, ToneMappingKeepsTheHueOfBrightColors) {
    Material glowing = matt({0, 0, 0});
    glowing.emissive = {1.6F, 0.4F, 0};
    const glm::vec3 linear = glm::pow((middle_of(scene_of(glowing)) / 255.0F + 0.055F) / 1.055F, glm::vec3(2.4F));
    EXPECT_LT(linear.r, 0.99F);
    EXPECT_NEAR((linear.g - linear.b) / (linear.r - linear.b), 0.25F, 0.015F);
}

TEST_F(Materials, EverySideOfAWhiteRoomHasItsOwnShade) {
    std::vector<float> shades;
    for (const glm::vec2 pitch_and_yaw : {glm::vec2(0, 0), {0, 90}, {0, 180}, {0, 270}, {90, 0}, {-90, 0}}) {
        const vergence::Pose head{.orientation = glm::quat(glm::radians(glm::vec3(pitch_and_yaw, 0)))};
        must(simulator->move(vergence::Role::head, head));
        shades.push_back(middle_of(scene_of(matt(white), to_matrix(head) * wall())).g);
    }
    std::ranges::sort(shades);
    EXPECT_GT(shades.front(), 120.0F);
    EXPECT_LT(shades.back(), 250.0F);
    for (std::size_t i = 1; i < shades.size(); ++i) EXPECT_GT(shades[i] - shades[i - 1], 10.0F);
}

TEST_F(Materials, PointsAndLinesWithoutNormalsAreUnlit) {
    Mesh mesh = square_with_normal({0, 0, 0});
    mesh.indices = {0, 3};
    const glm::mat4 half_size = glm::scale(ahead(), glm::vec3(0.5F));
    constexpr float pixels = eye_side * eye_side;

    mesh.topology = viewer::Topology::lines;
    EXPECT_NEAR(share_of_color(show(scene_of(matt(red), half_size, mesh)), red) * pixels, 32.0F, 1.0F);
    EXPECT_NEAR(share_of_color(eye(vergence::Eye::right), red) * pixels, 32.0F, 1.0F);
    mesh.topology = viewer::Topology::points;
    EXPECT_EQ(share_of_color(show(scene_of(matt(red), half_size, mesh)), red) * pixels, 8.0F);
    EXPECT_EQ(share_of_color(eye(vergence::Eye::right), red) * pixels, 8.0F);
    EXPECT_EQ(stats().triangles, 0U);
}

}  // namespace
}  // namespace test
