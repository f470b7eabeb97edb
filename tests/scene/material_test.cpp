#include <gmock/gmock.h>

#include "gltf_file.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using viewer::LoadedScene;
using viewer::Material;
using viewer::Scene;

void embed_image(GltfFile& file, std::string_view image) {
    file.texture(R"({"bufferView": )" + file.add_view(image) + "}");
}

LoadedScene load_with_image(std::string_view image) {
    GltfFile file;
    embed_image(file, image);
    return must(file.load());
}

TEST(Materials, AllFactorsAndMapsAreRead) {
    GltfFile file;
    embed_image(file, red_png());
    const Scene scene = file.set("/materials/0", R"({
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "metallicFactor": 0.25, "roughnessFactor": 7,
                                 "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5},
        "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.125,
        "doubleSided": true, "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})")
                            .scene();
    const Material& material = scene.materials.at(0);
    EXPECT_EQ(material.base_color, glm::vec4(0.5F, 0.25F, 1, 0.75F));
    EXPECT_EQ(material.emissive, glm::vec3(4, 2, 0));
    EXPECT_THAT((std::array{material.metallic, material.roughness, material.normal_scale, material.occlusion_strength,
                            material.alpha_cutoff}),
                ElementsAre(0.25F, 1.0F, 2.0F, 0.5F, 0.125F));
    EXPECT_EQ(material.alpha_mode, viewer::AlphaMode::mask);
    EXPECT_TRUE(material.double_sided && !material.unlit);
    EXPECT_TRUE(material.base_color_map && material.metal_rough_map && material.normal_map && material.occlusion_map &&
                material.emissive_map);
    EXPECT_EQ(scene.images.size(), 1U);
}

TEST(Materials, SamplersAndTextureTransformsAreRead) {
    GltfFile file;
    embed_image(file, red_png());
    file.set("/textures/0/sampler", "0")
        .set("/samplers/0", R"({"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648})")
        .set("/materials/0/extensions/KHR_materials_unlit", "{}")
        .set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
             R"({"offset": [10, 20], "rotation": 1.57079633, "scale": [2, 3]})");
    const Material material = file.scene().materials.at(0);
    EXPECT_TRUE(material.unlit);
    EXPECT_EQ(material.base_color_map->sampler,
              (viewer::Sampler{viewer::Wrap::clamp, viewer::Wrap::mirrored_repeat, false, true, false}));
    EXPECT_TRUE(close_to(material.base_color_map->transform * glm::vec3(1, 1, 1), {13, 18}));
}

TEST(Materials, AnyTwoSetsOfTextureCoordinatesAreKept) {
    GltfFile file;
    embed_image(file, red_png());
    file.set("@/attributes/TEXCOORD_2", file.add("VEC2", std::vector<float>(6, 2)));
    file.set("@/attributes/TEXCOORD_3", file.add("VEC2", std::vector<float>(6, 3)));
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", "3")
        .set("/materials/0/normalTexture", R"({"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 2}}})")
        .set("/materials/0/occlusionTexture", R"({"index": 0})");
    const LoadedScene loaded = must(file.load());
    const Material& material = loaded.scene.materials.at(0);
    const viewer::Vertex& vertex = loaded.scene.meshes[0].vertices[0];
    const std::array uvs{vertex.uv0, vertex.uv1};
    EXPECT_EQ(uvs.at(material.base_color_map->uv_set), glm::vec2(3));
    EXPECT_EQ(uvs.at(material.normal_map->uv_set), glm::vec2(2));
    EXPECT_FALSE(material.occlusion_map);
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("more than two sets")));
}

TEST(Materials, EachUnsupportedExtensionDegradesWithOneWarning) {
    GltfFile file;
    file.set("/materials", R"([{"extensions": {"VENDOR_sparkle": {}}},
        {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}, "VENDOR_sparkle": {}}}])")
        .set("/extensionsRequired", R"(["VENDOR_sparkle"])")
        .set("@/material", "0")
        .set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "material": 1})");
    const LoadedScene loaded = must(file.load());
    EXPECT_THAT(loaded.warnings,
                ElementsAre(HasSubstr("scene.glb: KHR_materials_transmission"), HasSubstr("VENDOR_sparkle")));
    EXPECT_EQ(loaded.scene.materials.at(1).alpha_mode, viewer::AlphaMode::blend);
    EXPECT_LT(loaded.scene.materials.at(1).base_color.a, 0.5F);
}

TEST(Materials, SpecularGlossinessBecomesMetalRough) {
    GltfFile file;
    embed_image(file, red_png());
    const auto convert = [&](const char* glossy) {
        return file.set("/materials/0/extensions/KHR_materials_pbrSpecularGlossiness", glossy).scene();
    };
    const Material paint =
        convert(R"({"diffuseFactor": [1, 0, 0, 1], "specularFactor": [0.04, 0.04, 0.03], "glossinessFactor": 0.25})")
            .materials.at(0);
    EXPECT_EQ(paint.base_color, glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(paint.metallic, 0.0F);
    EXPECT_EQ(paint.roughness, 0.75F);

    const Material gold =
        convert(R"({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.77, 0.34]})").materials.at(0);
    EXPECT_TRUE(close_to(glm::vec3(gold.base_color), {1, 0.77F, 0.34F}, 0.01F));
    EXPECT_NEAR(gold.metallic, 1.0F, 0.01F);

    const Scene mapped = convert(
        R"({"diffuseFactor": [0, 0, 0, 1], "glossinessFactor": 0.8, "specularGlossinessTexture": {"index": 0}})");
    const auto texel = [&](const std::optional<viewer::TextureMap>& map) {
        return std::span(mapped.images.at(map.value().image).rgba).first(4);
    };
    EXPECT_THAT(texel(mapped.materials[0].base_color_map), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(texel(mapped.materials[0].metal_rough_map), ElementsAre(0, 51, 255, 255));
}

TEST(Materials, WithoutItsMapOneNeitherGlowsNorShines) {
    GltfFile file;
    embed_image(file, red_png());
    file.set("/textures/0", R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})")
        .set("/materials/0", R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0},
                                 "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}}})");
    const LoadedScene loaded = must(file.load());
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("KHR_texture_basisu")));
    EXPECT_EQ(loaded.scene.materials[0].emissive, glm::vec3(0));
    EXPECT_EQ(loaded.scene.materials[0].metallic, 0.0F);
}

TEST(Textures, WebpIsDecoded) {
    using namespace std::string_literals;
    const std::string red =
        "RIFF\x1C\0\0\0WEBPVP8L\x0F\0\0\0\x2F\x01\x40\0\0\x07\x10\xFD\x8F\xFE\x07\x22\xA2\xFF\x01\0"s;
    GltfFile file;
    embed_image(file, red);
    file.set("/textures/0", R"({"extensions": {"EXT_texture_webp": {"source": 0}}})")
        .set("/extensionsRequired", R"(["EXT_texture_webp"])");
    const vergence::Pixels image = file.scene().images.at(0);
    EXPECT_EQ(image.size, (vergence::Extent{2, 2}));
    EXPECT_THAT(std::span(image.rgba).last(4), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(load_with_image(red.substr(0, 27)).warnings, ElementsAre(HasSubstr("a texture is left out")));
}

TEST(Textures, EveryKindOfPngAndJpegBecomesRgba) {
    const auto first_pixel = [](std::string_view image) {
        std::vector<std::uint8_t> rgba = load_with_image(image).scene.images.at(0).rgba;
        rgba.resize(4);
        return rgba;
    };
    EXPECT_THAT(first_pixel(red_png()), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(first_pixel(make_png({1, 1}, 8, 4, {"\0\x40\x80", 3})), ElementsAre(64, 64, 64, 128));
    EXPECT_THAT(first_pixel(make_png({1, 1}, 16, 0, {"\0\x20\x20", 3})), ElementsAre(32, 32, 32, 255));
    EXPECT_THAT(first_pixel(make_png({1, 1}, 1, 3, {"\0\x80", 2}, "\1\2\3\4\5\6")), ElementsAre(4, 5, 6, 255));
    EXPECT_THAT(first_pixel(grey_jpeg()), ElementsAre(128, 128, 128, 255));
}

TEST(Textures, OneThatCannotBeDecodedIsAWarning) {
    for (const std::string& image : {std::string("not a picture"), red_png().substr(0, 45),
                                     make_png({16385, 1}, 8, 0, "x"), make_png({900'000, 900'000}, 8, 0, "x")}) {
        const LoadedScene loaded = load_with_image(image);
        EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("a texture is left out: images[0]")));
        EXPECT_TRUE(loaded.scene.images.empty());
        EXPECT_FALSE(loaded.scene.materials[0].base_color_map);
    }
}

TEST(Textures, APngIsInflatedOnlyAsFarAsItsHeaderSays) {
    EXPECT_THAT(load_with_image(make_png({1, 1}, 8, 0, std::string(1U << 20U, '\0'))).scene.images.at(0).rgba,
                ElementsAre(0, 0, 0, 255));
}

TEST(Textures, APngMayStartWithAnEmptyChunkOfData) {
    const std::string png = red_png().insert(33, std::string("\0\0\0\0IDAT\x35\xAF\x06\x1E", 12));
    EXPECT_THAT(load_with_image(png).scene.images.at(0).rgba, ElementsAre(255, 0, 0, 255));
}

TEST(Textures, AJpegWithMoreHuffmanCodesThanThereCanBeIsLeftOut) {
    std::string jpeg = grey_jpeg();
    jpeg.replace(jpeg.find("\xFF\xC4") + 5, 16, 16, '\xFF');
    EXPECT_THAT(load_with_image(jpeg).warnings, ElementsAre(HasSubstr("a texture is left out: images[0]")));
}

TEST(Textures, AJpegsSizeIsFoundBehindLongMetadata) {
    const std::string comment = "\xFF\xFE\xFF\xFF" + std::string(0xFFFF - 2, 'a');
    EXPECT_EQ(load_with_image(grey_jpeg().insert(2, comment)).scene.images.at(0).size, (vergence::Extent{8, 8}));
}

TEST(Textures, TooManyPixelsAreRefusedBeforeAnyIsDecoded) {
    GltfFile file;
    for (const std::string index : {"0", "1", "2", "3", "4"}) {
        file.set("/images/" + index + "/bufferView", file.add_view(make_png({16384, 16384}, 8, 0, "x")))
            .set("/textures/" + index + "/source", index)
            .set("/materials/" + index + "/emissiveTexture/index", index)
            .set("/meshes/0/primitives/" + index, R"({"attributes": {"POSITION": 0}, "material": )" + index + "}");
    }
    EXPECT_TRUE(fails_with(file.load(), vergence::ErrorCode::bad_file, "pixels in all textures"));
}

TEST(Textures, AMissingOneIsAWarningAndAnUnusedOneIsNot) {
    GltfFile file;
    file.texture(R"({"uri": "gone.png"})").set("/images/1/uri", R"("unused.png")");
    file.set("/materials/0/emissiveTexture/index", "0").set("/materials/0/emissiveFactor", "[1, 1, 1]");
    const LoadedScene loaded = must(file.load());
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr(R"(scene.glb: a texture is left out: "gone.png" does not)")));
    EXPECT_EQ(loaded.scene.materials[0].emissive, glm::vec3(0));
}

TEST(FileNames, AreFoundAsExportersWriteThem) {
    for (const auto& [uri, name] : {std::pair{"a%20b.png", u8"a b.png"},
                                    {"a b.png", u8"a b.png"},
                                    {"a+b.png", u8"a+b.png"},
                                    {"a+b.png", u8"a b.png"},
                                    {"100%.png", u8"100%.png"},
                                    {"50%25.png", u8"50%25.png"},
                                    {"%E2%9D%A4.png", u8"❤.png"},
                                    {"❤.png", u8"❤.png"},
                                    {R"(.\\maps\\a.png)", u8"maps/a.png"},
                                    {"maps/../a.png", u8"a.png"},
                                    {"MAPS/Wood.PNG", u8"maps/wood.png"},
                                    {R"(C:\\Users\\me\\a.png)", u8"a.png"}}) {
        GltfFile file;
        std::filesystem::create_directory(file.folder() / "maps");
        file.folder().write(name, red_png());
        file.texture(std::string(R"({"uri": ")") + uri + R"("})");
        EXPECT_EQ(must(file.load()).scene.images.size(), 1U) << uri;
    }
}

}  // namespace
}  // namespace test
