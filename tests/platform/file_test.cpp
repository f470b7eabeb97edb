#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <vergence/log.hpp>
#include <vergence/output_file.hpp>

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

}  // namespace
}  // namespace test
