#include <csignal>
#include <thread>

#include <gmock/gmock.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <vergence/simulator.hpp>

#include "support/command.hpp"
#include "support/expect.hpp"
#include "support/monado.hpp"

namespace test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Stops this test's own Monado while it lives.
class Freeze {
public:
    Freeze() {
        monado::require();
        service_ = std::stoi(read_file(std::getenv("MONADO_PID_FILE")));
        kill(service_, SIGSTOP);
        std::this_thread::sleep_for(500ms);  // Until its client is stuck.
    }
    Freeze(const Freeze&) = delete;
    Freeze& operator=(const Freeze&) = delete;
    ~Freeze() { kill(service_, SIGCONT); }

private:
    pid_t service_ = 0;
};

/// Listens where Monado's client will look, and never answers.
class SilentSocket {
public:
    SilentSocket() {
        monado::require();
        sockaddr_un address{.sun_family = AF_UNIX};
        (folder_ / "monado_comp_ipc").string().copy(address.sun_path, sizeof address.sun_path - 1);
        EXPECT_EQ(bind(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
        EXPECT_EQ(listen(socket_, 8), 0);
    }
    SilentSocket(const SilentSocket&) = delete;
    SilentSocket& operator=(const SilentSocket&) = delete;
    ~SilentSocket() { close(socket_); }

    Arguments command_for(const Arguments& arguments) const {
        Arguments line{"env", "XDG_RUNTIME_DIR=" + (folder_ / "").string(), VERGENCE_COMMAND};
        line.insert(line.end(), arguments.begin(), arguments.end());
        return line;
    }

    bool has_caller() const {
        pollfd waiting{.fd = socket_, .events = POLLIN};
        return poll(&waiting, 1, 0) == 1;
    }

private:
    TempFolder folder_;
    int socket_ = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

/// Another file is in its place, so the recording gets there only by being finished.
void expect_finished_recording(const TempFolder& folder) {
    EXPECT_TRUE(must(vergence::Simulator::create({.script = folder / "record"}))->last_script_frame());
    EXPECT_FALSE(exists(folder / "record.part-1"));
}

TEST(FrozenMonado, CtrlCEndsTheViewerWithItsFilesFinished) {
    const TempFolder folder;
    Process viewer(
        command({"view", "--headless", "--scale", "50", "--msaa", "1", "--record", folder.write("record", "old"),
                 "--events", folder.write("events", "old"), "--stats", folder / "stats"}));
    ASSERT_TRUE(eventually([&] {
        return exists(folder / "events.part-1") &&
               read_file(folder / "events.part-1").find("focus_gained") != std::string::npos;
    }));
    const Freeze freeze;
    const Outcome outcome = viewer.stop(SIGINT);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("does not answer"));
    expect_finished_recording(folder);
    EXPECT_THAT(read_file(folder / "events"), HasSubstr("focus_gained"));
    EXPECT_THAT(read_file(folder / "stats"), HasSubstr(R"({"frames": )"));
}

class FrozenMonadoInput : public testing::TestWithParam<int> {};

TEST_P(FrozenMonadoInput, EndsWithItsRecordingFinished) {
    const TempFolder folder;
    Process input(command({"input", "--json", "--record", folder.write("record", "old")}));
    ASSERT_TRUE(eventually([&] { return input.out().find("connected") != std::string::npos; }));
    const Freeze freeze;
    EXPECT_EQ(input.stop(GetParam()).status, 0);
    expect_finished_recording(folder);
}

INSTANTIATE_TEST_SUITE_P(Signals, FrozenMonadoInput, testing::Values(SIGTERM, SIGHUP));

TEST(FrozenMonado, ASecondRequestLosesNothing) {
    const TempFolder folder;
    Process input(command({"input", "--json", "--record", folder.write("record", "old")}));
    ASSERT_TRUE(eventually([&] { return input.out().find("connected") != std::string::npos; }));
    const Freeze freeze;
    input.send(SIGINT);
    const Outcome outcome = input.stop(SIGTERM);  // Two of one kind could arrive as one.
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("does not answer")));
    expect_finished_recording(folder);
}

TEST(SilentMonado, InfoGivesUpWithAMessage) {
    const SilentSocket silent;
    Arguments line = silent.command_for({"info"});
    line.insert(line.begin(), {"timeout", "15"});
    const Outcome outcome = Process(line).wait();
    EXPECT_TRUE(silent.has_caller());
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("answer"));
}

TEST(SilentMonado, CtrlCEndsTheWaitAndLosesNothing) {
    const SilentSocket silent;
    const TempFolder folder;
    Process input(silent.command_for({"input", "--record", folder.write("record", "old")}));
    ASSERT_TRUE(eventually([&] { return silent.has_caller(); }));
    EXPECT_EQ(input.stop(SIGINT).status, 128 + SIGINT);
    EXPECT_EQ(read_file(folder / "record"), "old");
    EXPECT_FALSE(exists(folder / "record.part-1"));
}

TEST(SilentMonado, CtrlCEndsACheckWithItsReport) {
    const SilentSocket silent;
    Process check(silent.command_for({"check", "--headless"}));
    ASSERT_TRUE(eventually([&] { return silent.has_caller(); }));
    const Outcome outcome = check.stop(SIGINT);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("stopped while the runtime did not answer"));
}

}  // namespace
}  // namespace test
