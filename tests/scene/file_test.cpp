#include <algorithm>
#include <cmath>
#include <map>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "gltf_file.hpp"
#include "scene/standing_place.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

using viewer::load_gltf;

testing::AssertionResult refused(const vergence::Result<viewer::LoadedScene>& result, std::string_view words) {
    return fails_with(result, vergence::ErrorCode::bad_file, words);
}

TEST(Files, TextWithABomAndCrlfAndBinaryUnderAnyNameAreAlike) {
    GltfFile file;
    const std::vector<glm::vec3> expected = corners_of(must(file.load_bytes(file.glb())).scene.meshes[0]);
    file.set("/buffers/0/uri",
             R"("data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA")");
    std::string from_windows = "\xEF\xBB\xBF";
    for (const char letter : file.text()) from_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    EXPECT_EQ(corners_of(must(file.load_bytes(from_windows)).scene.meshes[0]), expected);
}

TEST(Files, ProgressRisesToOneAndCanStopTheLoadAtAnyStep) {
    const GltfFile file;
    std::vector<float> shares;
    must(file.load([&](float share) {
        shares.push_back(share);
        return true;
    }));
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.front(), 0.0F);
    EXPECT_EQ(shares.back(), 1.0F);
    for (std::size_t last = 0; last < shares.size(); ++last) {
        std::size_t calls = 0;
        EXPECT_TRUE(refused(file.load([&](float) { return calls++ < last; }), "cancelled"));
        EXPECT_EQ(calls, last + 1);
    }
}

TEST(BadFiles, WhatIsNoSceneIsNamed) {
    const GltfFile file;
    EXPECT_TRUE(refused(load_gltf(file.folder() / "gone.glb"), "gone.glb: it does not exist"));
    EXPECT_TRUE(refused(load_gltf(file.folder() / "."), "is a folder"));
    EXPECT_TRUE(refused(file.load_bytes(""), "scene.gltf: the file is empty"));
    EXPECT_TRUE(refused(file.load_bytes(red_png()), "not a glTF file"));
    EXPECT_TRUE(refused(file.load_bytes("{}"), "not a glTF file"));
    EXPECT_TRUE(refused(file.load_bytes("{\n\"asset\":\n{,}\n}"), "scene.gltf:3: broken JSON"));
    EXPECT_TRUE(refused(file.load_bytes(R"({"a": 1e999})"), "broken JSON"));
    EXPECT_TRUE(refused(file.load_bytes(R"({"a":)" + std::string(100'000, '[')), "levels of JSON nesting"));
    EXPECT_TRUE(refused(file.load_bytes(R"({"a":[)" + std::string(5'000'000, ',')), "JSON values"));
    EXPECT_TRUE(refused(file.load_bytes(file.glb().replace(4, 1, "\1")), "this is glTF 1;"));
}

TEST(BadFiles, OneCutOffAnywhereSaysSo) {
    const GltfFile file;
    for (const std::string& whole : {file.glb(), file.text()}) {
        for (std::size_t length = 4; length < whole.size(); length += 7) {
            EXPECT_TRUE(refused(file.load_bytes(whole.substr(0, length)), "cut off")) << length;
        }
    }
}

TEST(BadFiles, AnyOneChangedByteGivesASceneOrAMessage) {
    GltfFile file;
    file.set("@/indices", file.add<std::uint16_t>("SCALAR", {0, 1, 2}));
    const std::string whole = file.glb();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        const auto loaded = file.load_bytes(std::string(whole).replace(at, 1, "9"));
        EXPECT_TRUE(loaded ? !corners_of(loaded->scene.meshes.at(0)).empty() : refused(loaded, "scene.gltf")) << at;
    }
}

TEST(BadFiles, ALostShortOrEndlessBufferIsNamed) {
    GltfFile file;
    file.set("/buffers/0/uri", R"("data.bin")");
    EXPECT_TRUE(refused(file.load(), R"(buffers[0] is lost: "data.bin" does not exist)"));
    file.folder().write("data.bin", file.buffer().substr(0, 20));
    EXPECT_TRUE(refused(file.load(), "buffers[0] is cut off: it has 20 of its 36 bytes"));
    ASSERT_EQ(mkfifo((file.folder() / "pipe").c_str(), 0600), 0);
    EXPECT_TRUE(refused(file.set("/buffers/0/uri", R"("pipe")").load(), "is not a regular file"));
    EXPECT_TRUE(refused(load_gltf(file.folder() / "pipe"), "is not a regular file"));
}

TEST(BadFiles, EachFaultInTheDocumentIsNamed) {
    for (const auto& [pointer, value, words] : {
             std::array{"/asset/version", R"("1.0")", "this is glTF 1.0"},
             {"/extensionsRequired", R"(["VENDOR_packed_mesh"])", "requires the extension VENDOR_packed_mesh"},
             {"/scenes/0/nodes", "[]", "nothing to draw"},
             {"@/attributes", "{}", "nothing to draw"},
             {"/scene", "3", "scene names scenes[3], which does not exist"},
             {"/nodes/0/mesh", "-1", "nodes[0].mesh should be a whole number"},
             {"/nodes/0/children", "[0]", "cycle"},
             {"/nodes", R"([{"mesh": 0, "children": [1]}, {"children": [0]}])", "cycle"},
             {"/nodes", R"([{"children": [1, 1]}, {"children": [2, 2]}, {"mesh": 0}])", "nodes[1] has two parents"},
             {"/nodes/0/scale", "[1, 1]", "nodes[0].scale should have 3 numbers"},
             {"/nodes/0/scale", "[1, 1, 1e39]", "nodes[0].scale[2] should be a finite number"},
             {"/nodes/0/scale", "[1e30, 1, 1]", "nodes[0] has a transform"},
             {"/nodes/0/skin", "0", "names skins[0]"},
             {"@/material", "0", "meshes[0].primitives[0].material names materials[0]"},
             {"@/mode", "7", "should be from 0 to 6"},
             {"@/indices", "0", "should be unsigned SCALAR integers"},
             {"/accessors/0/type", R"("VEC2")", "POSITION should be a VEC3"},
             {"/accessors/0/componentType", "1", "is not a component type"},
             {"/accessors/0/count", "6", "accessors[0] reaches past the end of its buffer view"},
             {"/accessors/0/count", "4000000000", "the limit is 32000000 vertices"},
             {"/accessors/0", R"({"type": "VEC3", "componentType": 5126, "count": 9000000})", "with no buffer view"},
             {"/bufferViews/0/byteOffset", "4294967295", "bufferViews[0] reaches past the end of its buffer"},
             {"/bufferViews/0/byteStride", "4", "longer than its view's byteStride"},
             {"/buffers/0/uri", R"("data:;base64,!!!!")", "is not valid base64"},
         }) {
        EXPECT_TRUE(refused(GltfFile().set(pointer, value).load(), words)) << pointer << " = " << value;
    }
}

TEST(BadFiles, EachFaultInTheDataIsNamed) {
    const auto with = [](std::string_view pointer, std::string_view type, const auto& values) {
        GltfFile file;
        return file.set(pointer, file.add(type, values)).load();
    };
    EXPECT_TRUE(refused(with("@/indices", "SCALAR", std::vector{0U, 1U, 3U}), "has the index 3, but only 3 vertices"));
    EXPECT_TRUE(refused(with("@/attributes/POSITION", "VEC3", std::vector<float>(9, NAN)), "not finite"));
    EXPECT_TRUE(refused(with("@/attributes/NORMAL", "VEC3", std::vector<float>(6)), "fewer elements than POSITION"));
}

TEST(BadFiles, InstancingCannotMultiplyPastTheLimits) {
    GltfFile file;
    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "1")
        .set("/accessors/1", R"({"type": "VEC3", "componentType": 5126, "count": 3000000})");
    EXPECT_TRUE(refused(file.load(), "placed primitives"));
    file.set("/accessors/1/count", "1000000").set("/accessors/0/count", "30000");
    EXPECT_TRUE(refused(file.load(), "to draw"));
}

class PublicModels : public testing::Test {
protected:
    void SetUp() override {
        if (!data_path("gltf")) GTEST_SKIP() << "VERGENCE_TEST_DATA is not set";
    }

    static viewer::Scene load(const std::filesystem::path& name) {
        viewer::LoadedScene loaded = must(load_gltf(*data_path("gltf" / name)));
        EXPECT_THAT(loaded.warnings, testing::IsEmpty());
        return std::move(loaded.scene);
    }
};

TEST_F(PublicModels, ObjectsHaveAllTheirTrianglesAndAreShownAsModels) {
    const std::map<std::string, std::size_t> triangles{
        {"AlphaBlendModeTest/AlphaBlendModeTest.glb", 61},
        {"AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf", 12},
        {"Box With Spaces/Box With Spaces.gltf", 12},
        {"CesiumMan/CesiumMan.glb", 4672},
        {"MetalRoughSpheresNoTextures/MetalRoughSpheresNoTextures.glb", 1'040'409},
        {"NegativeScaleTest/NegativeScaleTest.glb", 7724},
        {"RecursiveSkeletons/RecursiveSkeletons.glb", 6384},
        {"SimpleSparseAccessor/SimpleSparseAccessor.gltf", 12},
        {"TextureTransformTest/TextureTransformTest.gltf", 24},
        {"Unicode❤♻Test/Unicode❤♻Test.gltf", 2},
        {"UnlitTest/UnlitTest.glb", 88}};
    for (const auto& [name, expected] : triangles) {
        const viewer::Scene scene = load(name);
        std::size_t found = 0;
        for (const viewer::Instance& instance : scene.instances)
            found += scene.meshes[instance.mesh].indices.size() / 3;
        EXPECT_EQ(found, expected) << name;
        std::optional<viewer::RayCaster> caster;
        EXPECT_FALSE(viewer::find_standing_place(scene, caster)) << name;
    }
}

TEST_F(PublicModels, CompressedFilesMatchTheirPlainTwins) {
    for (const auto& [packed, plain] :
         {std::pair{"RiggedFigure-Draco/RiggedFigure.gltf", "RiggedFigure/RiggedFigure.glb"},
          {"dream-apartment/dream-apartment.glb", "dream-apartment/dream-apartment-plain.glb"}}) {
        const viewer::Bounds found = load(packed).bounds();
        const viewer::Bounds expected = load(plain).bounds();
        EXPECT_TRUE(close_to(found.min, expected.min, 0.005F)) << packed;
        EXPECT_TRUE(close_to(found.max, expected.max, 0.005F)) << packed;
    }
}

TEST_F(PublicModels, RoomsAreSeenFromInside) {
    const auto expect_standing_in = [](const char* name, glm::vec3 middle_of_floor, float radius,
                                       float unevenness = 0.05F) {
        std::optional<viewer::RayCaster> caster;
        const glm::vec3 feet = viewer::find_standing_place(load(name), caster).value().position;
        EXPECT_NEAR(feet.y, middle_of_floor.y, unevenness) << name;
        EXPECT_TRUE(close_to(feet, middle_of_floor, radius)) << name;
    };
    expect_standing_in("dream-apartment/dream-apartment.glb", {9.3F, 0, -5.3F}, 2.6F);  // the kitchen and dining room
    expect_standing_in("garage/garage.gltf", {0, 0, 0}, 2.5F);
    expect_standing_in("camp/camp.gltf", {0, 0, 0}, 7.0F, 0.7F);
}

}  // namespace
}  // namespace test
