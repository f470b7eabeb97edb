#include <atomic>
#include <future>
#include <thread>

#include <vergence/openxr.hpp>

#include "api/simulated.hpp"

// A robot's control loop, beside the frame loop.
namespace test {
namespace {

/// Samples the right hand and vibrates it, a thousand times a second.
class ControlLoop {
public:
    explicit ControlLoop(Session& session)
        : thread_([this, &session, &input = session.input()](const std::stop_token& stop) {
              while (!stop.stop_requested()) {
                  const Sample sample = session.sample(Role::right_hand, session.now() + 5ms);
                  EXPECT_TRUE(!sample.motion || is_valid(sample.motion->pose));
                  ++(sample.motion && sample.measured ? measured : absent);
                  EXPECT_TRUE(input.vibrate(Role::right_hand, 2ms));
                  std::this_thread::sleep_for(1ms);
              }
          }) {}

    std::atomic<int> measured = 0;
    std::atomic<int> absent = 0;

private:
    std::jthread thread_;
};

void outlive_kills(Room& room, int kills) {
    SessionOptions options{.openxr = std::make_shared<openxr::Extras>(openxr::Extras{.retry_period = 20ms})};
    room.choose(options);
    Session session = must(Session::open(options));
    const ControlLoop control(session);
    const auto run_until_it_grows = [&](const std::atomic<int>& count) {
        for (const int before = count; count < before + 3;) run_frames(session, 1);
    };
    for (int kill = 0; kill < kills; ++kill) {
        room.move(Role::right_hand, {{{0.2F, 1.2F, -0.3F}}});
        run_until_it_grows(control.measured);
        room.kill_runtime();
        while (session.connected()) run_frames(session, 1);
        run_until_it_grows(control.absent);
        room.start_runtime();
    }
    run_until_it_grows(control.measured);
    session.close();
    EXPECT_FALSE(session.locate(Role::right_hand, session.now()));
}

TEST(ControlThread, OutlivesTheSimulator) { outlive_kills(*simulated_room(), 20); }
TEST(ControlThread, OutlivesTwentyKillsOfMonado) { outlive_kills(*monado_room(), 20); }

TEST(ControlThread, IsAnsweredWhileAHandlerHoldsTheFrameLoopUp) {
    const auto user = must(Simulator::create({.clock = SimulatorClock::real_time}));
    Session session = must(Session::open({.simulator = user}));
    must(user->move(Role::right_hand, Pose{{1, 2, 3}}));
    run_frames(session, 2);
    user->press(Role::right_hand, Control::grip);
    session.recenter();

    Sample sample;
    const auto stalling = session.on_poses([&](auto) {
        std::this_thread::sleep_for(30ms);
        std::async(std::launch::async, [&] {
            sample = session.sample(Role::right_hand, session.now());
            EXPECT_TRUE(session.input().vibrate(Role::right_hand, 1s));
        }).get();
    });
    run_frames(session, 1);
    EXPECT_EQ(sample.motion.value().pose.position, glm::vec3(1, 2, 3));
    EXPECT_TRUE(sample.measured && sample.focused && sample.controls.held(Control::grip));
    EXPECT_FALSE(sample.controls.just_pressed(Control::grip));
    EXPECT_GE(sample.controls_age, 30ms);
    EXPECT_EQ(sample.recenterings, 1U);
    EXPECT_TRUE(user->vibration(Role::right_hand));
}

}  // namespace
}  // namespace test
