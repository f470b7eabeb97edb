#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <GLFW/glfw3.h>

#include <vergence/window.hpp>

#include "session/program.hpp"

namespace test {
namespace {

using namespace vergence;

/// A simulated session, and the simulator's window if the parameter says so, or else a mirror.
class Windowed : public testing::TestWithParam<bool>, public Program {
public:
    Windowed() : Program(simulated_room()) {
        session = must(Session::open({.graphics = device.graphics(), .simulator = simulator}));
    }

    Result<Window> open_window(const WindowOptions& options = {}) const {
        return GetParam() ? Window::for_simulator(simulator, options) : Window::for_mirror(MirrorEyes::both, options);
    }

    std::shared_ptr<Simulator> simulator = must(Simulator::create({.eye_size = Extent{64, 64}, .hidden_area = false}));
};

std::string name_of(const testing::TestParamInfo<bool>& info) { return info.param ? "Simulator" : "Mirror"; }

void xdotool(const std::string& actions) { ASSERT_EQ(std::system(("xdotool " + actions).c_str()), 0); }

/// A GLFW program's own window, to the right of Vergence's. Like raylib, it counts only what comes in its own poll.
class OwnWindow {
public:
    OwnWindow() {
        glfwInit();
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        window_ = glfwCreateWindow(200, 200, "Own", nullptr, nullptr);
        glfwSetWindowPos(window_, 1500, 0);
        glfwSetWindowUserPointer(window_, this);
        glfwSetCharCallback(window_, [](GLFWwindow* from, unsigned typed) { note(from, static_cast<char>(typed)); });
        glfwSetScrollCallback(window_, [](GLFWwindow* from, double, double) { note(from, '^'); });
    }
    OwnWindow(const OwnWindow&) = delete;
    OwnWindow& operator=(const OwnWindow&) = delete;
    ~OwnWindow() { glfwDestroyWindow(window_); }

    void poll() {
        is_polling_ = true;
        glfwPollEvents();
        is_polling_ = false;
    }

    std::string got;
    std::string missed;

private:
    static void note(GLFWwindow* from, char what) {
        auto& self = *static_cast<OwnWindow*>(glfwGetWindowUserPointer(from));
        (self.is_polling_ ? self.got : self.missed) += what;
    }

    GLFWwindow* window_;
    bool is_polling_ = false;
};

using DesktopWindow = Windowed;
INSTANTIATE_TEST_SUITE_P(Both, DesktopWindow, testing::Bool(), name_of);

TEST_P(DesktopWindow, TakesNoneOfAGlfwProgramsEventsAndLosesNoneOfItsOwn) {
    OwnWindow own;
    Window window = must(open_window({.title = "Ours"}));
    std::string ours;
    const auto update = [&](const Frame& frame) {
        must(window.update(frame));
        ours += window.keys().text;
    };
    const auto typing = [](const std::string& into_own, const std::string& into_ours) {
        return "search --name ^Own$ windowfocus --sync mousemove 1600 100 click 4 key --window 0 --delay 1 " +
               into_own + " search --name ^Ours$ windowfocus --sync key --window 0 --delay 1 " + into_ours;
    };

    // Both windows' events are waiting, and Vergence looks first. Then the program does.
    xdotool(typing("a b", "m n"));
    run_until([&](const Frame& frame) { return update(frame), ours == "mn"; });
    own.poll();
    EXPECT_EQ(own.got, "^ab");
    xdotool(typing("c", "v"));
    run_until([&](const Frame&) { return own.poll(), own.got == "^ab^c"; });
    xdotool("sleep 0.05");
    own.poll();
    update(next());
    EXPECT_EQ(ours, "mnv");
    EXPECT_TRUE(window.pressed('V') && window.pressed('v'));

    // They arrive while both are polling.
    own.got.clear();
    ours.clear();
    std::string actions = "xdotool";
    std::string for_own;
    std::string for_ours;
    for (char digit = '4'; digit <= '9'; ++digit) {
        actions += ' ' + typing(std::string{digit} + " x y z", std::string{digit} + " b");
        for_own += std::string{'^', digit} + "xyz";
        for_ours += {digit, 'b'};
    }
    FILE* typist = popen(actions.c_str(), "r");
    const Frame frame = next();
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while ((ours != for_ours || own.got != for_own) && own.missed.empty() &&
           std::chrono::steady_clock::now() < deadline) {
        for (int i = 0; i < 20; ++i) update(frame);
        own.poll();
    }
    EXPECT_EQ(pclose(typist), 0);
    EXPECT_EQ(own.got, for_own);
    EXPECT_EQ(ours, for_ours);
    EXPECT_EQ(own.missed, "");
}

TEST_P(DesktopWindow, ASecondUpdateAfterSubmitDoesThePolling) {
    Window window = must(open_window());
    const auto has_seen = [&] { return window.pointer().pressed || simulator->controls(Role::right_hand).trigger > 0; };
    bool has_clicked = false;
    // Stepped frames take almost no time, and none polls while the window's own thread is drawing.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!has_seen() && std::chrono::steady_clock::now() < deadline) {
        Frame frame = next();
        must(window.update(frame));
        ASSERT_FALSE(has_seen());
        must(frame.submit());
        must(window.update(frame));
        if (!std::exchange(has_clicked, true)) xdotool("mousemove 100 100 mousedown 1");
    }
    EXPECT_TRUE(has_seen());
}

TEST_P(DesktopWindow, MovedFromIsHarmlessAndABadKeyIsRefused) {
    EXPECT_TRUE(fails_with(open_window({.keys = {{'\0', "nothing"}}}), ErrorCode::invalid_argument, "key"));
    std::optional<Window> window = must(open_window());
    Window moved = std::move(*window);
    window->set_typing(true);
    EXPECT_FALSE(window->close_requested() || window->pressed('B') || window->keys().escape || window->pointer().ray);
    EXPECT_TRUE(fails_with(window->update(next()), ErrorCode::call_order, "moved from"));
    must(moved.update(next()));
    EXPECT_FALSE(moved.pressed('\xFF'));
}

/// An X server of this test's own, which becomes its display.
class XServer {
public:
    XServer() : output_(popen("echo $$; exec Xvfb -displayfd 1 -nolisten tcp -screen 0 1280x800x24", "r")) {
        process_ = next_number();
        setenv("DISPLAY", (':' + std::to_string(next_number())).c_str(), 1);
    }
    XServer(const XServer&) = delete;
    XServer& operator=(const XServer&) = delete;
    ~XServer() {
        stop();
        pclose(output_);
    }

    void stop() const { kill(process_, SIGTERM); }
    void set_frozen(bool frozen) const { kill(process_, frozen ? SIGSTOP : SIGCONT); }

private:
    int next_number() const {
        std::array<char, 32> line{};
        if (std::fgets(line.data(), line.size(), output_) == nullptr) throw std::runtime_error("Xvfb did not start");
        return std::stoi(line.data());
    }

    FILE* output_;
    int process_ = 0;
};

using LostDisplay = Windowed;
INSTANTIATE_TEST_SUITE_P(Both, LostDisplay, testing::Bool(), name_of);

// If it blocked, the case would run into its time limit.
TEST_P(LostDisplay, AFrozenOneHoldsUpNoFrameAndInputComesAgainAfterIt) {
    const XServer server;
    Window window = must(open_window());
    const auto run_for = [&](std::chrono::milliseconds time) {
        const auto end = std::chrono::steady_clock::now() + time;
        while (std::chrono::steady_clock::now() < end) must(window.update(next()));
    };
    run_for(std::chrono::milliseconds(200));
    server.set_frozen(true);
    run_for(std::chrono::milliseconds(700));
    server.set_frozen(false);
    xdotool("mousemove 100 100 mousedown 1");
    const auto holds = [&] { return window.pointer().pressed || simulator->controls(Role::right_hand).trigger > 0; };
    for (int tries = 0; tries < 600 && !holds(); ++tries) run_for(std::chrono::milliseconds(50));
    EXPECT_TRUE(holds());
}

TEST_P(LostDisplay, IsAnErrorOfTheWindowAndVrGoesOn) {
    const XServer server;
    std::optional<Window> window = must(open_window());
    xdotool("mousemove 100 100 mousedown 1");
    const auto holds = [&] { return window->pointer().pressed || simulator->controls(Role::right_hand).trigger > 0; };
    run_until([&](const Frame& frame) { return must(window->update(frame)), holds(); });

    server.stop();
    run_until([&](const Frame& frame) { return !window->update(frame); });
    EXPECT_TRUE(fails_with(window->update(next()), ErrorCode::graphics_failed, "X server"));
    EXPECT_FALSE(holds());
    window.reset();
    EXPECT_TRUE(fails_with(open_window(), ErrorCode::graphics_failed, "X server"));
    step(3);
    EXPECT_TRUE(is_stereo_card(must(simulator->screenshot())));
}

}  // namespace
}  // namespace test
