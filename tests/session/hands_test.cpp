#include "session/program.hpp"

namespace test {
namespace {

using namespace vergence;

constexpr Color green{0, 255, 0};
constexpr Color red{255, 0, 0};

/// A controller 30 cm in front of the eyes, standing upright with its face to them.
const Pose held_up{{0, 1.56F, -0.3F}, glm::angleAxis(glm::radians(90.0F), glm::vec3(1, 0, 0))};
constexpr glm::vec3 on_handle{0, 1.55F, -0.2845F};
constexpr glm::vec3 beside_it{0.08F, 1.55F, -0.3F};

/// The handle as it is lit, which is the same with every API and runtime.
constexpr Color handle{175, 175, 172};

void hold_up_controller(Program& program, const StereoOptions& stereo) {
    program.picture = [](const View&) { return std::vector<Painter::Patch>{{{}, {0, 1, 0, 1}}}; };
    program.room->move(Role::right_hand, {held_up});
    program.room->set_connected(Hand::left, false);
    program.open({.stereo = stereo, .draw_hands = true});
}

/// What a wall at this distance writes.
float depth_at(float metres, const DepthRange& range) {
    const glm::vec4 clip = projection({}, ClipSpace::vulkan, range) * glm::vec4(0, 0, -metres, 1);
    return clip.z / clip.w;
}

TEST_P(Contract, DrawnHandsAreTestedAgainstTheProgramsDepth) {
    for (const StereoOptions& stereo :
         {StereoOptions{}, {.depth_range = {.reversed = true}, .layout = TargetLayout::array, .samples = 4}}) {
        SCOPED_TRACE(stereo.samples);
        painter.depth = depth_at(0.4F, stereo.depth_range);
        hold_up_controller(*this, stereo);
        must(session->rig().set_convention(Axes::z_up_left_handed(), 100));
        EXPECT_TRUE(shows(sees({{on_handle, handle}, {beside_it, green}}, 14)));
        painter.depth = depth_at(0.25F, stereo.depth_range);
        EXPECT_TRUE(shows(sees({{on_handle, green}})));
    }
}

TEST_P(Contract, DrawnHandsAreOverASceneWithNoDepthAndOverAnOverlayThatIsBehindThem) {
    hold_up_controller(*this, {.depth = DepthTarget::none});
    EXPECT_TRUE(shows(sees({{on_handle, handle}, {beside_it, green}}, 14)));

    Overlay sign =
        must(session->add_overlay("sign", {.pose = Pose{{0, 1.6F, 0}}, .distance = 0.5F, .width = 1, .curved = false}));
    must(sign.show(filled({8, 8}, {255, 0, 0, 255})));
    EXPECT_TRUE(shows(sees({{on_handle, handle}, {beside_it, red}}, 14)));

    OverlayOptions nearer = sign.options();
    nearer.distance = 0.2F;
    must(sign.set_options(nearer));
    EXPECT_TRUE(shows(sees({{on_handle, red}})));
}

}  // namespace
}  // namespace test
