#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <vergence/log.hpp>
#include <vergence/settings.hpp>

#include "support/expect.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace vergence;
namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Settings unusual{0.37F, 0.01F, 100.0F, 2.0F, 1.35F, false, false, false, true, true};

class SettingsFile : public testing::Test {
public:
    SettingsFile() {
        set_log_sink([this](LogLevel, std::string_view message) { warnings.emplace_back(message); });
    }
    ~SettingsFile() override { set_log_sink({}); }

    long files() const { return std::distance(fs::directory_iterator(file.parent_path()), {}); }

    TempFolder folder;
    fs::path file = folder / "settings.json";
    std::vector<std::string> warnings;
};

TEST_F(SettingsFile, ComesBackExactlyFromAFolderThatWasNotThere) {
    file = folder / "new" / "folder" / "settings.json";
    EXPECT_EQ(load_settings(file), Settings{});
    must(save_settings(file, unusual));
    EXPECT_EQ(load_settings(file), unusual);
    EXPECT_EQ(files(), 1);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SettingsFile, AnotherKindOfFileIsKeptAsideAndNotWrittenOver) {
    const std::string bindings = R"({"version": 1, "aliases": {}})";
    folder.write("settings.json", bindings);
    EXPECT_EQ(load_settings(file), Settings{});
    must(save_settings(file, {}));
    EXPECT_EQ(read_file(folder / "settings.json.kept-1"), bindings);
    EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(SettingsFile, AnUnknownKeyIsAWarningAndIsSavedAgain) {
    folder.write("settings.json",
                 "\xEF\xBB\xBF"
                 R"({"wireframe": true, "Sea\"ted": {"by": ["é", 1.5]}, "curved": false})");
    EXPECT_EQ(load_settings(file), (Settings{.curved = false, .wireframe = true}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr(R"(unknown key ignored: "Sea\"ted")")));
    must(save_settings(file, unusual));
    EXPECT_EQ(load_settings(file), unusual);
    EXPECT_THAT(read_file(file), HasSubstr(R"("Sea\"ted": {"by":["é",1.5]})"));
    EXPECT_EQ(files(), 1);
}

TEST_F(SettingsFile, IsReadForgivingly) {
    folder.write("settings.json", "\xEF\xBB\xBF{\r\n\"Wireframe\": true,\r\n\"WORLD_SCALE\": 9\r\n}\r\n");
    EXPECT_EQ(load_settings(file, {.seated = true}), (Settings{.world_scale = 5, .wireframe = true, .seated = true}));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(SettingsFile, EachDamagedOneIsKeptAsideUnderAFreshName) {
    const std::vector<std::string> damaged{"",
                                           R"({"wireframe": true, "seat)",
                                           "[]",
                                           R"({"wireframe": true, "seated": 1})",
                                           R"({"world_scale": 0})",
                                           R"({"world_scale": 1e999})",
                                           R"({"scene_quality": 3})",
                                           R"({"min_scale": 3, "max_scale": 2})"};
    for (const std::string& text : damaged) {
        warnings.clear();
        folder.write("settings.json", text);
        EXPECT_EQ(load_settings(file), Settings{}) << text;
        EXPECT_THAT(warnings, ElementsAre(AllOf(testing::StartsWith(file.string() + ':'), HasSubstr(".kept-"))));
        must(save_settings(file, unusual));
    }
    for (std::size_t index = 0; index < damaged.size(); ++index) {
        EXPECT_EQ(read_file(file.string() + ".kept-" + std::to_string(index + 1)), damaged[index]);
    }
}

TEST_F(SettingsFile, ANewerOneStaysUntilASaveMovesItAside) {
    const std::string newer = R"({"version": 2, "wireframe": true})";
    folder.write("settings.json", newer);
    EXPECT_EQ(load_settings(file), Settings{});
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("newer")));
    EXPECT_EQ(read_file(file), newer);

    must(save_settings(file, unusual));
    EXPECT_EQ(read_file(folder / "settings.json.kept-1"), newer);
    EXPECT_EQ(load_settings(file), unusual);
}

TEST_F(SettingsFile, ALinkStaysALinkAndPermissionsStay) {
    fs::create_symlink("real.json", file);
    must(save_settings(file, {}));
    constexpr fs::perms shared = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(file, shared);
    must(save_settings(file, unusual));
    EXPECT_TRUE(fs::is_symlink(file));
    EXPECT_EQ(load_settings(folder / "real.json"), unusual);
    EXPECT_EQ(fs::status(file).permissions(), shared);
}

TEST_F(SettingsFile, AWriteThatRunsOutOfRoomLeavesTheOldFile) {
    must(save_settings(file, unusual));
    rlimit before{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &before), 0);
    const rlimit cramped{20, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &cramped);
    const Result<> saved = save_settings(file, {});
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);

    EXPECT_TRUE(fails_with(saved, ErrorCode::bad_file, "cannot be saved"));
    EXPECT_EQ(load_settings(file), unusual);
    EXPECT_EQ(files(), 1);
}

TEST_F(SettingsFile, AFolderInItsPlaceIsLeftAlone) {
    fs::create_directory(file);
    EXPECT_EQ(load_settings(file), Settings{});
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("not a plain file")));
    EXPECT_TRUE(fails_with(save_settings(file, {}), ErrorCode::bad_file, "not a plain file"));
    EXPECT_TRUE(fs::is_directory(file));
}

TEST_F(SettingsFile, BadNumbersAreNotSaved) {
    for (const float scale : {0.0F, 6.0F, std::numeric_limits<float>::quiet_NaN()}) {
        EXPECT_TRUE(
            fails_with(save_settings(file, {.world_scale = scale}), ErrorCode::invalid_argument, "world_scale"));
    }
    EXPECT_EQ(files(), 0);
}

TEST(DefaultSettingsFile, FollowsTheXdgRules) {
    setenv("HOME", "/home/user", 1);
    setenv("XDG_CONFIG_HOME", "/config", 1);
    EXPECT_EQ(default_settings_file("game"), "/config/game/settings.json");
    setenv("XDG_CONFIG_HOME", "relative", 1);
    EXPECT_EQ(default_settings_file(), "/home/user/.config/vergence/settings.json");
    unsetenv("HOME");
    EXPECT_EQ(default_settings_file(), "");
}

}  // namespace
}  // namespace test
