#include <future>

#include <gmock/gmock.h>

#include "api/simulated.hpp"

namespace test {
namespace {

using testing::HasSubstr;

std::string printed_by(const std::function<void()>& work) {
    testing::internal::CaptureStderr();
    work();
    return testing::internal::GetCapturedStderr();
}

TEST(Log, WarningsGoToStandardErrorUntilThereIsASink) {
    EXPECT_EQ(printed_by([] { log(LogLevel::warning, "100% %s"); }), "vergence: 100% %s\n");
    EXPECT_EQ(printed_by([] { log(LogLevel::info, "news"); }), "");
    const Warnings warnings;
    EXPECT_EQ(printed_by([] { log(LogLevel::warning, "kept"); }), "");
    EXPECT_THAT(warnings.lines, testing::ElementsAre("kept"));
}

TEST(Log, ASinkMayLogThrowAndReplaceItself) {
    set_log_sink([](LogLevel, std::string_view) {
        log(LogLevel::warning, "inner");
        set_log_sink({});
        throw std::runtime_error("mine");
    });
    EXPECT_THAT(printed_by([] { log(LogLevel::warning, "outer"); }),
                testing::AllOf(HasSubstr("inner"), HasSubstr("outer"), HasSubstr("mine")));
}

TEST(Log, ASinkCanShowTheLogOnAnOverlay) {
    const vulkan::Device device = simulator_device();
    Session session = must(Session::open({.graphics = device.graphics(), .simulator = small_simulator()}));
    Overlay console = must(session.add_overlay("console", {.sort_order = 1}));
    int lines = 0;
    set_log_sink([&](LogLevel, std::string_view) { lines += console.show(card_pixels({8, 8})) ? 1 : 0; });
    std::vector<Overlay> many;
    for (int i = 0; i < 20; ++i)
        must(many.emplace_back(must(session.add_overlay(std::to_string(i)))).show(card_pixels({8, 8})));
    run_frames(session, 2);
    set_log_sink({});
    EXPECT_GE(lines, 1);
    EXPECT_TRUE(console.shape());
}

TEST(Log, NoThreadWaitsForAnothersSinkAndNoMessageIsLost) {
    std::vector<std::string> lines;
    set_log_sink([&](LogLevel, std::string_view message) {
        lines.emplace_back(message);
        if (lines.size() == 1) std::async(std::launch::async, [] { log(LogLevel::info, "second"); }).get();
    });
    log(LogLevel::info, "first");
    set_log_sink({});
    EXPECT_THAT(lines, testing::ElementsAre("first", "second"));
}

TEST(Log, ARecordingThatFailsIsToldButNotBySubmit) {
    const Warnings warnings;
    Session session = must(Session::open({.simulator = small_simulator()}));
    must(session.start_recording("/dev/full"));
    EXPECT_FALSE(session.start_recording("/dev/null/none"));  // The first goes on.
    run_frames(session, 2);
    EXPECT_THAT(warnings.lines, testing::ElementsAre(HasSubstr("/dev/full")));
    EXPECT_TRUE(fails_with(session.stop_recording(), ErrorCode::bad_file, "/dev/full"));
    EXPECT_TRUE(session.stop_recording());
}

}  // namespace
}  // namespace test
