#include <cstdlib>
#include <fstream>
#include <string>

#include <fcntl.h>
#include <unistd.h>

#include <vergence/output_file.hpp>

#include "platform/processes.hpp"
#include "platform/user_folders.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace vergence;
namespace fs = std::filesystem;

class PosixFiles : public testing::Test {
public:
    TempFolder folder;
    fs::path file = folder.write("log", "earlier");
};

TEST_F(PosixFiles, AWholeFileGoesThroughALinkAndKeepsItsPermissions) {
    constexpr fs::perms shared = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(file, shared);
    fs::create_symlink("log", folder / "link");
    must(write_file(folder / "link", "new"));
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), shared);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "."), {}), 2);
}

TEST_F(PosixFiles, AnOpenStreamIsWrittenWhereItStands) {
    const int stream = open(file.c_str(), O_WRONLY | O_APPEND);
    must(write_file("/dev/fd/" + std::to_string(stream), ", more"));
    close(stream);
    EXPECT_EQ(read_file(file), "earlier, more");
}

TEST_F(PosixFiles, AFailureNamesTheFileAndTheCause) {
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

TEST(Processes, OneIsFoundByItsWholeName) {
    std::string own;
    std::getline(std::ifstream("/proc/self/comm"), own);
    EXPECT_TRUE(detail::is_running(own.c_str()));
    EXPECT_FALSE(detail::is_running(own.substr(1).c_str()));
}

}  // namespace

}  // namespace test
