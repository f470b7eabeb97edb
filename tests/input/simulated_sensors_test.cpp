#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "support/expect.hpp"
#include "support/files.hpp"

// What the simulator has beyond poses and buttons, and how that is recorded.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using glm::vec3;
using testing::ElementsAre;
using testing::HasSubstr;

class SimulatedSensors : public testing::Test {
public:
    Result<std::shared_ptr<Simulator>> load(std::string_view script) const {
        return Simulator::create({.script = folder.write("script.jsonl", script)});
    }

    /// A session that plays what `session` has recorded.
    Session replay(Session& session) const {
        must(session.stop_recording());
        return must(Session::open({.simulator = must(Simulator::create({.script = recording})), .eye_gaze = true}));
    }

    TempFolder folder;
    std::filesystem::path recording = folder / "recording.jsonl";
    std::shared_ptr<Simulator> user = must(Simulator::create());
};

TEST_F(SimulatedSensors, EyeGazeIsToldAndRecordedOnlyWhereTheProgramAsked) {
    must(user->set_eye_gaze(Pose{{0, 1.6F, 0}, from_yaw(0.5F)}));
    for (const bool asks : {false, true}) {
        Session session = must(Session::open({.simulator = user, .eye_gaze = asks}));
        EXPECT_TRUE(session.info().capabilities.eye_gaze);
        must(session.start_recording(recording));
        EXPECT_EQ(session.next_frame()->eye_gaze().has_value(), asks);
        const std::optional<Ray> gaze = replay(session).next_frame()->eye_gaze();
        EXPECT_EQ(read_file(recording).find("gaze") != std::string::npos, asks);
        ASSERT_EQ(gaze.has_value(), asks);
        if (asks) {
            EXPECT_TRUE(close_to(gaze->direction, {-0.479426F, 0, -0.877583F}));
        }
    }
    EXPECT_FALSE(user->set_eye_gaze(Pose{{NAN, 0, 0}}));
}

TEST_F(SimulatedSensors, LeavingPausesNothingAndAPauseIsNotLeaving) {
    Session session = must(Session::open({.simulator = must(load(R"({"frame": 1, "worn": false}
                                                                    {"frame": 2, "worn": true}
                                                                    {"frame": 3, "present": false}
                                                                    {"frame": 4, "present": null}
                                                                    {"frame": 5, "present": true})"))}));
    must(session.start_recording(recording));
    const auto check = [](Session& playing) {
        std::vector<std::optional<bool>> presence;
        std::string events;
        for (int i = 0; i < 6; ++i) {
            const Frame frame = playing.next_frame().value();
            presence.push_back(frame.user_present());
            for (const SessionEvent& event : frame.events()) events.append(name(event.kind)) += ' ';
        }
        EXPECT_THAT(presence, ElementsAre(true, std::nullopt, true, false, std::nullopt, true));
        EXPECT_THAT(events, testing::EndsWith("paused focus_lost resumed focus_gained user_left user_returned "));
    };
    check(session);
    Session replayed = replay(session);
    check(replayed);
}

TEST_F(SimulatedSensors, ThePalmLiesBesideTheGripUnlessItIsGiven) {
    Session session = must(Session::open({.simulator = must(load(R"({"frame": 0, "left": {}, "right": {}}
        {"frame": 1, "left": {"palm_valid": false}, "right": {"palm": {"position": [1, 1, 1]}}})"))}));
    must(session.start_recording(recording));
    const auto check = [](Session& playing) {
        const Pose left = playing.next_frame()->palm(Hand::left).value();
        EXPECT_TRUE(close_to(left.position, {-0.22F, 1.3F, -0.4F}));
        EXPECT_TRUE(close_to(left.orientation * vec3(0, 0, -1), {0, -1, 0}));
        const Frame frame = playing.next_frame().value();
        EXPECT_FALSE(frame.palm(Hand::left));
        EXPECT_EQ(frame.palm(Hand::right).value().position, vec3(1));
    };
    check(session);
    Session replayed = replay(session);
    check(replayed);
}

TEST_F(SimulatedSensors, JointsKeepTheirSourceAndAGripItsForceInARecording) {
    Session session = must(Session::open({.simulator = user}));
    must(session.start_recording(recording));
    must(user->set_joints(Hand::left, HandJoints{.source = JointSource::measured}));
    must(user->set_joints(Hand::right, HandJoints{.source = JointSource::inferred}));
    must(user->set_controls(Role::right_hand, {.grip = 1, .grip_force = 0.1F}));
    session.next_frame();
    user->press(Role::right_hand, Control::grip);
    session.next_frame();

    Session replayed = replay(session);
    for (const float force : {0.1F, 1.0F}) {
        const Frame frame = replayed.next_frame().value();
        EXPECT_EQ(frame.joints(Hand::left)->source, JointSource::measured);
        EXPECT_EQ(frame.joints(Hand::right)->source, JointSource::inferred);
        EXPECT_EQ(frame.right().grip_force(), force);
        EXPECT_EQ(frame.right().held(Control::grip), force == 1.0F);
    }
    must(user->set_profile(Role::right_hand, "valve/frame_controller_valve"));
    EXPECT_FALSE(session.next_frame()->right().grip_force());
    EXPECT_FALSE(user->set_controls(Role::right_hand, {.grip_force = 1.5F}));
}

TEST_F(SimulatedSensors, BadValuesInAScriptAreNamed) {
    for (const auto& [members, words] : {std::pair(R"("right": {"grip_force": 2})", "right.grip_force"),
                                         {R"("head": {"palm": {}})", "unknown key \"palm\""},
                                         {R"("left_joints_source": "guessed")", "measured, inferred"},
                                         {R"("eye_gaze": {"direction": [0, 0, -1]})", "unknown key \"direction\""},
                                         {R"("present": 1)", "true or false"}}) {
        EXPECT_TRUE(fails_with(load(std::string(R"({"frame": 0, )") + members + "}\n"), ErrorCode::bad_file, words));
    }
}

TEST_F(SimulatedSensors, AChosenRefreshRateStepsTheClockAndOutlivesTheRuntime) {
    Session session = must(Session::open({.simulator = user}));
    EXPECT_THAT(session.info().refresh_rates, ElementsAre(72, 90, 120));
    must(session.request_refresh_rate(120));
    for (const bool running : {true, false, true}) {
        user->set_running(running);
        session.next_frame();
    }
    const Time before = session.next_frame()->display_time();
    EXPECT_EQ(session.next_frame()->display_time() - before, 8'333'333ns);
    EXPECT_EQ(session.info().refresh_hz, 120.0F);
}

TEST_F(SimulatedSensors, TheRuntimesMessagesReachALogThatUsesTheSimulator) {
    Session session = must(Session::open({.simulator = user}));
    std::vector<std::string> heard;
    set_log_sink([&](LogLevel, std::string_view message) {
        heard.emplace_back(message);
        user->set_focus(true);
    });
    user->send_message(LogLevel::warning, "the cable is loose");
    session.next_frame();
    session.next_frame();
    set_log_sink({});
    EXPECT_THAT(heard, ElementsAre(HasSubstr("the cable is loose")));
}

TEST_F(SimulatedSensors, AnotherThreadGetsWholePosesAndWhetherTheyWereMeasured) {
    Session session = must(Session::open({.simulator = user}));
    must(user->move(Role::right_hand, Pose{}));
    session.next_frame();
    std::atomic<int> samples = 0;
    const std::jthread control([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); ++samples) {
            const Sample sample = session.sample(Role::right_hand, session.now());
            const vec3 place = sample.motion.value_or(Motion{}).pose.position;
            EXPECT_EQ(place, vec3(place.x));
            EXPECT_EQ(sample.measured, sample.motion && place.x == 0);
            must(session.input().vibrate(Role::right_hand, 1ms));
        }
    });
    for (int i = 0; i < 200 || samples < 200; ++i) {
        must(user->move(Role::right_hand, Pose{vec3(static_cast<float>(i % 2))}));
        user->set_inferred(Role::right_hand, i % 2 == 1);
        EXPECT_TRUE(session.next_frame()->motion(Role::right_hand));
    }
}

}  // namespace
}  // namespace test
