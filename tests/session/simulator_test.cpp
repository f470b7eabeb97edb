#include <array>
#include <cstdlib>

#include <vergence/log.hpp>
#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "session/program.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/system.hpp"

namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using glm::vec3;
using Lines = std::vector<std::string>;

class Scripted : public testing::Test {
public:
    Scripted() {
        set_log_sink([this](LogLevel, std::string_view message) { warnings.emplace_back(message); });
    }
    ~Scripted() override { set_log_sink({}); }

    Result<std::shared_ptr<Simulator>> load(std::string_view script) const {
        return Simulator::create({.script = folder.write("script.jsonl", script)});
    }

    Session play(std::string_view script) {
        simulator = must(load(script));
        return must(Session::open({.simulator = simulator}));
    }

    /// As "frame kind", to the script's end.
    Lines events_of(std::string_view script) {
        Session session = play(script);
        Lines lines;
        for (std::uint64_t i = 0; i <= simulator->last_script_frame(); ++i) {
            const Frame frame = session.next_frame().value();
            for (const SessionEvent& event : frame.events())
                lines.push_back(std::to_string(i) + ' ' + std::string(name(event.kind)));
        }
        return lines;
    }

    TempFolder folder;
    std::shared_ptr<Simulator> simulator;
    Lines warnings;
};

TEST_F(Scripted, ValuesHoldUntilChangedAndTheClockSteps) {
    Session session = play(R"({"frame": 1, "right": {"position": [0.2, 1.3, -0.4], "velocity": [1, 0, 0]}}
                              {"frame": 3, "right": {"orientation": [0, 1, 0, 0], "aim": {"position": [0, 1, 0]}}})");
    for (int i = 0; i < 5; ++i) {
        const Frame frame = session.next_frame().value();
        EXPECT_EQ(frame.display_time().time_since_epoch(), i * 11'111'111ns);
        EXPECT_TRUE(close_to(frame.gaze()->origin, {0, 1.6F, 0}));
        EXPECT_FALSE(frame.motion(Role::left_hand));
        const Device* hand = find_device(frame.devices(), Role::right_hand);
        ASSERT_EQ(hand != nullptr, i >= 1);
        if (hand == nullptr) continue;
        EXPECT_EQ(hand->motion->pose,
                  (Pose{{0.2F, 1.3F, -0.4F}, i < 3 ? glm::quat(1, 0, 0, 0) : glm::quat(0, 0, 1, 0)}));
        EXPECT_EQ(hand->motion->velocity, vec3(1, 0, 0));
        EXPECT_FALSE(hand->motion->angular_velocity);
        EXPECT_EQ(hand->aim->position, i < 3 ? hand->motion->pose.position : vec3(0, 1, 0));
    }
}

TEST_F(Scripted, TimesAndTheFirstLineReplaceTheDefaults) {
    Session session = play(R"({"version": 1, "headset": "quest2", "refresh_hz": 100, "note": "mine"}
                              {"frame": 1, "time": 0.5})");
    EXPECT_EQ(session.info().model, "Meta Quest 2");
    for (const Duration expected : {0ms, 500ms, 510ms}) EXPECT_EQ(session.next_frame()->display_time(), Time(expected));
}

TEST_F(Scripted, FaultsBecomeEventsOnChangeOnly) {
    EXPECT_EQ(events_of(R"({"frame": 1, "devices": {"waist": {"status": "calibrating"}}}
                           {"frame": 2, "devices": {"waist": {"status": "calibrating"}}, "focus": true}
                           {"frame": 3, "devices": {"waist": {"connected": false}}, "focus": false}
                           {"frame": 4, "devices": {"waist": {"position": [0, 1, 0]}}, "worn": false}
                           {"frame": 5, "worn": true, "room_moved": true}
                           {"frame": 6, "running": false}
                           {"frame": 7, "running": true}
                           {"frame": 9, "exit": true})"),
              (Lines{"0 focus_gained", "0 device_connected", "1 device_connected", "1 device_status", "3 focus_lost",
                     "3 device_disconnected", "4 paused", "5 resumed", "5 recentered", "6 runtime_lost",
                     "6 device_disconnected", "7 runtime_restored", "7 device_connected", "9 exit_requested"}));
}

TEST_F(Scripted, AnUntrackedDeviceHasNoPoseUnlessItIsSaidToBeValid) {
    Session session = play(R"({"frame": 0, "left": {"tracked": false}}
                              {"frame": 1, "left": {"valid": true}})");
    EXPECT_FALSE(session.next_frame()->motion(Role::left_hand));
    const Frame frame = session.next_frame().value();
    EXPECT_TRUE(frame.motion(Role::left_hand));
    EXPECT_FALSE(find_device(frame.devices(), Role::left_hand)->tracked);
}

TEST_F(Scripted, ReadsTheSameHoweverItWasSaved) {
    const std::string first = R"({"frame": 1, "focus": false})";
    const std::string second = R"({"frame": 2, "left": {}})";
    const Lines expected = events_of(first + '\n' + second + '\n');
    EXPECT_EQ(expected.size(), 4U);
    const std::array texts{"\xEF\xBB\xBF" + first + "\r\n" + second, "\n \n" + first + "\r\r" + second + "\n\t\n",
                           first + "\n{\"Frame\": 2.0, \"LEFT\": {}}"};
    for (const std::string& text : texts) {
        EXPECT_EQ(events_of(text), expected);
    }
    EXPECT_EQ(warnings, Lines{});
}

TEST_F(Scripted, ALastLineThatWasCutShortIsDroppedWithAWarning) {
    EXPECT_EQ(events_of("{\"frame\": 1, \"focus\": false}\n{\"frame\": 7, \"foc").back(), "1 focus_lost");
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_NE(warnings[0].find("script.jsonl:2: the last line was cut short"), std::string::npos);
}

TEST_F(Scripted, ABadLineIsNamedBeforeAnythingPlays) {
    const std::vector<std::pair<std::string, std::string_view>> cases{
        {R"({"frame": 5, "foc)", "script.jsonl:3: not valid JSON"},
        {R"({"frame": 4})", "script.jsonl:3: frame 4 comes after frame 5"},
        {R"({"focus": true})", "\"frame\" is missing"},
        {R"({"version": 1})", "\"frame\" is missing"},
        {R"({"frame": 5.5})", "whole number"},
        {R"({"frame": 1e12})", "out of range"},
        {R"({"frame": 5, "time": 0.5})", "time: is earlier"},
        {R"({"frame": 5, "hed": {}})", "unknown key \"hed\""},
        {R"({"frame": 5, "head": {"aim": {}}})", "head: unknown key \"aim\""},
        {R"({"frame": 5, "head": {"position": [0, 1]}})", "head.position: must be a list of 3"},
        {R"({"frame": 5, "head": {"position": [0, 1e30, 0]}})", "head.position[1]"},
        {R"({"frame": 5, "head": {"orientation": [0, 0, 0, 0]}})", "unit quaternion"},
        {R"({"frame": 5, "devices": {"tail": {}}})", "unknown tracker \"tail\""},
        {R"({"frame": 5, "focus": 1})", "true or false"},
        {R"({"frame": 5, "focus": true, "Focus": false})", "given twice"},
        {std::string(2 << 20, '['), "longer than 1 MiB"},
    };
    for (const auto& [line, words] : cases) {
        EXPECT_TRUE(fails_with(load("{\"frame\": 5, \"time\": 1}\r\n\n" + line + '\n'), ErrorCode::bad_file, words));
    }
    EXPECT_TRUE(fails_with(load("{\"version\": 2}\n"), ErrorCode::bad_file, "newer Vergence"));
}

TEST(Simulator, IsNeverAFallback) {
    EXPECT_TRUE(fails_with(Session::open({}), ErrorCode::no_runtime));
    EXPECT_TRUE(fails_with(check_available(), ErrorCode::no_runtime));
    set_variable("VERGENCE_RUNTIME", "SIM");
    EXPECT_EQ(must(Session::open({})).info().kind, RuntimeKind::simulator);
    EXPECT_TRUE(fails_with(Session::open({.runtime = RuntimeKind::openxr}), ErrorCode::no_runtime));
    set_variable("VERGENCE_RUNTIME", "simm");
    EXPECT_TRUE(fails_with(Session::open({}), ErrorCode::invalid_argument, "VERGENCE_RUNTIME"));
    set_variable("VERGENCE_RUNTIME", nullptr);
}

TEST(Simulator, AnyNumberRunSideBySide) {
    const auto tall = must(Simulator::create());
    must(tall->move(Role::head, Pose{{0, 2, 0}}));
    Session first = must(Session::open({.simulator = tall}));
    Session second = must(Session::open({.simulator = must(Simulator::create())}));
    EXPECT_EQ(first.next_frame()->gaze()->origin.y, 2.0F);
    EXPECT_EQ(second.next_frame()->gaze()->origin.y, 1.6F);
}

TEST(Simulator, LocatesADeviceAtATimeOfTheCallersChoice) {
    const auto simulator = must(Simulator::create());
    must(simulator->move(Role::left_hand, Motion{{{0, 1, 0}}, vec3(2, 0, 0), vec3(0, 1, 0)}));
    Session session = must(Session::open({.simulator = simulator, .space = TrackingSpace::seated}));
    const Time now = session.next_frame()->display_time();
    const Pose later = session.locate(Role::left_hand, now + 100ms).value().pose;
    EXPECT_TRUE(close_to(later.position, {0.2F, -0.6F, 0}));
    EXPECT_NEAR(yaw_of(later.orientation), 0.1F, 1e-6);
    EXPECT_FALSE(session.locate(Role::right_hand, now));
}

TEST(Simulator, WithPassthroughARoomShowsWhereTheSceneIsClear) {
    for (const Api api : {Api::vulkan, plain_opengl}) {
        Program program(simulated_room(), api);
        program.picture = [](const View&) {
            return std::vector<Painter::Patch>{{{}, glm::vec4(0)}, {{{0.4F, 0.4F}, {0.6F, 0.6F}}, {1, 0, 0, 1}}};
        };
        program.open();
        const vec3 middle(0, 1.6F, -2.5F);
        const vec3 wall(1.25F, 2.25F, -2.5F);
        const vec3 floor(0.25F, 0, -2.25F);
        must(program.session->set_passthrough(true));
        EXPECT_TRUE(
            program.shows(program.sees({{middle, {255, 0, 0}}, {wall, {170, 161, 136}}, {floor, {127, 93, 59}}})));
        must(program.session->set_passthrough(false));
        EXPECT_TRUE(program.shows(program.sees({{middle, {255, 0, 0}}, {wall, Color(0.0F)}})));
    }
}

TEST(Simulator, RefreshedViewsFollowTheHeadAndAreShownUnturned) {
    Program program(simulated_room());
    program.open();
    Frame frame = program.next();
    const float before = yaw_of(frame.views()[0].pose.orientation);
    program.room->move(Role::head, {{{0, 1.6F, 0}, from_yaw(0.8F)}});
    must(frame.refresh_views());
    EXPECT_NEAR(yaw_of(frame.views()[0].pose.orientation) - before, 0.8F, 1e-4);
    program.draw(frame);
    must(frame.submit());
    EXPECT_TRUE(is_stereo_card(program.room->look()));
}

TEST(Simulator, PressesEveryControlOfAStickOrATrackpad) {
    for (const char* profile : {"valve/index_controller", "htc/vive_controller"}) {
        const auto simulator = must(Simulator::create());
        must(simulator->set_profile(Role::left_hand, profile));
        Session session = must(Session::open({.simulator = simulator}));
        const ControlMask has = session.next_frame()->left().profile()->layouts.left.controls;
        for (std::size_t index = 0; index < control_count; ++index) {
            const auto control = static_cast<Control>(index);
            simulator->press(Role::left_hand, control);
            EXPECT_EQ(session.next_frame()->left().just_pressed(control), contains(has, control)) << name(control);
            simulator->release(Role::left_hand, control);
            EXPECT_FALSE(session.next_frame()->left().any_button());
        }
    }
}

TEST(Simulator, ThePlayAreaFollowsTheTrackingSpace) {
    Session session = must(Session::open({.simulator = must(Simulator::create()), .space = TrackingSpace::seated}));
    session.next_frame();
    ASSERT_EQ(session.play_area().size(), 4U);
    EXPECT_TRUE(close_to(session.play_area()[2], {1.5F, -1.6F, 1.25F}));
}

TEST(Simulator, RefusesWhatWouldSpoilIt) {
    const auto simulator = must(Simulator::create());
    EXPECT_FALSE(simulator->move(Role::head, Pose{{NAN, 0, 0}}));
    EXPECT_FALSE(simulator->move(Role::none, Pose{}));
    EXPECT_FALSE(simulator->set_eye_distance(63));
    EXPECT_FALSE(simulator->set_hidden_area(Eye::left, {{0, 0}}));
    EXPECT_TRUE(fails_with(simulator->screenshot(), ErrorCode::call_order));
    EXPECT_EQ(simulator->headset(), default_headset());
    EXPECT_FALSE(Simulator::create({.eye_size = Extent{0, 100}}));
}

}  // namespace
}  // namespace test
