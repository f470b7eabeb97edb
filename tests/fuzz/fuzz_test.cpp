#include <algorithm>
#include <filesystem>
#include <string>

#include <gtest/gtest.h>

#include "fuzz/targets.hpp"
#include "gltf/load.hpp"
#include "recording/recorder.hpp"
#include "recording/script.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace test::fuzz {
namespace {

using namespace std::string_literals;
using vergence::ErrorCode;

std::filesystem::path seeds_of(const Target& target) {
    return std::filesystem::path(VERGENCE_FUZZ_FILES) / "seeds" / target.name;
}

vergence::Result<> run(std::string_view name, std::string_view bytes) {
    return std::ranges::find(targets(), name, &Target::name)->run(bytes);
}

testing::AssertionResult refuses(std::string_view name, std::string_view bytes, std::string_view words) {
    return fails_with(run(name, bytes), ErrorCode::bad_file, words);
}

TEST(Fuzz, EveryTargetTakesItsSeedsAndRefusesThemBroken) {
    for (const Target& target : targets()) {
        int seeds = 0;
        for (const auto& seed : std::filesystem::directory_iterator(seeds_of(target))) {
            const std::string bytes = read_file(seed);
            const auto taken = target.run(bytes);
            EXPECT_TRUE(taken) << seed << ": " << taken.error().message;
            EXPECT_FALSE(target.run(bytes.substr(0, 20) + "]\n")) << seed;
            ++seeds;
        }
        EXPECT_GT(seeds, 0) << target.name;
    }
}

TEST(Fuzz, NothingIsDroppedInSilence) {
    EXPECT_TRUE(refuses("script", R"({"frame": 0, "left": {"grip": 1}, "left": {"trigger": 1}})", "given twice"));
    EXPECT_TRUE(refuses("bindings", R"({"version": 1, "aliases": {"a": "grip", "a": "pad"}})", "given twice"));
    EXPECT_TRUE(refuses("bindings", "{\"version\": 1}\0{\"aliases\": {}}"s, "zero byte"));
    EXPECT_TRUE(refuses("script", "{\"frame\": 0}\0{\"frame\": 1}\n"s, ":1: there is a zero byte"));
}

TEST(Fuzz, TheUsualSlipsOfTypingAreNamed) {
    EXPECT_TRUE(refuses("bindings", "// Mine\n{}", "JSON has no comments"));
    EXPECT_TRUE(refuses("bindings", "{\"version\": 1,\n}", "take out the comma"));
    EXPECT_TRUE(refuses("headset", R"({"refresh_hz": NaN})", "must be finite"));
    EXPECT_TRUE(refuses("script", "{\n\"frame\": 0}\n", "one whole object"));
}

TEST(Fuzz, ALongDataUriIsReadWithOrWithoutEscapes) {
    const auto scene_with = [](std::string_view quantum) {
        std::string uri = "data:;base64,";
        for (int i = 0; i < 400; ++i) uri += quantum;
        const TempFolder folder;
        return viewer::load_gltf(folder.write("scene.gltf", R"({"asset": {"version": "2.0", "generator": "\\\" \\"},
            "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5121, "count": 400}],
            "bufferViews": [{"buffer": 0, "byteLength": 1200}], "buffers": [{"byteLength": 1200, "uri": ")" +
                                                                uri + "\"}]}"));
    };
    for (const char* quantum : {"AQL/", R"(AQL\/)", R"(AQL\u002f)"}) {
        const viewer::Scene scene = must(scene_with(quantum)).scene;
        EXPECT_EQ(glm::vec3(scene.origin) + scene.bounds().max, glm::vec3(1, 2, 255)) << quantum;
    }
    EXPECT_TRUE(fails_with(scene_with("AQL/\n"), ErrorCode::bad_file, "broken JSON"));
}

TEST(Fuzz, ARecordingPlaysWhateverTheRuntimeSaid) {
    using namespace vergence;
    using namespace vergence::detail;
    EXPECT_TRUE(run("script", "{\"frame\": 1, \"time\": 1e9}\n"));

    const TempFolder folder;
    Recorder recorder = must(Recorder::open(folder / "run"));
    Snapshot snapshot{.connected = true, .devices = {device_for(Role::left_hand)}};
    snapshot.devices[0].connected = true;
    snapshot.devices[0].motion = Motion{{{0, 1e20F, 0}}, glm::vec3(2e4F), glm::vec3(-1e30F)};
    must(recorder.write(snapshot, {}, nullptr));
    snapshot.devices[0].role = Role::right_hand;
    must(recorder.write(snapshot, {}, nullptr));

    SimulatedState played;
    must(must(Script::open(folder / "run")).play(1, played));
    EXPECT_EQ(played.device(Role::right_hand).motion, (Motion{{{0, 1e5F, 0}}, glm::vec3(1e4F), glm::vec3(-1e4F)}));
    EXPECT_FALSE(played.device(Role::left_hand).connected) << "its device has changed hands";
}

TEST(Fuzz, ARecordingThatEndsInZerosPlays) {
    EXPECT_TRUE(run("script", "{\"frame\": 0}\n\0\0\0\0"s));
    EXPECT_TRUE(run("script", "{\"frame\": 0}\n{\"fra\0\0\0\0"s));
    EXPECT_TRUE(refuses("script", "\0\0\0\0"s, "zero byte"));
}

}  // namespace
}  // namespace test::fuzz
