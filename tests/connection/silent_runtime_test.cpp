#include <cstdlib>

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <vergence/openxr.hpp>

#include "api/simulated.hpp"
#include "support/monado.hpp"

// WiVRn listens from its start, and answers only once a headset has connected.
namespace test {
namespace {

using testing::HasSubstr;

/// Listens in the place of this test's own Monado, and never answers.
class SilentSocket {
public:
    SilentSocket() {
        monado::kill();
        sockaddr_un address{.sun_family = AF_UNIX};
        path_.copy(address.sun_path, sizeof address.sun_path - 1);
        std::filesystem::remove(path_);
        EXPECT_EQ(bind(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
        EXPECT_EQ(listen(socket_, 8), 0);
    }
    SilentSocket(const SilentSocket&) = delete;
    SilentSocket& operator=(const SilentSocket&) = delete;
    ~SilentSocket() {
        close(socket_);
        unlink(path_.c_str());
    }

private:
    std::string path_ = std::string(std::getenv("XDG_RUNTIME_DIR")) + "/monado_comp_ipc";
    int socket_ = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

TEST(SilentMonado, OpenSaysThatItWaitsAndGivesUpAndCanBeTriedAgain) {
    monado::require();
    const Warnings warnings;
    {
        const SilentSocket silent;
        EXPECT_TRUE(
            fails_with(Session::open({.open_timeout = 2100ms}), ErrorCode::no_headset, "did not answer in 2.1 s"));
        EXPECT_THAT(warnings.lines, testing::ElementsAre(HasSubstr("waiting for the VR runtime")));
        EXPECT_TRUE(fails_with(Session::open({.open_timeout = 50ms}), ErrorCode::no_headset, "did not answer"));
        EXPECT_TRUE(check_available(RuntimeKind::simulator));
    }
    monado::start();
    EXPECT_TRUE(Session::open({.open_timeout = Duration::max()}));
}

TEST(SilentMonado, FramesKeepComingWhileItReconnects) {
    Program program(monado_room());
    program.open({.openxr = std::make_shared<openxr::Extras>(openxr::Extras{.retry_period = 10ms})});
    const Warnings warnings;
    {
        const SilentSocket silent;
        const auto says_it_waits = testing::Contains(HasSubstr("waiting for the VR runtime"));
        while (!testing::Matches(says_it_waits)(warnings.lines)) program.step();
        program.step(20);
        EXPECT_FALSE(program.session->connected());
    }
    program.room->start_runtime();
    program.run_until(SessionEvent::Kind::runtime_restored);
    EXPECT_TRUE(program.shows(is_stereo_card));
}

}  // namespace
}  // namespace test
