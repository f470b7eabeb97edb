#include <gmock/gmock.h>

#include "gltf_file.hpp"
#include "scene/animator.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

using glm::vec3;
using testing::ElementsAre;
using testing::HasSubstr;
using viewer::Animator;
using Floats = std::vector<float>;

struct Keys {
    std::string path;
    Floats values;
    std::string interpolation = "LINEAR";
    int node = 0;
};

/// Adds a clip with keyframes at 1 s and 3 s.
void animate(GltfFile& file, const Keys& keys, int clip = 0) {
    const char* type = keys.path == "weights" ? "SCALAR" : keys.path == "rotation" ? "VEC4" : "VEC3";
    const std::string at = "/animations/" + std::to_string(clip);
    file.set(at + "/channels/0",
             R"({"sampler": 0, "target": {"path": ")" + keys.path + R"(", "node": )" + std::to_string(keys.node) + "}}")
        .set(at + "/samplers/0/interpolation", '"' + keys.interpolation + '"');
    file.set(at + "/samplers/0/input", file.add("SCALAR", Floats{1, 3}));
    file.set(at + "/samplers/0/output", file.add(type, keys.values));
}

/// Where the triangle's corner (1, 0, 0) is drawn, in the file's own coordinates.
vec3 corner(const viewer::Scene& scene, const Animator& animator, std::size_t instance = 0) {
    const std::uint32_t mesh = scene.instances.at(instance).mesh;
    const viewer::Mesh& deformed = animator.posture().meshes[mesh];
    const vec3 point = (deformed.vertices.empty() ? scene.meshes[mesh] : deformed).vertices.at(1).position;
    return animator.posture().transforms[instance] * glm::vec4(point, 1);
}

vec3 corner_at(const GltfFile& file, double seconds) {
    viewer::Scene scene = file.scene();
    Animator animator(scene);
    animator.advance(seconds);
    return corner(scene, animator);
}

vec3 corner_at(const Keys& keys, double seconds) {
    GltfFile file;
    animate(file, keys);
    return corner_at(file, seconds);
}

TEST(Animation, HoldsBeforeTheFirstKeyframeInterpolatesAndLoops) {
    const Floats rise{0, 2, 0, 0, 6, 0};
    EXPECT_TRUE(close_to(corner_at({"translation", rise}, 0.5), {1, 2, 0}));
    EXPECT_TRUE(close_to(corner_at({"translation", rise}, 1.5), {1, 3, 0}));
    EXPECT_TRUE(close_to(corner_at({"translation", rise}, 3e6 + 2), {1, 4, 0}));
    EXPECT_TRUE(close_to(corner_at({"translation", rise, "STEP"}, 2.9), {1, 2, 0}));
    EXPECT_TRUE(close_to(corner_at({"scale", {1, 1, 1, -3, 1, 1}}, 2), {-1, 0, 0}));
}

TEST(Animation, ACubicSplineScalesItsTangentsByTheTimeBetweenKeyframes) {
    // y = t^3, whose slopes at 1 and 3 are 3 and 27.
    const Floats cube{9, 9, 9, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 9, 9, 9};
    EXPECT_TRUE(close_to(corner_at({"translation", cube, "CUBICSPLINE"}, 1.5), {1, 3.375F, 0}, 1e-4F));
}

TEST(Animation, TurnsEvenlyAndTheShortWayRound) {
    const float half = std::sqrt(0.5F);
    const vec3 expected(std::cos(glm::radians(22.5F)), std::sin(glm::radians(22.5F)), 0);
    EXPECT_TRUE(close_to(corner_at({"rotation", {0, 0, 0, 1, 0, 0, half, half}}, 1.5), expected));
    EXPECT_TRUE(close_to(corner_at({"rotation", {0, 0, 0, 1, 0, 0, -half, -half}}, 1.5), expected));
}

TEST(Animation, MorphsComeBeforeTheSkinWhoseJointsFollowTheirParents) {
    GltfFile file;
    file.set("@/targets/0/POSITION", file.add("VEC3", Floats{0, 0, 0, 4, 0, 0, 0, 0, 0}));
    animate(file, {"weights", {0, 1}});
    EXPECT_TRUE(close_to(corner_at(file, 2), {3, 0, 0}));

    file.set("/nodes",
             R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"children": [2]}, {"translation": [0, 1, 0]}])")
        .set("/skins/0/joints", "[2]");
    file.set("@/attributes/JOINTS_0", file.add("VEC4", std::vector<std::uint8_t>(12)));
    file.set("@/attributes/WEIGHTS_0", file.add("VEC4", Floats{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}));
    animate(file, {"scale", {1, 1, 1, 3, 3, 3}, "LINEAR", 1}, 1);
    EXPECT_TRUE(close_to(corner_at(file, 2), {6, 2, 0}));
}

TEST(Animation, ClipsOfDifferentNodesPlayTogetherUntilOneIsChosen) {
    GltfFile file;
    file.set("/nodes/1/mesh", "0").set("/scenes/0/nodes", "[0, 1]");
    animate(file, {"translation", {0, 1, 0, 0, 1, 0}}, 0);
    animate(file, {"translation", {0, 2, 0, 0, 2, 0}}, 1);
    animate(file, {"translation", {0, 3, 0, 0, 3, 0}, "LINEAR", 1}, 2);
    viewer::Scene scene = file.set("/animations/1/name", R"("Jump")").scene();
    Animator animator(scene);
    for (const auto& [name, first, second] :
         {std::tuple{"2 together", 1, 3}, {"1", 1, 0}, {"Jump", 2, 0}, {"3", 0, 3}, {"2 together", 1, 3}}) {
        EXPECT_EQ(animator.playing(), name);
        EXPECT_EQ(corner(scene, animator, 0).y, first) << name;
        EXPECT_EQ(corner(scene, animator, 1).y, second) << name;
        animator.choose_next();
    }
}

TEST(Animation, ItsSweepHoldsEveryMomentEvenOfAThingThatIsHiddenAtRest) {
    GltfFile file;
    animate(file.set("/nodes/0/scale", "[0, 0, 0]"), {"scale", {0, 0, 0, 4, 4, 4}});
    viewer::Scene scene = file.scene();
    EXPECT_TRUE(scene.bounds().empty());
    EXPECT_TRUE(close_to(Animator(scene).sweep(scene).max, {4, 4, 0}, 0.01F));
}

TEST(Animation, OneThatIsAtFaultIsAWarningAndTheSceneStandsStill) {
    for (const auto& [keys, words] : {std::pair<Keys, const char*>{{"translation", {0, 0, 0}}, "too few or too many"},
                                      {{"translation", {0, 0, 0, NAN, 0, 0}}, "not finite"},
                                      {{"translation", Floats(6), "SMOOTH"}, "STEP, LINEAR or CUBICSPLINE"},
                                      {{"translation", Floats(6), "LINEAR", 7}, "nodes[7], which does not exist"},
                                      {{"pointer", Floats(6)}, "only nodes and morph weights"}}) {
        GltfFile file;
        animate(file, keys);
        const viewer::LoadedScene loaded = must(file.load());
        EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr(words)));
        EXPECT_TRUE(loaded.scene.animation.clips.empty());
    }
}

TEST(Nodes, FarFromTheOriginASceneKeepsItsMillimetresAsItMovesAndIsScaled) {
    GltfFile file;
    file.set("/nodes", R"([{"mesh": 0}, {"children": [0], "translation": [1842022.001, 10, -5173301.002]}])")
        .set("/scenes/0/nodes", "[1]");
    animate(file, {"translation", {0, 0, 0, 0.006F, 0, 0}});
    viewer::Scene scene = file.scene();
    scene.scale(2);
    Animator animator(scene);
    animator.advance(2);
    EXPECT_LT(glm::distance(scene.origin + glm::dvec3(corner(scene, animator)),
                            2.0 * glm::dvec3(1842023.004, 10, -5173301.002)),
              1e-5);
}

TEST(Nodes, VerticesFarFromTheirOriginAreBroughtNearIt) {
    GltfFile file;
    file.set("@/attributes/POSITION", file.add("VEC3", Floats{4e6F, 0, 0, 4e6F + 2, 0, 0, 4e6F, 2, 0}));
    const viewer::Scene scene = file.scene();
    EXPECT_EQ(scene.origin, glm::dvec3(4e6 + 1, 1, 0));
    EXPECT_EQ(scene.meshes[0].vertices[1].position, vec3(1, -1, 0));
    EXPECT_EQ(scene.instances[0].transform, glm::mat4(1));
}

TEST(Nodes, AFaultInAPartThatDrawsNothingIsAWarning) {
    for (const auto& [nodes, words] :
         {std::pair{R"([{"mesh": 0}, {}, {"children": [1]}, {"children": [1]}])", "nodes[1] has two parents"},
          {R"([{"mesh": 0}, {"children": [2]}, {"children": [1]}])", "cycle"},
          {R"([{"mesh": 0}, {"children": [9]}])", "nodes[9], which does not exist"},
          {R"([{"mesh": 0}, {"scale": [1]}])", "should have 3 numbers"}}) {
        const viewer::LoadedScene loaded = must(GltfFile().set("/nodes", nodes).set("/scenes/0/nodes", "[0]").load());
        EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr(words)));
        EXPECT_EQ(loaded.scene.instances.size(), 1U);
    }
}

}  // namespace
}  // namespace test
