#pragma once

#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "render/renderer.hpp"
#include "support/command.hpp"
#include "support/expect.hpp"
#include "support/pictures.hpp"

namespace test {

using namespace vergence;
using Json = nlohmann::json;

inline constexpr Color red(255, 0, 0);
inline constexpr Color green(0, 255, 0);
inline constexpr Color blue(0, 0, 255);

inline float share(const Pixels& picture, Color color) {
    return share_of(picture, [color](Color pixel) { return glm::distance(pixel, color) < 10; });
}

/// Lines for a script.
inline std::string line(int frame, Json change) {
    change["frame"] = frame;
    return change.dump() + "\n";
}

inline std::string tap(int frame, const char* button = "button_one", const char* hand = "right") {
    return line(frame, {{hand, {{"pressed", {button}}}}}) + line(frame + 1, {{hand, {{"pressed", Json::array()}}}});
}

class Viewer : public testing::Test {
public:
    struct Run {
        Outcome outcome;
        Pixels picture;
        Json stats;
        std::vector<std::string> events;  ///< Of transitions and the menu.
    };

    /// A wall 2 m wide and high, 4 m ahead of the eyes.
    std::string wall(const std::string& name, Color color, const Json& more = Json::object()) const {
        const std::array<float, 12> square{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
        folder.write("square.bin", {reinterpret_cast<const char*>(square.data()), sizeof square});
        Json scene = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "translation": [0, 1.6, -4]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
            "materials": [{"extensions": {"KHR_materials_unlit": {}}}],
            "buffers": [{"uri": "square.bin", "byteLength": 48}], "bufferViews": [{"buffer": 0, "byteLength": 48}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}]})");
        color /= 255.0F;
        scene["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = {color.r, color.g, color.b, 1};
        scene.update(more);
        return folder.write(name, scene.dump());
    }

    /// At 10 frames a second unless the script starts with a line of its own, so that a fade takes five.
    Run view(Arguments arguments, const std::string& script, int frames) const {
        const std::string rate = script.starts_with(R"({"version")") ? ""
                                                                     : R"({"version": 1, "refresh_hz": 10})"
                                                                       "\n";
        arguments.insert(arguments.begin(),
                         {"view", "--headless", "--eye-size", "96x96", "--msaa", "1", "--frames",
                          std::to_string(frames), "--script", folder.write("script", rate + script), "--screenshot",
                          folder / "shot.png", "--events", folder / "events", "--stats", folder / "stats"});
        Run result{run(arguments)};
        EXPECT_EQ(result.outcome.status, 0) << result.outcome.err;
        result.picture = load_png(folder / "shot.png");
        result.stats = Json::parse(read_file(folder / "stats"));
        std::istringstream events(read_file(folder / "events"));
        for (std::string event; std::getline(events, event);) {
            const Json fields = Json::parse(event);
            if (fields.contains("transition") || fields.contains("menu")) result.events.push_back(event);
        }
        return result;
    }

    Pixels at_rest(const std::string& scene) const { return view({scene, "--start", "0,0,0"}, "", 1).picture; }

    TempFolder folder;
    std::string first = wall("red.gltf", red);
    std::string second = wall("green.gltf", green);
};

/// The right hand is there, and out of sight.
inline const std::string hand_behind = line(0, {{"right", {{"position", {0, 1, 1}}}}});

/// The viewer's parts within the test, on a simulator like the command's.
struct Fixture {
    vulkan::Device device =
        must(vulkan::Device::create({.runtime = RuntimeKind::simulator, .wanted_features = viewer::wanted_features()}));
    std::shared_ptr<Simulator> simulator = [] {
        Headset headset = must(built_in_headset("default"));
        headset.refresh_hz = 2;
        return must(Simulator::create({.headset = headset, .eye_size = Extent{16, 16}}));
    }();
    Session session = must(
        Session::open({.graphics = device.graphics(), .simulator = simulator, .stereo = viewer::stereo_options()}));
};

}  // namespace test
