#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <functional>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <vergence/session.hpp>
#include <vergence/settings.hpp>
#include <vergence/simulator.hpp>

#include "endurance/past_limits.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

using namespace vergence;
using testing::HasSubstr;
namespace fs = std::filesystem;

TEST(Limits, InputPastEachIsRefusedAndTheLimitNamed) {
    for (const PastLimit& input : past_limits()) {
        if (input.is_heavy) continue;
        const TempFolder folder;
        const Result<> outcome = input.prepare(folder)();
        EXPECT_THAT(outcome ? "it was taken" : outcome.error().message, HasSubstr(input.words)) << input.name;
    }
}

constexpr Settings first_settings{.world_scale = 2.0F, .wireframe = true};
constexpr Settings second_settings{.world_scale = 0.37F, .seated = true};

/// Starts with settings and a recording that must not come to harm.
class Saving : public testing::Test {
public:
    Saving() {
        must(save_settings(settings, first_settings));
        must(record(10));
        earlier = read_file(recording);
    }

    /// `then` runs while the recording is still open.
    Result<> record(int frames, const std::function<void()>& then = [] {}, const fs::path& script = {}) const {
        Session session = must(Session::open({.simulator = must(Simulator::create({.script = script}))}));
        Result<> outcome = session.start_recording(recording);
        for (int frame = 0; outcome && frame < frames; ++frame) outcome = session.next_frame()->submit();
        then();
        return outcome ? session.stop_recording() : outcome;
    }

    static std::uint64_t frames_in(const fs::path& file) {
        return must(Simulator::create({.script = file}))->last_script_frame().value() + 1;
    }

    /// In a process of its own, since it changes what a process may do. What it gives is the error's message.
    std::string apart(const std::function<Result<>()>& work, const std::function<void(pid_t)>& meanwhile = {}) const {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) throw std::runtime_error("no pipe");
        const pid_t child = fork();
        if (child == 0) {
            const Result<> outcome = work();
            const std::string message = outcome ? "it worked" : outcome.error().message;
            _exit(write(ends[1], message.data(), message.size()) < 0 ? 1 : 0);
        }
        close(ends[1]);
        if (meanwhile) meanwhile(child);
        std::string message(1000, '\0');
        message.resize(std::max<ssize_t>(read(ends[0], message.data(), message.size()), 0));
        close(ends[0]);
        waitpid(child, nullptr, 0);
        return message;
    }

    /// Past that size a write fails as on a full disk, or else kills the process at that very byte.
    static void limit_files(rlim_t bytes, bool kills) {
        std::signal(SIGXFSZ, kills ? +[](int) { raise(SIGKILL); } : SIG_IGN);
        const rlimit limit{bytes, bytes};
        setrlimit(RLIMIT_FSIZE, &limit);
    }

    TempFolder folder;
    fs::path settings = folder / "settings.json";
    fs::path recording = folder / "run.jsonl";
    fs::path part = folder / "run.jsonl.part-1";
    std::string earlier;
};

TEST_F(Saving, ARecordingReplacesAnEarlierOneOnlyWhenItEnds) {
    must(record(20, [&] { EXPECT_EQ(read_file(recording), earlier); }));
    EXPECT_EQ(frames_in(recording), 20U);
    EXPECT_FALSE(fs::exists(part));
}

TEST_F(Saving, ARecordingWithNoFramesOrEndedByAnExceptionReplacesNothing) {
    must(record(0));
    EXPECT_FALSE(fs::exists(part));
    EXPECT_THROW(must(record(3, [] { throw std::runtime_error("the program fails"); })), std::runtime_error);
    EXPECT_EQ(read_file(recording), earlier);
    EXPECT_EQ(frames_in(part), 3U);
}

TEST_F(Saving, TheScriptThatIsPlayingCanBeRecordedOver) {
    must(record(1000));
    const std::string played = read_file(recording);
    must(record(1001, [] {}, recording));
    EXPECT_THAT(read_file(recording), HasSubstr(played.substr(played.find('\n')) + R"({"frame":1000,)"));
}

TEST_F(Saving, ALinkToARecordingStaysALink) {
    fs::rename(recording, folder / "real");
    fs::create_symlink("real", recording);
    must(record(5));
    EXPECT_TRUE(fs::is_symlink(recording));
    EXPECT_EQ(frames_in(folder / "real"), 5U);
}

TEST_F(Saving, AFullDiskOrAKillAtAnyByteLeavesTheEarlierFiles) {
    for (const bool kills : {false, true}) {
        for (const rlim_t room : {0, 1, 100, 200}) {
            EXPECT_THAT(apart([&] {
                            limit_files(room, kills);
                            return save_settings(settings, second_settings);
                        }),
                        testing::Conditional(kills, "", HasSubstr("cannot be saved")));
            EXPECT_EQ(load_settings(settings), first_settings);
        }
        for (const rlim_t room : {std::size_t{0}, std::size_t{100}, earlier.size() + 7}) {
            fs::remove(part);
            EXPECT_THAT(apart([&] {
                            limit_files(room, kills);
                            return record(100);
                        }),
                        testing::Conditional(kills, "", HasSubstr("run.jsonl stays as it was")));
            EXPECT_EQ(read_file(recording), earlier);
        }
        EXPECT_EQ(frames_in(part), 10U) << "what was recorded until then plays";
    }
}

TEST_F(Saving, AReadOnlyFolderLeavesTheEarlierFiles) {
    constexpr fs::perms read_only =
        fs::perms::owner_read | fs::perms::owner_exec | fs::perms::others_read | fs::perms::others_exec;
    for (const fs::path& file : {settings, recording}) fs::permissions(file, fs::perms::all);
    fs::permissions(folder / ".", read_only);
    const auto unprivileged = [&](const std::function<Result<>()>& work) {
        constexpr uid_t nobody = 65534;  // Root may write anywhere.
        return apart(
            [&] { return geteuid() != 0 || setuid(nobody) == 0 ? work() : fail(ErrorCode::call_order, "still root"); });
    };
    EXPECT_THAT(unprivileged([&] { return save_settings(settings, second_settings); }), HasSubstr("Permission denied"));
    EXPECT_THAT(unprivileged([&] { return record(20); }), HasSubstr("Permission denied"));
    fs::permissions(folder / ".", fs::perms::owner_all);
    EXPECT_EQ(load_settings(settings), first_settings);
    EXPECT_EQ(read_file(recording), earlier);
}

TEST_F(Saving, SettingsThatAreKilledAtAnyMomentAreTheOldOrTheNew) {
    std::mt19937 random(1);
    for (int round = 0; round < 30; ++round) {
        const auto save_for_ever = [&] {
            Result<> saved;
            for (bool first = false; saved; first = !first)
                saved = save_settings(settings, first ? first_settings : second_settings);
            return saved;
        };
        const auto kill_soon = [&](pid_t child) {
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 20'000));
            kill(child, SIGKILL);
        };
        EXPECT_EQ(apart(save_for_ever, kill_soon), "");
        EXPECT_THAT(load_settings(settings), testing::AnyOf(first_settings, second_settings));
    }
}

}  // namespace
}  // namespace test
