#include <csignal>

#include <nlohmann/json.hpp>

#include <vergence/headset.hpp>

#include "support/command.hpp"
#include "support/expect.hpp"
#include "support/monado.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

using namespace vergence;
using Json = nlohmann::json;
using glm::vec2;
using glm::vec3;

/// Three unlit squares that face the user: red, green and blue.
constexpr std::array markers{vec3(0, 1.6F, -50), vec3(0.9F, 2.3F, -2), vec3(-0.2F, 1.35F, -0.6F)};

class View : public testing::Test {
public:
    std::string marker_scene() const {
        const std::array<float, 12> square{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
        folder.write("square.bin", {reinterpret_cast<const char*>(square.data()), sizeof square});
        Json scene = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}],
            "buffers": [{"uri": "square.bin", "byteLength": 48}], "bufferViews": [{"buffer": 0, "byteLength": 48}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}]})");
        for (std::size_t i = 0; i < markers.size(); ++i) {
            const vec3 at = markers[i];
            const float half = 0.03F * -at.z;
            scene["nodes"].push_back({{"mesh", i}, {"translation", {at.x, at.y, at.z}}, {"scale", {half, half, half}}});
            scene["meshes"][i]["primitives"][0] = {{"attributes", {{"POSITION", 0}}}, {"mode", 5}, {"material", i}};
            scene["materials"][i]["extensions"]["KHR_materials_unlit"] = Json::object();
            scene["materials"][i]["pbrMetallicRoughness"]["baseColorFactor"] = {int{i == 0}, int{i == 1}, int{i == 2},
                                                                                1};
        }
        return folder.write("markers.gltf", scene.dump());
    }

    Pixels screenshot(Arguments arguments) const {
        arguments.insert(arguments.begin(), {"view", "--headless", "--screenshot", folder / "shot.png"});
        EXPECT_EQ(run(arguments).status, 0);
        return load_png(folder / "shot.png");
    }

    /// The simulator, made like Monado's remote headset.
    std::string monado_headset() const {
        const auto [left, right, bottom, top] = monado::frustum();
        Json headset{{"version", 1}, {"name", "Like Monado"}, {"refresh_hz", 60}, {"eye_size", {480, 540}}};
        for (const float x : {-0.0315F, 0.0315F}) {
            headset["eyes"].push_back({{"tangents", {left, right, bottom, top}}, {"position", {x, 0, 0}}});
        }
        return folder.write("monado.json", headset.dump());
    }

    void expect_the_same_on_monado(Arguments arguments) const {
        arguments.emplace_back("--no-mask");
        Arguments simulated = arguments;
        const Json monados_hands{
            {"frame", 0}, {"left", {{"position", {-0.2, 1.3, -0.5}}}}, {"right", {{"position", {0.2, 1.3, -0.5}}}}};
        simulated.insert(simulated.end(), {"--headset", monado_headset(), "--script",
                                           folder.write("hands.jsonl", monados_hands.dump() + "\n")});
        const Pixels expected = screenshot(simulated);
        EXPECT_GT(mean_difference(eye_of(expected, Eye::left), eye_of(expected, Eye::right)), 1.5F)
            << "it is not stereo";

        arguments.insert(arguments.begin(), {"view", "--runtime", "openxr", "--headless"});
        Process viewer(command(arguments));
        float difference = 0;
        EXPECT_TRUE(eventually([&] { return (difference = mean_difference(monado::screenshot(), expected)) < 0.5F; }))
            << difference;
        EXPECT_EQ(viewer.stop(SIGINT).status, 0);
    }

    TempFolder folder;
};

bool is_marker(Color pixel, glm::length_t index) { return pixel[index] > 200 && glm::dot(pixel, Color(1.0F)) < 500; }

/// Where a published eye puts a point, in pixels: from its matrix and tangents, with none of the library's maths.
vec2 published_place(const Json& eye, vec3 point, vec2 size) {
    vec3 in_eye(0.0F);
    for (glm::length_t row = 0; row < 3; ++row) {
        const auto m = eye["eye_to_head"][row].get<std::array<float, 4>>();
        in_eye += vec3(m[0], m[1], m[2]) * ((point - vec3(0, 1.6F, 0))[row] - m[3]);
    }
    const auto [left, right, bottom, top] = eye["tan_lrbt"].get<std::array<float, 4>>();
    const vec2 tangent = vec2(in_eye) / -in_eye.z;
    return size * vec2((tangent.x - left) / (right - left), (top - tangent.y) / (top - bottom));
}

class PublishedHeadset : public View, public testing::WithParamInterface<int> {};

TEST_P(PublishedHeadset, PutsMarkersWithinAPixelInBothFrustumModes) {
    const auto file = data_path("headsets/headsets.json");
    if (!file) GTEST_SKIP() << "VERGENCE_TEST_DATA is not set";
    const std::array names{"vive",   "index",     "index-parallel", "rift-cv1", "quest2",
                           "quest3", "reverb-g2", "pimax-5k",       "pico4"};
    const Json published = Json::parse(read_file(*file)).at(GetParam());
    const Headset built_in = must(built_in_headset(names.at(GetParam())));
    EXPECT_EQ(published["recommended_size"], Json({built_in.eye_size.width, built_in.eye_size.height}));
    EXPECT_EQ(published["refresh_hz"], built_in.refresh_hz);

    for (const char* mode : {"device", "symmetric"}) {
        const Pixels shot = screenshot({marker_scene(), "--start", "0,0,0", "--headset", names.at(GetParam()),
                                        "--frustum", mode, "--eye-size", "420x400"});
        for (const Eye eye : both_eyes) {
            const Pixels half = eye_of(shot, eye);
            for (glm::length_t i = 0; i < 3; ++i) {
                const auto found = centroid_of(half, [i](Color pixel) { return is_marker(pixel, i); });
                EXPECT_TRUE(
                    close_to(found.value(), published_place(published[name(eye)], markers.at(i), {420, 400}), 1.0F))
                    << mode << i;
            }
        }
        const Json& hidden = published["hidden_area_percent"];
        EXPECT_NEAR(100 * share_of(shot, [](Color pixel) { return pixel == Color(0.0F); }),
                    hidden.is_null() ? 0.0 : hidden.get<double>(), 0.2);
    }
}
INSTANTIATE_TEST_SUITE_P(All, PublishedHeadset, testing::Range(0, 9));

TEST_F(View, AFarPointAheadIsOffEachCantedEyesAxisByTheCant) {
    const Pixels shot =
        screenshot({marker_scene(), "--start", "0,0,0", "--headset", "pimax-5k", "--eye-size", "800x400"});
    for (const Eye eye : both_eyes) {
        const vec2 pixel = centroid_of(eye_of(shot, eye), [](Color color) { return is_marker(color, 0); }).value();
        const float tangent = must(built_in_headset("pimax-5k")).eyes[eye].frustum.from_uv(pixel / vec2(800, 400)).x;
        EXPECT_NEAR(glm::degrees(std::atan(tangent)), eye == Eye::left ? 10.0F : -10.0F, 0.3F);
    }
}

TEST_F(View, StartsWhereItIsToldAndFollowsAScript) {
    const Arguments common{marker_scene(), "--eye-size", "100x100", "--start"};
    const auto with = [&](const Arguments& more) {
        Arguments all = common;
        all.insert(all.end(), more.begin(), more.end());
        return screenshot(all);
    };
    const auto script = folder.write(
        "turn.jsonl", R"({"frame": 2, "head": {"position": [-1, 1.6, 2], "orientation": [0, 0.258819, 0, 0.965926]}})");
    EXPECT_LT(mean_difference(with({"0,0,0", "--script", script}), with({"-1,0,2,30"})), 0.05F);
    EXPECT_EQ(with({"0,0,0", "--script", script, "--frames", "2"}).rgba, with({"0,0,0"}).rgba);
    EXPECT_GT(mean_difference(with({"0,0,0"}), with({"-1,0,2,30"})), 0.3F);
}

TEST_F(View, SetsAModelInFrontOfWhereverTheUserRecenters) {
    const auto script = folder.write(
        "desk.jsonl",
        R"({"frame": 1, "head": {"position": [1.2, 1.1, 0.8], "orientation": [0, -0.7071068, 0, 0.7071068]}}
{"frame": 2, "recenter": true})");
    const auto after = [&](const char* frames) {
        return screenshot({marker_scene(), "--eye-size", "100x100", "--script", script, "--frames", frames});
    };
    const auto red = [](const Pixels& shot) {
        return centroid_of(shot, [](Color pixel) { return is_marker(pixel, 0); });
    };
    EXPECT_FALSE(red(after("2")));
    EXPECT_TRUE(close_to(red(after("3")).value(), red(after("1")).value(), 0.5F));
}

TEST_F(View, DrawsTheDemoInWireframe) {
    EXPECT_GT(
        mean_difference(screenshot({"--eye-size", "200x206", "--wireframe"}), screenshot({"--eye-size", "200x206"})),
        10.0F);
}

TEST_F(View, WritesStatsAndEvents) {
    const Pixels shot =
        screenshot({marker_scene(), "--start", "0,0,0", "--eye-size", "100x80", "--scale", "150", "--frames", "3",
                    "--stats", folder / "stats.json", "--events", folder / "events.jsonl"});
    EXPECT_EQ(shot.size, (Extent{200, 80}));
    const Json stats = Json::parse(read_file(folder / "stats.json"));
    EXPECT_EQ(stats["frames"], 3);
    EXPECT_EQ(stats["render_size"], Json({150, 120}));
    EXPECT_EQ(stats["draws"], 3);
    EXPECT_EQ(stats["triangles"], 6);
    EXPECT_GT(stats["fragments"], 100);
    EXPECT_TRUE(read_file(folder / "events.jsonl").starts_with("{\"frame\": 0, \"session\": \"focus_gained\"}\n"));
}

TEST_F(View, FallsBackToTheSimulatorAndSaysSo) {
    const Outcome outcome = run({"view", marker_scene(), "--headless", "--eye-size", "32x32"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find("using the simulator"), std::string::npos);
    EXPECT_EQ(run({"view", marker_scene(), "--headless", "--runtime", "openxr"}).status, 1);
}

TEST_F(View, BadInputGivesOneLineAndItsStatus) {
    const std::string scene = marker_scene();
    const std::string cut = folder.write("cut.gltf", read_file(scene).substr(0, 200));
    const std::string lost = folder.write("elsewhere/lost.gltf", read_file(scene));
    const std::vector<std::tuple<Arguments, int, std::string>> cases{
        {{}, 2, "say what to do"},
        {{"view", "--fast"}, 2, "--fast"},
        {{"view", "--msaa", "3"}, 2, "--msaa: \"3\" is not one of 1, 2, 4"},
        {{"view", "--scale", "nan"}, 2, "from 50 to 200"},
        {{"view", "--frames", "-1"}, 2, "--frames"},
        {{"view", "--eye-size", "100"}, 2, "WIDTHxHEIGHT"},
        {{"view", "--start", "1,2"}, 2, "X,Y,Z"},
        {{"view", "--runtime", "openxr", "--headset", "vive"}, 2, "for the simulator"},
        {{"view", "--script", cut, "--events", cut}, 2, "would be written over"},
        {{"view", "--script", folder.write("empty", "")}, 1, "the file is empty"},
        {{"view", "--headset", "viv"}, 1, "the built-in ones are"},
        {{"view", "--headset", cut}, 1, cut + ":1: not valid JSON"},
        {{"view", "--script", "/no/script"}, 1, "/no/script: No such file"},
        {{"view", "/no/scene.glb"}, 1, "/no/scene.glb: "},
        {{"view", cut}, 1, cut + ":"},
        {{"view", lost}, 1, "square.bin"},
        {{"view", scene, "--screenshot", "/no/shot.png"}, 1, "/no/shot.png: cannot write"},
        {{"view", scene, "--headless", "--eye-size", "8x8", "--screenshot", "/dev/full"}, 1, "No space left"},
        {{"view", scene, "--runtime", "sim"}, 1, "try --headless"},
        {{"info"}, 1, "start it"},
    };
    for (const auto& [arguments, status, words] : cases) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, status) << words;
        EXPECT_NE(outcome.err.find(words), std::string::npos) << words;
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << words;
    }
}

TEST_F(View, OnMonadoTheDemoLooksAsOnTheSimulator) { expect_the_same_on_monado({}); }

TEST_F(View, OnMonadoTheApartmentLooksAsOnTheSimulator) {
    const auto apartment = data_path("gltf/dream-apartment/dream-apartment.glb");
    if (!apartment) GTEST_SKIP() << "VERGENCE_TEST_DATA is not set";
    expect_the_same_on_monado({*apartment});
}

Pixels desktop(const TempFolder& folder) {
    Process({"import", "-silent", "-window", "root", "-depth", "8", folder / "desktop.ppm"}).wait();
    return load_png(folder / "desktop.ppm");
}

TEST_F(View, TheDesktopWindowShowsTheSimulatorAndIsWorkedByMouseAndKeys) {
    Process viewer(command({"view", marker_scene(), "--start", "0,0,0", "--runtime", "sim", "--eye-size", "160x160"}));
    const auto green = [&] { return centroid_of(desktop(folder), [](Color pixel) { return is_marker(pixel, 1); }); };
    const auto has_legend = [&] {
        return share_of(desktop(folder), [](Color pixel) { return pixel == Color(58, 65, 79); }) > 0;
    };
    ASSERT_TRUE(eventually([&] { return green().has_value(); }));
    EXPECT_TRUE(has_legend());

    const vec2 before = green().value();
    Process({"xdotool", "mousemove", "600", "300", "mousedown", "3", "mousemove", "660", "300", "mouseup", "3"}).wait();
    EXPECT_TRUE(eventually([&] { return green().value_or(before).x < before.x - 40; }));
    EXPECT_TRUE(eventually([&] {
        Process({"xdotool", "keydown", "e", "sleep", "0.1", "keyup", "e"}).wait();  // A slow frame may miss one.
        return green().value_or(before).y > before.y + 15;
    }));
    Process({"xdotool", "key", "h"}).wait();
    EXPECT_TRUE(eventually([&] { return !has_legend(); }));
    EXPECT_EQ(viewer.stop(SIGTERM).status, 0);
}

TEST_F(View, OnMonadoTheMirrorWindowShowsOneEye) {
    Process viewer(command({"view", marker_scene(), "--start", "0,0,0"}));
    Process({"xdotool", "search", "--sync", "--name", "Vergence viewer", "windowmove", "960", "0"}).wait();
    EXPECT_TRUE(eventually([&] {
        const auto red =
            centroid_of(crop(desktop(folder), {960, 0, {960, 600}}), [](Color pixel) { return is_marker(pixel, 0); });
        return red && std::abs(red->x - 480) < 2;
    }));
    EXPECT_EQ(viewer.stop(SIGINT).status, 0);
}

}  // namespace
}  // namespace test
