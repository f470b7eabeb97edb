#include <cstdlib>
#include <string>
#include <vector>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <vergence/log.hpp>
#include <vergence/output_file.hpp>

#include "platform/user_folders.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace vergence;
namespace fs = std::filesystem;

class OutputFiles : public testing::Test {
public:
    auto files() const { return std::distance(fs::directory_iterator(folder / "."), {}); }

    /// With the new contents written, and a folder in the way of the last rename.
    OutputFile blocked() const {
        OutputFile output = must(OutputFile::open(file));
        must(output.write("new"));
        fs::remove(file);
        fs::create_directory(file);
        return output;
    }

    TempFolder folder;
    fs::path file = folder.write("log", "earlier");
};

TEST_F(OutputFiles, TheEarlierFileStaysUntilTheNewOneIsFinished) {
    OutputFile output = must(OutputFile::open(file));
    must(output.write("new"));
    EXPECT_EQ(read_file(file), "earlier");
    must(output.finish());
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(files(), 1);
    EXPECT_TRUE(fails_with(output.write("late"), ErrorCode::call_order));
}

TEST_F(OutputFiles, WritingNothingChangesNothing) {
    must(must(OutputFile::open(file)).finish());
    must(OutputFile::open(folder / "fresh"));
    EXPECT_EQ(read_file(file), "earlier");
    EXPECT_EQ(files(), 1);
}

TEST_F(OutputFiles, AFailedRenameIsReturnedAndTheNewContentsAreKept) {
    EXPECT_TRUE(fails_with(blocked().finish(), ErrorCode::bad_file, "log.part-1: cannot write"));
    EXPECT_EQ(read_file(folder / "log.part-1"), "new");
}

TEST_F(OutputFiles, AFailedRenameInTheDestructorIsAWarning) {
    std::vector<std::string> warnings;
    set_log_sink([&](LogLevel, std::string_view message) { warnings.emplace_back(message); });
    blocked();
    set_log_sink({});
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("log.part-1: cannot write")));
}

TEST_F(OutputFiles, AWholeFileGoesThroughALinkAndKeepsItsPermissions) {
    constexpr fs::perms shared = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(file, shared);
    fs::create_symlink("log", folder / "link");
    must(write_file(folder / "link", "new"));
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), shared);
    EXPECT_EQ(files(), 2);
}

TEST_F(OutputFiles, AnOpenStreamIsWrittenWhereItStands) {
    const int stream = open(file.c_str(), O_WRONLY | O_APPEND);
    must(write_file("/dev/fd/" + std::to_string(stream), ", more"));
    close(stream);
    EXPECT_EQ(read_file(file), "earlier, more");
}

TEST_F(OutputFiles, AFailureNamesTheFileAndTheCause) {
    EXPECT_TRUE(fails_with(write_file("/dev/full", "x"), ErrorCode::bad_file, "/dev/full: cannot write: No space"));
    EXPECT_TRUE(fails_with(write_file(folder / "no/file", "x"), ErrorCode::bad_file, "no/file: cannot write: No such"));
    EXPECT_TRUE(fails_with(OutputFile::open(folder / "."), ErrorCode::bad_file, "Is a directory"));
}

TEST(UserFolders, FollowTheXdgRules) {
    setenv("HOME", "/home/user", 1);
    setenv("XDG_CONFIG_HOME", "/config", 1);
    setenv("XDG_STATE_HOME", "relative", 1);
    EXPECT_EQ(detail::user_config_folder(), "/config");
    EXPECT_EQ(detail::user_state_folder(), "/home/user/.local/state");
    unsetenv("HOME");
    EXPECT_EQ(detail::user_state_folder(), "");
}

}  // namespace
}  // namespace test
