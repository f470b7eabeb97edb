#include <csignal>
#include <cstdlib>

#include <gmock/gmock.h>

#include "support/command.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

void xdotool(const std::string& actions) { ASSERT_EQ(std::system(("xdotool " + actions).c_str()), 0); }

TEST(RunOnTheDesktop, PlaysAScriptInTheOpenGlExampleAndTakesItsPicture) {
    const TempFolder folder;
    const auto script = folder.write("look.jsonl", R"({"frame": 2, "head": {"orientation": [-0.26, 0, 0, 0.966]}})");
    const Outcome outcome = run({"run", "--headless", "--script", script, "--eye-size", "160x160", "--screenshot",
                                 folder / "end.png", "--", LEAST_VR});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const auto plot =
        centroid_of(load_png(folder / "end.png"), [](Color color) { return color.b > 150 && color.r < 80; });
    EXPECT_NEAR(plot.value().y, 95, 20);  // Looking ahead, it is near the bottom.
}

TEST(RunOnTheDesktop, HasAWindowThatShowsTheProgramAndRollsAndBaresAHand) {
    const TempFolder folder;
    const auto events = folder / "events.jsonl";
    const auto recording = folder / "recording.jsonl";
    Process program(command(
        {"run", "--runtime", "sim", "--eye-size", "64x64", "--events", events, "--record", recording, "--", HELLO}));
    const auto tells = [&](const std::string& words) {
        return eventually(
            [&] { return std::filesystem::exists(events) && read_file(events).find(words) != std::string::npos; });
    };
    ASSERT_TRUE(tells(R"("hand": "right", "event": "connected")")) << program.err();
    EXPECT_TRUE(eventually([&] {
        EXPECT_EQ(Process({"import", "-window", "root", folder / "screen.png"}).wait().status, 0);
        return share_of(load_png(folder / "screen.png"), [](Color color) { return color.b > 240 && color.r < 60; }) >
               0.003F;
    }));

    xdotool("search --name 'Vergence$' windowfocus --sync mousemove 640 300 key slash");
    EXPECT_TRUE(tells("hand_interaction"));
    xdotool("mousedown 1");
    EXPECT_TRUE(tells(R"("control": "trigger", "event": "press")"));
    xdotool("mouseup 1 keydown g");
    EXPECT_TRUE(tells(R"("control": "grip", "event": "press")"));
    xdotool("keyup g key slash sleep 0.5");

    // The recording has a hand's pose only in the frames in which it changes.
    const auto poses = [&] {
        const std::string text = read_file(recording);
        return std::ranges::count(text, '[');
    };
    long before = -1;
    EXPECT_TRUE(eventually([&] { return xdotool("sleep 0.2"), std::exchange(before, poses()) == poses(); }));
    xdotool("keydown period");
    EXPECT_TRUE(eventually([&] { return poses() > before + 8; }));
    xdotool("keyup period");

    const Outcome outcome = program.stop(SIGTERM);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::HasSubstr(" frames"));
}

}  // namespace
}  // namespace test
