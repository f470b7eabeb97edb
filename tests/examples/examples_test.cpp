#include <cmath>
#include <csignal>
#include <optional>

#include <glm/geometric.hpp>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include "support/command.hpp"
#include "support/files.hpp"
#include "support/monado.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

using vergence::Eye;
using vergence::Pixels;

bool is_backdrop(Color color) { return glm::distance(color, Color(119, 151, 151)) < 8.0F; }  // hello_xr's.
bool is_dial(Color color) { return glm::distance(color, Color(250, 244, 230)) < 8.0F; }
bool is_ball(Color color) { return color.r > 100.0F && color.r > 3.0F * color.b; }

/// Khronos's sample, as another maker's program. The validation layers are off: its faults are not ours.
Process start_hello_xr(const TempFolder& folder) {
    // It quits when its input ends, which a pipe that it also holds open for writing never does.
    const std::string pipe = folder / "input";
    EXPECT_EQ(mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR), 0);
    return Process({"env", "-u", "VK_INSTANCE_LAYERS", "-u", "XR_ENABLE_API_LAYERS", "sh", "-c",
                    R"(exec hello_xr -g Vulkan2 <>"$0")", pipe});
}

Pixels seen_by(Eye eye) { return eye_of(monado::screenshot(), eye); }

TEST(OverlayClock, TicksOverAnotherProgramOnMonado) {
    const TempFolder folder;
    const Process hello_xr = start_hello_xr(folder);
    const auto hello_xr_is_alone = [] {
        const Pixels window = monado::screenshot();
        return share_of(window, is_backdrop) > 0.7F && share_of(window, is_dial) == 0.0F;
    };
    ASSERT_TRUE(eventually(hello_xr_is_alone)) << hello_xr.out();

    // Debian 12's OpenXR validation layer refuses every overlay session, in either order of the structure chain.
    Process clock({"env", "-u", "XR_ENABLE_API_LAYERS", example("overlay_clock", OVERLAY_CLOCK)});
    const auto shows_both = [](const Pixels& view) {
        return share_of(view, is_backdrop) > 0.6F && share_of(view, is_dial) > 0.01F;
    };
    ASSERT_TRUE(eventually([&] { return shows_both(seen_by(Eye::right)); })) << clock.out();
    Pixels view;
    ASSERT_TRUE(eventually([&] { return shows_both(view = seen_by(Eye::left)); }));

    // Diagonally out from the middle of the dial, past its rim, is the picture's clear corner.
    const glm::vec2 middle = centroid_of(view, is_dial).value();
    const glm::vec2 size(view.size.width, view.size.height);
    EXPECT_TRUE(is_backdrop(color_at(view, (middle + glm::vec2(56.0F, -56.0F)) / size)));

    EXPECT_TRUE(eventually([&] {
        const Pixels later = seen_by(Eye::left);
        return shows_both(later) && mean_difference(view, later) > 0.0F;
    }));

    EXPECT_EQ(clock.stop(SIGINT).status, 0);
    EXPECT_TRUE(eventually(hello_xr_is_alone));
}

TEST(OverlayClock, SaysWhyItCannotRunWithNoRuntime) {
    const Outcome outcome = Process({example("overlay_clock", OVERLAY_CLOCK)}).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("Cannot show the clock: .*runtime"));
}

TEST(StereoPicture, HasParallaxAndMovesOnMonado) {
    Process picture({example("stereo_picture", STEREO_PICTURE)});
    std::optional<glm::vec2> left;
    std::optional<glm::vec2> right;
    const auto find_ball = [&] {
        const Pixels window = monado::screenshot();
        left = centroid_of(eye_of(window, Eye::left), is_ball);
        right = centroid_of(eye_of(window, Eye::right), is_ball);
        return left && right;
    };
    ASSERT_TRUE(eventually(find_ball));

    // The ball bounces on the spot, a metre from cameras 65 mm apart. The screen itself would give under one pixel.
    const float pixels_per_metre = static_cast<float>(monado::eye_size.width) / (2.0F * monado::frustum().right);
    EXPECT_NEAR(left.value().x - right.value().x, 0.065F * pixels_per_metre, 2.0F);

    const float height = left.value().y;
    EXPECT_TRUE(eventually([&] { return find_ball() && std::abs(left.value().y - height) > 20.0F; }));
    EXPECT_EQ(picture.stop(SIGINT).status, 0);
}

}  // namespace
}  // namespace test
