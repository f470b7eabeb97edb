#include <cmath>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include "gltf_file.hpp"
#include "support/command.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

using glm::vec3;
using testing::ElementsAre;
using vergence::ErrorCode;
using viewer::Scene;
using viewer::Topology;

const std::vector<vec3> plain_triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

TEST(Geometry, EveryModeBecomesAPlainList) {
    const std::vector<std::pair<Topology, std::vector<float>>> by_mode{{Topology::points, {0, 1, 2, 3}},
                                                                       {Topology::lines, {0, 1, 2, 3}},
                                                                       {Topology::lines, {0, 1, 1, 2, 2, 3, 3, 0}},
                                                                       {Topology::lines, {0, 1, 1, 2, 2, 3}},
                                                                       {Topology::triangles, {0, 1, 2}},
                                                                       {Topology::triangles, {0, 1, 2, 1, 3, 2}},
                                                                       {Topology::triangles, {1, 2, 0, 2, 3, 0}}};
    for (std::size_t mode = 0; mode < by_mode.size(); ++mode) {
        GltfFile file;
        file.set("@/attributes/POSITION", file.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0}));
        const Scene scene = file.set("@/mode", std::to_string(mode)).scene();
        std::vector<float> order;
        for (const vec3& corner : corners_of(scene.meshes[0])) order.push_back(corner.x);
        EXPECT_EQ(std::pair(scene.meshes[0].topology, order), by_mode[mode]) << "mode " << mode;
    }
}

TEST(Geometry, AMeshKeepsOnlyTheVerticesThatItUses) {
    GltfFile file;
    file.set("@/attributes/POSITION", file.add<float>("VEC3", {9, 9, 9, 0, 1, 0, 1, 0, 0, 0, 0, 0}));
    const Scene scene = file.set("@/indices", file.add<std::uint8_t>("SCALAR", {3, 2, 1})).scene();
    EXPECT_EQ(corners_of(scene.meshes[0]), plain_triangle);
    EXPECT_EQ(scene.meshes[0].vertices.size(), 3U);
    EXPECT_EQ(scene.bounds().max, vec3(1, 1, 0));
}

TEST(Geometry, InterleavedAndQuantizedDataAreUnpacked) {
    GltfFile file;
    file.add_view(bytes_of<std::int16_t>({0, 0,  0, 0, 0, 0, -32768, 0,  //
                                          7, 0,  0, 0, 0, 0, -32768, 0,  //
                                          0, -7, 0, 0, 0, 0, -32768, 0}));
    file.set("/bufferViews/1/byteStride", "16")
        .set("/accessors/0", R"({"bufferView": 1, "componentType": 5122, "type": "VEC3", "count": 3})")
        .set("/accessors/1", R"({"bufferView": 1, "componentType": 5122, "type": "VEC3", "count": 3,
                                 "byteOffset": 8, "normalized": true})")
        .set("@/attributes/NORMAL", "1");
    file.set("@/attributes/COLOR_0", file.add<std::uint8_t>("VEC3", {255, 0, 51, 0, 0, 0, 0, 0, 0}, true));
    const viewer::Mesh mesh = file.scene().meshes[0];
    EXPECT_THAT(corners_of(mesh), ElementsAre(vec3(0), vec3(7, 0, 0), vec3(0, -7, 0)));
    EXPECT_EQ(mesh.vertices[2].normal, vec3(0, 0, -1));
    EXPECT_EQ(mesh.vertices[0].color, glm::u16vec4(65535, 0, 13107, 65535));
}

TEST(Geometry, SparseValuesReplaceThoseOfAViewOrZeros) {
    GltfFile file;
    file.add_view(bytes_of<std::uint16_t>({2}));
    file.add_view(bytes_of<float>({5, 6, 7}));
    file.set("/accessors/0/sparse",
             R"({"count": 1, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 2}})");
    EXPECT_THAT(corners_of(file.scene().meshes[0]), ElementsAre(vec3(0), vec3(1, 0, 0), vec3(5, 6, 7)));
    file.set("/accessors/0/bufferView", "null");
    EXPECT_THAT(corners_of(file.scene().meshes[0]), ElementsAre(vec3(0), vec3(0), vec3(5, 6, 7)));
    EXPECT_TRUE(fails_with(file.set("/accessors/0/count", "2").set("@/mode", "0").load(), ErrorCode::bad_file,
                           "sparse has an index that is out of range"));
}

TEST(Geometry, NormalsThatAreNotNumbersAreDropped) {
    GltfFile file;
    file.set("@/attributes/NORMAL", file.add<float>("VEC3", {NAN, 0, 0, 0, 0, 2, INFINITY, 0, 0}));
    const viewer::Mesh mesh = file.scene().meshes[0];
    EXPECT_EQ(mesh.vertices[0].normal, vec3(0));
    EXPECT_EQ(mesh.vertices[1].normal, vec3(0, 0, 1));
    EXPECT_EQ(mesh.vertices[2].normal, vec3(0));
}

TEST(Nodes, ShareTheirMeshAndKeepTheirMirroring) {
    const Scene scene = GltfFile()
                            .set("/nodes", R"([
        {"children": [1, 2], "translation": [0, 0, 5], "rotation": [0, 0.70710678, 0, 0.70710678]},
        {"mesh": 0, "scale": [-2, 1, 1]},
        {"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1]}])")
                            .scene();
    ASSERT_EQ(scene.instances.size(), 2U);
    EXPECT_EQ(scene.meshes.size(), 1U);
    EXPECT_TRUE(close_to(scene.instances[0].transform * glm::vec4(1, 0, 0, 1), {0, 0, 7, 1}));
    EXPECT_TRUE(close_to(scene.instances[1].transform * glm::vec4(1, 0, 0, 1), {0, 3, 4, 1}));
}

TEST(Nodes, TheNamedSceneIsShownElseTheFirstElseAll) {
    GltfFile file;
    file.set("/nodes", R"([{"mesh": 0}, {"mesh": 0}, {"mesh": 0}, {"mesh": 0},
        {"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}}])");
    file.set("/scenes", R"([{"nodes": [0]}, {"nodes": [1, 2, 4]}])");
    EXPECT_EQ(file.set("/scene", "1").scene().instances.size(), 2U);
    EXPECT_EQ(file.set("/scene", "null").scene().instances.size(), 1U);
    EXPECT_EQ(file.set("/scenes", "null").scene().instances.size(), 3U);
}

TEST(Nodes, AVeryDeepChainNeedsNoStack) {
    constexpr int depth = 20'000;
    std::string nodes = "[";
    for (int child = 1; child <= depth; ++child)
        nodes.append(R"({"children":[)").append(std::to_string(child)) += "]},";
    EXPECT_EQ(GltfFile().set("/nodes", nodes + R"({"mesh": 0}])").scene().instances.size(), 1U);
}

TEST(Nodes, GpuInstancesComeBeforeTheNodesOwnTransform) {
    GltfFile file;
    const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
    file.set("/nodes/0/scale", "[2, 2, 2]");
    file.set(attributes + "/TRANSLATION", file.add<float>("VEC3", {1, 0, 0, 0, 5, 0}));
    file.set(attributes + "/ROTATION", file.add<std::int8_t>("VEC4", {0, 0, 0, 127, 0, 0, 90, 90}, true));
    const Scene scene = file.scene();
    ASSERT_EQ(scene.instances.size(), 2U);
    EXPECT_TRUE(close_to(scene.instances[0].transform * glm::vec4(1, 0, 0, 1), {4, 0, 0, 1}));
    EXPECT_TRUE(close_to(scene.instances[1].transform * glm::vec4(1, 0, 0, 1), {0, 12, 0, 1}));
}

TEST(RestPose, ANodesWeightsOverrideTheMeshs) {
    GltfFile file;
    file.set("@/targets/0/POSITION", file.add<float>("VEC3", {0, 0, 4, 0, 0, 0, 0, 0, 0}))
        .set("/meshes/0/weights", "[0.25]")
        .set("/nodes/1", R"({"mesh": 0, "weights": [1]})")
        .set("/scenes/0/nodes", "[0, 1]");
    const Scene scene = file.scene();
    EXPECT_EQ(corners_of(scene.meshes.at(0))[0], vec3(0, 0, 1));
    EXPECT_EQ(corners_of(scene.meshes.at(1))[0], vec3(0, 0, 4));
}

/// Each vertex hangs half on node 1, through the first set, and half on node 2, through the second.
void add_skin(GltfFile& file) {
    const std::string halves = file.add<float>("VEC4", {0.5F, 0, 0, 0, 0.5F, 0, 0, 0, 0.5F, 0, 0, 0});
    file.set("@/attributes/JOINTS_0", file.add("VEC4", std::vector<std::uint8_t>(12, 0)));
    file.set("@/attributes/JOINTS_1", file.add("VEC4", std::vector<std::uint8_t>(12, 1)));
    file.set("@/attributes/WEIGHTS_0", halves).set("@/attributes/WEIGHTS_1", halves);
    file.set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [100, 0, 0]}, {"children": [2]}, {}])");
    file.set("/skins/0/joints", "[1, 2]");
}

TEST(RestPose, AllSetsOfJointsCountAndTheSkinnedNodeDoesNot) {
    GltfFile file;
    add_skin(file);
    file.set("/nodes/1/translation", "[0, 0, 2]").set("/nodes/2/translation", "[0, 0, 6]");
    file.set("/skins/0/inverseBindMatrices",
             file.add<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1,
                                      1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,  1}));
    const Scene scene = file.scene();
    EXPECT_EQ(scene.instances[0].transform, glm::mat4(1.0F));
    EXPECT_EQ(corners_of(scene.meshes[0])[1], vec3(1, 0, 4));
    file.set("/skins/0/joints", "[1]");
    EXPECT_TRUE(fails_with(file.load(), ErrorCode::bad_file, "names a joint that its skin lacks"));
}

TEST(RestPose, AMirroredSkeletonKeepsItsFrontFaces) {
    GltfFile file;
    add_skin(file);
    const Scene scene = file.set("/nodes/1/scale", "[-1, 1, 1]").scene();
    EXPECT_THAT(corners_of(scene.meshes[0]), ElementsAre(vec3(0), vec3(0, 1, 0), vec3(-1, 0, 0)));
}

/// Moves buffer view `view` into a fallback buffer that has no data, behind `packed`.
void use_meshopt(GltfFile& file, const std::string& view, const std::vector<unsigned char>& packed,
                 std::string_view fields) {
    const std::string compression = "/bufferViews/" + view + "/extensions/EXT_meshopt_compression";
    file.set(compression, fields).set(compression + "/buffer", "0");
    file.set(compression + "/byteOffset", std::to_string(file.buffer().size()));
    file.set(compression + "/byteLength", std::to_string(packed.size())).add_view(bytes_of(packed));
    file.set("/bufferViews/" + view + "/buffer", "1").set("/extensionsRequired", R"(["EXT_meshopt_compression"])");
    file.set("/buffers/1", R"({"byteLength": 999, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
}

void pack_with_meshopt(GltfFile& file) {
    const std::vector<unsigned> order{0, 1, 2};
    const std::string indices = file.add("SCALAR", order);
    file.set("@/indices", indices);
    std::vector<unsigned char> packed(1024);
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), order.data(), 3));
    use_meshopt(file, indices, packed, R"({"mode": "TRIANGLES", "count": 3, "byteStride": 4})");

    std::vector<std::uint32_t> filtered(9);
    constexpr std::uint32_t one = 0xFF000002;  // 2 times 2 to the power of -1
    filtered[3] = filtered[7] = one;
    packed.resize(1024);
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 3, 12));
    use_meshopt(file, "0", packed, R"({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 3, "byteStride": 12})");
}

TEST(Meshopt, IsDecodedAndFilteredWithoutItsFallbackBuffer) {
    GltfFile file;
    pack_with_meshopt(file);
    EXPECT_EQ(corners_of(file.scene().meshes[0]), plain_triangle);
}

TEST(Meshopt, FalseSizesAreRefused) {
    for (const auto& [field, value, words] : {std::array{"count", "4000000000", "too large"},
                                              {"count", "100000", "is damaged"},
                                              {"byteLength", "5", "is damaged"},
                                              {"byteStride", "6", "do not go together"},
                                              {"filter", R"("QUATERNION")", "does not suit"}}) {
        GltfFile file;
        pack_with_meshopt(file);
        file.set(std::string("/bufferViews/0/extensions/EXT_meshopt_compression/") + field, value);
        EXPECT_TRUE(fails_with(file.load(), ErrorCode::bad_file, words)) << field;
    }
}

std::string draco_triangle(draco::MeshEncoderMethod method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), plain_triangle.data(), &plain_triangle[1],
                                      &plain_triangle[2]);
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer packed;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());
    return {packed.data(), packed.size()};
}

vergence::Result<viewer::LoadedScene> load_draco(std::string_view packed, std::string_view position_id = "0") {
    GltfFile file;
    file.set("@/extensions/KHR_draco_mesh_compression/bufferView", file.add_view(packed))
        .set("@/extensions/KHR_draco_mesh_compression/attributes/POSITION", position_id)
        .set("/accessors/0/bufferView", "null");
    return file.load();
}

TEST(Draco, BothMethodsAreDecoded) {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const std::vector<vec3> corners = corners_of(must(load_draco(draco_triangle(method))).scene.meshes[0]);
        ASSERT_THAT(corners, testing::UnorderedElementsAreArray(plain_triangle));
        EXPECT_EQ(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), vec3(0, 0, 1));
    }
}

TEST(Draco, DamageAndFalseSizesAreRefused) {
    const std::string packed = draco_triangle(draco::MESH_SEQUENTIAL_ENCODING);
    const auto with_triangle_count = [&](std::string_view varint) {
        return std::string(packed).replace(11, 1, varint);
    };
    EXPECT_TRUE(fails_with(load_draco(packed.substr(0, packed.size() - 8)), ErrorCode::bad_file, "is damaged"));
    EXPECT_TRUE(fails_with(load_draco("not Draco at all"), ErrorCode::bad_file, "is damaged"));
    EXPECT_TRUE(fails_with(load_draco(packed, "7"), ErrorCode::bad_file, "names no usable attribute"));
    EXPECT_TRUE(fails_with(load_draco(with_triangle_count("\xFF\xFF\xFF\x7F")), ErrorCode::bad_file, "too large"));
    EXPECT_TRUE(fails_with(load_draco(with_triangle_count("\xFF\xFF\x7F")), ErrorCode::bad_file, "holds far more"));
}

TEST(Draco, ACountFromDeepInTheStreamCannotTakeTheCommandsMemory) {
    using namespace std::string_literals;
    // A cloud of 100,000 points, each with an attribute of 255 doubles, none of which is there.
    const std::string packed = "DRACO\2\3\0\0\0\0\xA0\x86\1\0\1\1\4\x0A\xFF\0\0\0"s;
    GltfFile file;
    file.set("@/extensions/KHR_draco_mesh_compression/bufferView", file.add_view(packed + std::string(16, '\0')))
        .set("/accessors/0/count", "100000");
    const Outcome outcome = run({"view", file.folder().write("cloud.glb", file.glb()), "--headless"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("far more memory"));
}

}  // namespace
}  // namespace test
