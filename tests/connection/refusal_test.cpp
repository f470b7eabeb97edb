#include <gmock/gmock.h>

#include "api/simulated.hpp"
#include "openxr/spy.hpp"

// What a runtime refuses costs as little as it can.
namespace test {
namespace {

using enum SessionEvent::Kind;
using testing::HasSubstr;

class RefusingMonado : public testing::Test, public Program {
public:
    RefusingMonado() : Program(monado_room()) { Spy::reset(); }

    /// Shows each frame to `note`.
    static void watch_layers(const std::function<void(const XrFrameEndInfo&)>& note) {
        REPLACE_XR(xrEndFrame, [note](auto real, XrSession handle, const XrFrameEndInfo* info) {
            note(*info);
            return real(handle, info);
        });
    }

    static void refuse_swapchains(const std::function<bool(const XrSwapchainCreateInfo&)>& refuses) {
        REPLACE_XR(xrCreateSwapchain, [refuses](auto real, XrSession handle, auto* info, XrSwapchain* made) {
            return refuses(*info) ? XR_ERROR_RUNTIME_FAILURE : real(handle, info, made);
        });
    }
};

TEST_F(RefusingMonado, APassingErrorLetsGoOfNothingAndALastingOneIsALoss) {
    open();
    room->set_trigger(Hand::right, 1);
    run_until([](const Frame& frame) { return frame.right().held(Control::trigger); });
    for (const char* call : {"xrWaitFrame", "xrSyncActions", "xrGetActionStateFloat", "xrLocateViews", "xrPollEvent"}) {
        Spy::fail_next(call, XR_ERROR_RUNTIME_FAILURE);
        for (int i = 0; i < 3; ++i) EXPECT_TRUE(next().right().held(Control::trigger)) << call;
    }
    EXPECT_EQ(count(runtime_lost) + count(focus_lost), 0);
    EXPECT_TRUE(shows(is_stereo_card));

    REPLACE_XR(xrSyncActions, [](auto...) { return XR_ERROR_RUNTIME_FAILURE; });
    run_until(runtime_lost);
}

TEST_F(RefusingMonado, TargetsOfARefusedKindAreCopied) {
    refuse_swapchains([](const XrSwapchainCreateInfo& info) {
        return info.arraySize > 1 || (info.format != VK_FORMAT_R8G8B8A8_SRGB && info.format != VK_FORMAT_B8G8R8A8_SRGB);
    });
    open({.stereo = {.depth = DepthTarget::submitted}});
    EXPECT_TRUE(next().views().front().target.depth);
    for (const StereoOptions& options : {StereoOptions{.layout = TargetLayout::array, .samples = 4},
                                         {.layout = TargetLayout::array, .format = ColorFormat::half_float}}) {
        picture = [](const View&) { return std::vector<Painter::Patch>{}; };
        EXPECT_TRUE(shows(sees({{{0, 1.6F, -1}, {0, 0, 0}}})));
        must(session->scene().set_options(options));
        picture = [](const View&) { return card(); };
        EXPECT_TRUE(shows(is_stereo_card));
        EXPECT_EQ(next().views().back().target.layer, 1U);
    }
}

TEST_F(RefusingMonado, ARefusedSizeIsMadeSmaller) {
    const Warnings warnings;
    refuse_swapchains([](const XrSwapchainCreateInfo& info) { return info.width > 300; });
    open();
    EXPECT_TRUE(shows(is_stereo_card));
    EXPECT_LE(next().views().front().target.size.width, 300U);
    EXPECT_THAT(warnings.lines, testing::ElementsAre(HasSubstr("the scene is drawn at")));

    refuse_swapchains([](auto&) { return true; });
    must(session->scene().set_options({.resolution_scale = 2}));
    step(2);
    EXPECT_EQ(session->scene().options(), StereoOptions{});
    EXPECT_THAT(warnings.lines.back(), HasSubstr("keeps its old options"));
}

TEST_F(RefusingMonado, HiddenOverlaysGiveTheirSwapchainsBack) {
    open();
    session->scene().set_paused(true);
    std::vector<Overlay> overlays;
    for (int i = 0; i < 300; ++i) {
        overlays.push_back(must(session->add_overlay(std::to_string(i), {.curved = false})));
        must(overlays.back().show(filled({4, 4}, {0, 255, 0, 255})));
        if (i % 10 != 9) continue;
        ASSERT_TRUE(next().submit()) << i;
        for (Overlay& overlay : overlays) overlay.hide();
    }
    must(overlays.front().show(filled({4, 4}, {0, 0, 255, 255})));
    EXPECT_TRUE(shows(sees({{{0, 1.6F, -1.25F}, {0, 0, 255}}})));
}

TEST_F(RefusingMonado, NoLayerIsSentThatCannotBeSeen) {
    std::vector<XrStructureType> types;
    watch_layers([&](const XrFrameEndInfo& info) {
        types.clear();
        for (const auto* layer : std::span(info.layers, info.layerCount)) types.push_back(layer->type);
    });
    unsetenv("XR_ENABLE_API_LAYERS");  // Debian 12's validation layer refuses every overlay session.
    must(try_open({.overlay_only = true}));
    run_until([](const Frame& frame) { return frame.focused(); });
    step(3);
    EXPECT_THAT(types, testing::IsEmpty());

    Overlay card = must(session->add_overlay("card"));
    must(card.show(card_pixels({8, 8})));
    step();
    EXPECT_THAT(types, testing::ElementsAre(XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR));
    must(session->transitions().fade_to({0, 0, 0, 1}, 0s));
    step();
    EXPECT_THAT(types, testing::ElementsAre(XR_TYPE_COMPOSITION_LAYER_PROJECTION));
    must(session->transitions().fade_to({}, 0s));
    card.hide();
    step();
    EXPECT_THAT(types, testing::ElementsAre(XR_TYPE_COMPOSITION_LAYER_QUAD));
}

class LocalFloor : public Contract {};
INSTANTIATE_TEST_SUITE_P(Simulator, LocalFloor, testing::Values(Pairing{simulated_room}));
INSTANTIATE_TEST_SUITE_P(Monado, LocalFloor, testing::Values(Pairing{monado_room}));

TEST_P(LocalFloor, FollowsTheSystemsRecenteringOfWhichAStandingProgramIsTold) {
    open();
    const auto recenter_at = [&](glm::vec3 head) {
        room->move(Role::head, {{head, from_yaw(head.x)}});
        run_until([&](const Frame& frame) { return close_to(frame.head()->position, head, 1e-3F); });
        room->recenter();
        run_until(seat_moved);
    };
    recenter_at({1, 1.7F, 2});
    EXPECT_EQ(count(recentered), 0);

    session->set_space(TrackingSpace::local_floor);
    step(2);
    EXPECT_TRUE(close_to(next().head()->position, {0, 1.7F, 0}, 1e-3F));
    EXPECT_NEAR(yaw_of(next().head()->orientation), 0, 1e-3F);
    room->move(Role::head, {{{-1, 1.5F, 0}}});
    run_until([](const Frame& frame) { return frame.head()->position.y < 1.6F; });
    room->recenter();
    run_until(recentered);
    step(2);
    EXPECT_TRUE(close_to(next().head()->position, {0, 1.5F, 0}, 1e-3F));
}

}  // namespace
}  // namespace test
