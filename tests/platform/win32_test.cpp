#include "platform/win32.hpp"

#include <string>
#include <vector>

#include <vergence/output_file.hpp>
#include <vergence/settings.hpp>
#include <vergence/utf8.hpp>

#include "platform/environment.hpp"
#include "platform/launch.hpp"
#include "platform/processes.hpp"
#include "platform/shared_library.hpp"
#include "platform/temporary_folder.hpp"
#include "support/command.hpp"
#include "support/expect.hpp"
#include "support/system.hpp"

namespace test {
namespace {

using namespace vergence;
using namespace vergence::detail;
namespace fs = std::filesystem;

class Win32 : public testing::Test {
public:
    TempFolder folder;
    fs::path foreign = folder.write(u8"测试 é/file", "earlier").parent_path();
};

TEST_F(Win32, AFileWithAForeignNameIsReplacedAndNamedInUtf8) {
    must(write_file(foreign / "file", "new"));
    EXPECT_EQ(read_file(foreign / "file"), "new");
    EXPECT_EQ(std::distance(fs::directory_iterator(foreign), {}), 1);
    EXPECT_TRUE(
        fails_with(write_file(foreign / "no" / "file", "x"), ErrorCode::bad_file, R"(测试 é\no\file: cannot write)"));
    EXPECT_TRUE(fails_with(OutputFile::open(foreign), ErrorCode::bad_file, "Is a directory"));
}

TEST_F(Win32, AFileThatAnotherProgramHoldsStaysAsItWas) {
    const win32::UniqueHandle held(
        CreateFileW((foreign / "file").c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
    EXPECT_TRUE(fails_with(write_file(foreign / "file", "new"), ErrorCode::bad_file, "cannot write"));
    EXPECT_EQ(read_file(foreign / "file"), "earlier");
    EXPECT_EQ(std::distance(fs::directory_iterator(foreign), {}), 1);
}

TEST_F(Win32, ADeviceIsWrittenDirectly) {
    EXPECT_EQ(resolve_output("NUL"), std::nullopt);
    must(write_file("NUL", "x"));
}

TEST_F(Win32, SettingsAreUnderTheUsersApplicationData) {
    set_variable("APPDATA", to_utf8(foreign).c_str());
    const fs::path file = default_settings_file("Ωmega");
    EXPECT_EQ(file, foreign / u8"Ωmega" / "settings.json");
    must(save_settings(file, {.seated = true}));
    EXPECT_TRUE(load_settings(file).seated);
    set_variable("APPDATA", nullptr);
    EXPECT_EQ(default_settings_file(), "");
}

TEST_F(Win32, AVariableOfAnyLengthIsRead) {
    for (const std::size_t length : {1, MAX_PATH - 1, MAX_PATH, 5000}) {
        set_variable("VERGENCE_TEST_TEXT", std::string(length, 'x').c_str());
        EXPECT_EQ(environment_variable("VERGENCE_TEST_TEXT").size(), length);
    }
}

TEST_F(Win32, AProgramGetsItsArgumentsAsTheyAreInItsFolder) {
    const std::vector<std::string> words{"", "two words", R"(a"b)", R"(C:\a b\)", R"(\"\\")", "%PATH% & *", "测试 é"};
    fs::copy_file(ECHO_PROGRAM, foreign / "my echo.exe");
    must(start_program({.program = foreign / "my echo", .arguments = words, .folder = foreign}));
    std::string expected;
    for (const std::string& word : words) expected += word + '\n';
    ASSERT_TRUE(eventually([&] { return fs::exists(foreign / "arguments"); }));
    EXPECT_EQ(read_file(foreign / "arguments"), expected);
}

TEST_F(Win32, NoShellIsStartedAndTheWorkingFolderIsNotSearched) {
    EXPECT_TRUE(fails_with(start_program({folder.write("run.BAT", "exit")}), ErrorCode::bad_file, "needs a shell"));
    fs::copy_file(ECHO_PROGRAM, foreign / "planted.exe");
    fs::copy_file("C:/windows/system32/version.dll", foreign / "planted.dll");
    const fs::path before = fs::current_path();
    fs::current_path(foreign);
    EXPECT_TRUE(fails_with(start_program({"planted"}), ErrorCode::bad_file, "planted: cannot start it: No such file"));
    EXPECT_TRUE(fails_with(SharedLibrary::open("planted.dll"), ErrorCode::bad_file, "planted.dll: "));
    fs::current_path(before);
    EXPECT_NE(must(SharedLibrary::open("version.dll")).find("VerQueryValueW"), nullptr);
}

TEST_F(Win32, ADamagedLibraryIsSaidToBe) {
    EXPECT_TRUE(fails_with(SharedLibrary::open(folder.write("bad.dll", "text")), ErrorCode::bad_file, "it is damaged"));
}

TEST_F(Win32, AProcessIsFoundByItsWholeName) {
    EXPECT_TRUE(is_running("Platform_Tests"));
    EXPECT_FALSE(is_running("platform"));
}

TEST_F(Win32, ATemporaryFolderGoesWithItsContents) {
    auto made = must(make_temporary_folder());
    const fs::path path = *made;
    must(write_file(path / "file", "x"));
    made.reset();
    EXPECT_FALSE(fs::exists(path));
}

}  // namespace

}  // namespace test
