#include <filesystem>
#include <string>

#include <vergence/session.hpp>
#include <vergence/settings.hpp>
#include <vergence/simulator.hpp>

#include "support/command.hpp"
#include "support/expect.hpp"

// Files of version 1 open whole for ever, so never change those in version_1/. Commit e4ea4fa wrote the recording (from
// the script), the settings and the event lines. The headset and the bindings are the examples in its manual.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;

std::string file(const std::string& name) { return VERSION_1_FILES "/" + name; }

class Version1Playback : public testing::TestWithParam<const char*> {
public:
    std::string script = file(GetParam() + std::string(".jsonl"));
};
INSTANTIATE_TEST_SUITE_P(Of, Version1Playback, testing::Values("recording", "script"),
                         [](const auto& which) { return which.param; });

TEST_P(Version1Playback, GivesTheSameEventLines) {
    const Outcome outcome = run({"input", "--json", "--script", script});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, read_file(file("events.jsonl")));
}

TEST_P(Version1Playback, GivesTheSameEventLinesUnderBindings) {
    const Outcome outcome = run({"input", "--json", "--script", script, "--bindings", file("bindings.json")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, read_file(file("events_with_bindings.jsonl")));
}

TEST_P(Version1Playback, GivesWhatEventLinesLeaveOut) {
    const auto simulator = must(Simulator::create({.script = script}));
    EXPECT_EQ(simulator->last_script_frame(), 23U);
    Session session = must(Session::open({.simulator = simulator}));
    EXPECT_EQ(session.info().model, "Meta Quest 3");
    EXPECT_EQ(session.info().refresh_hz, 80.0F);

    const auto at_frame = [&](std::uint64_t index, const auto& check) {
        while (const auto frame = session.next_frame()) {
            if (frame->index() == index) return check(*frame);
        }
        FAIL() << "frame " << index << " never came";
    };
    at_frame(2, [](const Frame& frame) {
        EXPECT_EQ(frame.delta(), 500ms - 12500us);
        EXPECT_TRUE(close_to(frame.motion(Role::head).value().pose.position, {0.1F, 1.7F, 0.2F}));
        EXPECT_TRUE(close_to(frame.gaze().value().direction, {-0.96F, 0, -0.28F}));
        EXPECT_TRUE(close_to(frame.motion(Role::waist).value().pose.position, {0, 1, 0.1F}));
        EXPECT_TRUE(close_to(frame.motion(Role::right_hand).value().velocity.value(), {0, 1, 0}));
        EXPECT_TRUE(close_to(frame.motion(Role::right_hand).value().angular_velocity.value(), {2, 0, 0}));
        EXPECT_TRUE(close_to(frame.aim(Hand::right).value().origin, {0.2F, 1.35F, -0.45F}));
    });
    at_frame(11, [](const Frame& frame) {
        const HandJoints* hand = frame.joints(Hand::left);
        ASSERT_NE(hand, nullptr);
        EXPECT_TRUE(close_to(hand->tip(Finger::thumb).pose.position, {-0.225F, 1.3F, -0.52F}));
        EXPECT_TRUE(close_to(hand->tip(Finger::little).pose.position, {-0.16F, 1.3F, -0.52F}));
        EXPECT_EQ(hand->wrist().radius, 0.01F);
    });
    at_frame(14, [&](const Frame& frame) {
        EXPECT_EQ(frame.joints(Hand::left), nullptr);
        EXPECT_FLOAT_EQ(session.info().eyes.value().right.pose.position.x, 0.035F);
    });
    at_frame(16, [&](const Frame&) { EXPECT_EQ(session.info().eyes.value().left.frustum.left, -1.2F); });
}

TEST(Version1, SettingsOpenWholeAndStayAsTheyAre) {
    const TempFolder folder;
    const std::string text = read_file(file("settings.json"));
    const std::filesystem::path copy = folder.write("settings.json", text);
    const Settings expected{.world_scale = 2.5F,
                            .min_scale = 0.25F,
                            .max_scale = 8,
                            .scale_rate = 0.75F,
                            .scene_quality = 1.5F,
                            .high_quality = false,
                            .curved = false,
                            .antialias = false,
                            .wireframe = true,
                            .seated = true,
                            .adaptive_resolution = true};
    EXPECT_EQ(load_settings(copy), expected);
    EXPECT_EQ(read_file(copy), text);
}

TEST(Version1, AHeadsetOpensWhole) {
    const Headset expected{.name = "Example",
                           .refresh_hz = 90,
                           .eye_size = {1852, 2056},
                           .eyes = {{{{-0.032F, 0, 0}}, {-1.40F, 1.25F, -1.48F, 1.46F}},
                                    {{{0.032F, 0, 0}}, {-1.25F, 1.40F, -1.48F, 1.46F}}}};
    EXPECT_EQ(must(load_headset(file("headset.json"))), expected);
}

}  // namespace
}  // namespace test
