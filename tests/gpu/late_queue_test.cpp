#include <array>

#include <gtest/gtest.h>

#include "mock_gpu.hpp"
#include "session/program.hpp"
#include "viewer/view.hpp"

namespace test {
namespace {

using namespace std::chrono_literals;
using namespace vergence;

TEST(LateQueue, TheTourNeverWaitsForTheGpuInAFrame) {
    const std::array arguments{"vergence", "view", "--tour", "--eye-size", "32x32", "--msaa", "1"};
    const auto options = std::get<cli::Options>(cli::parse_options(arguments.size(), arguments.data()));
    EXPECT_EQ(viewer::view(options), cli::Status::done);
    EXPECT_EQ(mock_gpu().frames, options.frames);
    EXPECT_GT(mock_gpu().queued, 50U);
    EXPECT_EQ(mock_gpu().stalls, 0);
}

class LateQueueOn : public Contract {};

TEST_P(LateQueueOn, OverlaysFadesAndTransitionsWaitForNothing) {
    open();
    mock_gpu().stalls = 0;
    for (const std::uint32_t side : {16U, 32U}) {
        Overlay overlay = must(session->add_overlay("panel"));
        for (std::uint32_t frame = 0; frame < 8; ++frame) {
            must(overlay.show(card_pixels({frame < 6 ? side : 2 * side, side})));
            step();
        }
    }
    must(session->transitions().start({}, {.times = {50ms, 50ms, 0ms, 50ms, 50ms}, .caption = "Loading"}));
    step(2);
    run_until([&](const Frame&) { return session->transitions().state() == TransitionState::idle; });
    step(4);
    EXPECT_EQ(mock_gpu().stalls, 0);
}

TEST_P(LateQueueOn, HandsInFrontOfOverlaysThatChangeWaitForNothing) {
    room->move(Role::right_hand, {Pose{{0, 1.56F, -0.3F}}});
    open({.stereo = {.samples = 4}, .draw_hands = true});
    must(session->set_hint(Hand::right, Control::trigger, "Use"));
    std::vector<Overlay> overlays;
    for (const char* key : {"menu", "keyboard"})
        overlays.push_back(must(session->add_overlay(key, {.pose = Pose{{0, 1.6F, 0}}})));
    mock_gpu().stalls = 0;
    for (int frame = 0; frame < 12; ++frame) {
        for (Overlay& overlay : overlays) must(overlay.show(card_pixels({16, 16})));
        step();
    }
    EXPECT_EQ(mock_gpu().stalls, 0);
}

TEST_P(LateQueueOn, OldTargetsAreIdleWhenTheGenerationChanges) {
    open();
    Frame last = next();
    const std::uint64_t generation = last.stereo()->target_generation;
    const std::uint64_t before_drawing = mock_gpu().queued;
    draw(last);
    must(last.submit());

    mock_gpu().stalls = 0;
    must(session->scene().set_options({.resolution_scale = 0.5F}));
    EXPECT_NE(next().stereo()->target_generation, generation);
    EXPECT_GT(mock_gpu().finished, before_drawing);
    EXPECT_GT(mock_gpu().stalls, 0);
}

TEST_P(LateQueueOn, AnImageIsIdleOnceItsTextureIsGone) {
    open();
    const Frame frame = next();
    draw(frame);
    std::uint64_t mirrored = 0;
    painter.capture(Painter::Format::srgb, {16, 16}, [&](const Texture& image) {
        must(frame.mirror(image));
        mirrored = mock_gpu().queued;
        EXPECT_LT(mock_gpu().finished, mirrored);
    });
    EXPECT_GE(mock_gpu().finished, mirrored);
}

INSTANTIATE_TEST_SUITE_P(Simulator, LateQueueOn, testing::Values(Pairing(simulated_room)));
INSTANTIATE_TEST_SUITE_P(Monado, LateQueueOn, testing::Values(Pairing(monado_room)));

}  // namespace
}  // namespace test
