#include <csignal>
#include <filesystem>
#include <map>
#include <optional>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/command.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

/// One triangle, whose buffer is in a file. Its image is not shown.
constexpr std::string_view triangle = R"({"scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "images": [{"uri": "maps\/Old%20Wood.PNG"}],
    "buffers": [{"uri": "points.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "asset": {"version": "2.0"}})";

std::string as_glb(std::string_view json) {
    const auto size = static_cast<std::uint32_t>(json.size());
    const std::array<std::uint32_t, 3> words{2, 20 + size, size};
    return "glTF" + std::string(reinterpret_cast<const char*>(words.data()), sizeof words) + "JSON" + std::string(json);
}

class Outputs : public testing::Test {
public:
    Outputs() {
        const std::array<float, 9> points{0, 0, 0, 1, 0, 0, 0, 1, 0};
        folder.write("points.bin", {reinterpret_cast<const char*>(points.data()), sizeof points});
        folder.write("maps/old wood.png", "a texture");
        folder.write("a.gltf", triangle);
        fs::current_path(folder / ".");
    }
    ~Outputs() override { fs::current_path(started_in); }

    static std::map<fs::path, std::string> all_files() {
        std::map<fs::path, std::string> files;
        for (const auto& entry : fs::recursive_directory_iterator(".")) {
            if (entry.is_regular_file()) files[entry.path()] = read_file(entry.path());
        }
        return files;
    }

    static void expect_refused(Arguments arguments, const std::string& words) {
        const auto before = all_files();
        arguments.insert(arguments.begin(), {"view", "--headless", "--runtime", "sim", "--eye-size", "8x8"});
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << testing::PrintToString(arguments);
        EXPECT_THAT(outcome.err, HasSubstr(words));
        EXPECT_EQ(all_files(), before);
    }

    /// A line for the shell, in which `view` shows the triangle on the simulator and `$0` is the command.
    static Arguments shell(const std::string& line) {
        return {"bash", "-c", R"(view=("$0" view a.gltf --headless --runtime sim --eye-size 8x8 --msaa 1); )" + line,
                VERGENCE_COMMAND};
    }

    fs::path started_in = fs::current_path();
    TempFolder folder;
};

TEST_F(Outputs, NoOptionWritesOverAGltfFile) {
    folder.write("B.GLB", "damaged");
    folder.write("text.png", "\xEF\xBB\xBF" + std::string(triangle));
    folder.write("binary.png", as_glb(triangle));
    fs::create_symlink("B.GLB", "link.png");
    for (const char* option : {"--screenshot", "--stats", "--events", "--record", "--settings"}) {
        expect_refused({option, "a.gltf", "B.GLB"}, "a glTF file is never written");
    }
    for (const char* file : {"B.GLB", "new.glTF", "text.png", "binary.png", "link.png"}) {
        expect_refused({"--screenshot", file}, "a glTF file is never written");
    }
    EXPECT_EQ(run({"input", "--runtime", "sim", "--headless", "--record", "a.gltf"}).status, 2);
}

TEST_F(Outputs, NoOptionWritesOverAFileThatASceneUses) {
    for (const char* option : {"--screenshot", "--stats", "--events", "--record", "--settings"}) {
        expect_refused({option, "maps/old wood.png", "a.gltf"}, "it is used by a.gltf");
    }
    fs::create_symlink("points.bin", "soft");
    fs::create_hard_link("points.bin", "hard");
    for (const char* file : {"points.bin", "maps/../points.bin", "soft", "hard"}) {
        expect_refused({"--stats", file, "a.gltf"}, "it is used by a.gltf");
    }
}

TEST_F(Outputs, TheFilesOfLaterAndDamagedScenesAreSafeToo) {
    const std::string cut = R"({"extensionsRequired": ["X"], "images": [{"uri": "skin.png"}], "nod)";
    folder.write("later/skin.png", "a texture");
    for (const auto& scene : {folder.write("later/b.gltf", cut), folder.write("later/b.glb", as_glb(cut + "es"))}) {
        expect_refused({"--screenshot", "later/skin.png", "a.gltf", scene}, "it is used by " + scene.string());
    }
}

TEST_F(Outputs, NoOptionWritesOverAnotherOptionsFile) {
    folder.write("mine", "{}");
    for (const std::string input : {"--script", "--bindings", "--headset"}) {
        expect_refused({input, "mine", "--events", "./mine"}, "it is the file of " + input);
    }
    expect_refused({"mine", "--stats", "mine"}, "it is one of the scenes");
    fs::create_directory_symlink("maps", "folder");
    fs::create_symlink("maps/new", "dangling");
    for (const char* same : {"maps/new", "folder/new", "dangling"}) {
        expect_refused({"--events", "maps/new", "--stats", same}, "it is the file of --events");
    }
}

TEST_F(Outputs, AScreenshotsNameEndsInPng) {
    expect_refused({"--screenshot", "shot.jpg"}, "must end in .png");
    EXPECT_EQ(Process(shell(R"("${view[@]}" --screenshot Shot.PNG)")).wait().status, 0);
    EXPECT_THAT(read_file("Shot.PNG"), StartsWith("\x89PNG"));
}

TEST_F(Outputs, StreamsAreWrittenDirectly) {
    folder.write("log", "earlier\n");
    const Outcome outcome = Process(shell(R"(set -e -o pipefail
        "${view[@]}" --events /dev/stdout --stats /dev/stdout --screenshot >(cat >piped) >>log; wait $!)"))
                                .wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(read_file("log"), AllOf(StartsWith("earlier\n{\"frame\": 0"), HasSubstr("}\n{\"frames\": 1,")));
    EXPECT_THAT(read_file("piped"), StartsWith("\x89PNG"));
}

TEST_F(Outputs, AClosedTerminalEndsTheRunWithItsFilesFinished) {
    for (const char* file : {"events", "run"}) folder.write(file, "earlier");
    Process viewer(shell(R"(exec "${view[@]}" --frames 1000000000 --events events --record run --stats stats)"));
    ASSERT_TRUE(eventually([] { return fs::exists("events.part-1") && !fs::is_empty("events.part-1"); }));
    EXPECT_EQ(read_file("events"), "earlier");
    EXPECT_EQ(viewer.stop(SIGHUP).status, 0);
    EXPECT_GT(Json::parse(read_file("stats"))["frames"], 0);
    EXPECT_THAT(read_file("events"), StartsWith(R"({"frame": 0)"));
    EXPECT_THAT(read_file("run"), StartsWith(R"({"version":1)"));
}

/// Runs the viewer on an X server of its own, and ends that server once frames are running.
class LostDisplay : public Outputs {
public:
    Process& view_and_lose_display(const std::string& runtime) {
        Process server({"Xvfb", "-displayfd", "1", "-nolisten", "tcp"});
        EXPECT_TRUE(eventually([&] { return server.out().ends_with('\n'); }));
        viewer.emplace(shell("DISPLAY=:" + std::to_string(std::stoi(server.out())) +
                             R"( exec "$0" view a.gltf --scale 50 --msaa 1 --record run --stats stats 2>&1 )" +
                             runtime));
        EXPECT_TRUE(eventually([] { return recorded() > 0; }));
        server.stop(SIGTERM);
        return *viewer;
    }

    static std::uintmax_t recorded() { return fs::exists("run") ? fs::file_size("run") : 0; }

    std::optional<Process> viewer;
};

TEST_F(LostDisplay, EndsTheSimulatorWithItsFilesFinished) {
    const Outcome outcome = view_and_lose_display("--runtime sim --eye-size 16x16").wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("stopping, since the window is gone"));
    EXPECT_GT(Json::parse(read_file("stats"))["frames"], 0);
}

TEST_F(LostDisplay, OnMonadoVrGoesOn) {
    view_and_lose_display("--runtime openxr");
    ASSERT_TRUE(eventually([&] { return viewer->out().find("going on without a window") != std::string::npos; }));
    EXPECT_TRUE(eventually([until_then = recorded()] { return recorded() > until_then + 200; }));
    EXPECT_EQ(viewer->stop(SIGINT).status, 0);
    EXPECT_GT(Json::parse(read_file("stats"))["frames"], 0);
}

TEST_F(Outputs, AFullDiskStopsOnlyThatFile) {
    for (const std::string option : {"--events", "--record", "--screenshot"}) {
        const Outcome outcome =
            Process(shell(R"("${view[@]}" --frames 3 --stats /dev/stdout )" + option + " /dev/full")).wait();
        EXPECT_EQ(outcome.status, 1) << option;
        EXPECT_THAT(outcome.err, StartsWith("/dev/full: cannot write: No space left"));
        EXPECT_THAT(outcome.out, StartsWith(R"({"frames": 3,)"));
    }
}

TEST_F(Outputs, ARecordingThatRunsOutOfRoomLeavesTheEarlierOne) {
    folder.write("run", "earlier");
    const Outcome outcome =
        Process(shell(R"(ulimit -f 2; "$0" input --runtime sim --headless --frames 200 --record run)")).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                AllOf(StartsWith("/"), HasSubstr("run.part-1: cannot write: File too large; run stays as it was")));
    EXPECT_EQ(read_file("run"), "earlier");
}

TEST_F(Outputs, AReaderThatLeavesEndsInputWithItsRecordingFinished) {
    folder.write("run", "earlier");
    const Outcome outcome = Process(shell(R"(exec > >(true); wait $!
        "$0" input --runtime sim --headless --frames 1000000000 --record run)"))
                                .wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "standard output: cannot write: Broken pipe\n");
    EXPECT_THAT(read_file("run"), StartsWith(R"({"version":1)"));
}

TEST_F(Outputs, OnMonadoClosedStandardStreamsDisturbNothing) {
    EXPECT_EQ(Process(shell(R"("$0" input --json --frames 20 --record run <&- >&- 2>&-)")).wait().status, 0);
    const Outcome replay = run({"input", "--json", "--script", "run"});
    EXPECT_EQ(replay.status, 0);
    EXPECT_THAT(replay.out, AllOf(HasSubstr("device_connected"), Not(HasSubstr("runtime_lost"))));
}

}  // namespace
}  // namespace test
