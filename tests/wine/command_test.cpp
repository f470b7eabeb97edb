#include "support/command.hpp"

#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include <vergence/settings.hpp>
#include <vergence/utf8.hpp>

#include "support/expect.hpp"
#include "support/monado.hpp"
#include "support/pictures.hpp"
#include "support/system.hpp"

// What the command does differently on Windows.
namespace test {
namespace {

using namespace vergence;
using testing::HasSubstr;
namespace fs = std::filesystem;

class Command : public testing::Test {
public:
    std::string file(const std::string& name) const { return to_utf8(foreign / utf8_path(name)); }

    /// Wine turns SIGINT into Ctrl-C. The process is known by this test's folder, which must be in its arguments.
    void press_ctrl_c() const {
        const std::string name = to_utf8(foreign.parent_path().filename());
        const std::string not_this_line = "[" + name.substr(0, 1) + "]" + name.substr(1);
        linux_shell("kill -INT $(grep -ls '" + not_this_line + "' /proc/[0-9]*/cmdline | cut -d/ -f3)");
    }

    /// The share of Monado's window that has any colour.
    static float coloured() {
        return share_of(monado::screenshot(), [](Color pixel) { return std::abs(pixel.r - pixel.b) > 8; });
    }

    TempFolder folder;
    fs::path foreign = folder
                           .write(u8"测试 é/script.jsonl", R"({"frame": 0, "right": {"trigger": 0}}
        {"frame": 1, "right": {"trigger": 1}})")
                           .parent_path();
};

TEST_F(Command, ScenesRecordingsAndSettingsWorkInAFolderWithAForeignName) {
    fs::copy_file(SEEDS "/gltf/draco_edgebreaker.glb", foreign / u8"场景.glb");
    must(save_settings(foreign / "settings.json", {.scene_quality = 0.5F}));
    const Outcome viewed = run({"view", file("场景.glb"), "--headless", "--eye-size", "96x96", "--script",
                                file("script.jsonl"), "--record", file("录.jsonl"), "--settings", file("settings.json"),
                                "--stats", file("stats"), "--screenshot", file("图.png")});
    EXPECT_EQ(viewed.status, 0);
    EXPECT_THAT(read_file(foreign / "stats"), testing::ContainsRegex(R"("render_size":\s*\[48,\s*48\])"));
    EXPECT_THAT(read_file(foreign / u8"图.png"), testing::StartsWith("\x89PNG\r\n"));

    const Outcome replayed = run({"input", "--json", "--script", file("录.jsonl")});
    EXPECT_THAT(replayed.out, HasSubstr(R"("control": "trigger")"));
    EXPECT_EQ(replayed.out, run({"input", "--json", "--script", file("script.jsonl")}).out);
}

TEST_F(Command, AMessageNamesAForeignFileInUtf8) {
    const Outcome outcome = run({"view", file("无.glb"), "--headless", "--runtime", "sim"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::StartsWith(file("无.glb") + ": "));
}

TEST_F(Command, DoesNotWriteOverASceneNamedInAnotherCase) {
    fs::copy_file(SEEDS "/gltf/textured.glb", foreign / "scene.glb");
    EXPECT_NE(run({"view", file("scene.glb"), "--headless", "--frames", "1", "--runtime", "sim", "--stats",
                   file("SCENE.GLB")})
                  .status,
              0);
    EXPECT_EQ(read_file(foreign / "scene.glb"), read_file(SEEDS "/gltf/textured.glb"));
}

TEST_F(Command, RefusesTwoNewOutputsWhoseNamesDifferOnlyInCase) {
    const Arguments arguments{"view",     "--headless", "--runtime", "sim",
                              "--record", file("Run"),  "--events",  file("run")};
    EXPECT_EQ(run(arguments).status, 2);
}

TEST_F(Command, TellsAtOnceOfEachSaveOfTheBindings) {
    const auto save = [&](const char* text) { return folder.write("bindings.json", text); };
    const Process input(
        {VERGENCE_COMMAND, "input", "--runtime", "openxr", "--bindings", to_utf8(save(R"({"version": 1})"))});
    ASSERT_TRUE(eventually([&] { return !input.out().empty(); }));
    for (const char* key : {"first", "second", "third"}) {
        save((std::string(R"({"version": 1, ")") + key + R"(": 1})").c_str());
        ASSERT_TRUE(eventually([&] { return input.err().find(key) != std::string::npos; }));
    }
}

TEST_F(Command, WithoutVulkansDllItStartsAndSaysWhatIsMissing) {
    // Wine reads its overrides from the Linux environment, which a Windows program cannot change.
    const auto run_without = [](const std::string& arguments) {
        return linux_shell("WINEDLLOVERRIDES=\"vulkan-1=;$WINEDLLOVERRIDES\" wine '" VERGENCE_COMMAND "' " + arguments +
                           " --headless --frames 1 --runtime sim 2>&1; echo status $?");
    };
    EXPECT_THAT(run_without("view"), testing::AllOf(HasSubstr("vulkan-1.dll"), HasSubstr("status 1")));
    EXPECT_THAT(run_without("input"), HasSubstr("status 0"));
}

TEST_F(Command, OnMonadoTheViewerOutlivesTheRuntimeAndFinishesItsFilesAtCtrlC) {
    const fs::path scene = data_path("gltf/dream-apartment/dream-apartment.glb").value_or("");
    Arguments arguments{"view", "--runtime", "openxr", "--headless", "--msaa", "1", "--stats", file("stats")};
    if (!scene.empty()) arguments.push_back(to_utf8(scene));
    Process viewer(command(arguments));
    ASSERT_TRUE(eventually([] { return coloured() > 0.2F; }));

    monado::kill();
    monado::start();
    EXPECT_TRUE(eventually([] { return coloured() > 0.2F; }));

    press_ctrl_c();
    ASSERT_TRUE(eventually([&] { return fs::exists(foreign / "stats"); }));
    EXPECT_EQ(viewer.wait().status, 0);
    EXPECT_THAT(read_file(foreign / "stats"), HasSubstr("frames"));
}

}  // namespace
}  // namespace test
