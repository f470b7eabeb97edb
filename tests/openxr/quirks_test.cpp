#include "runtime/quirks.hpp"

#include <GL/gl.h>
#include <gmock/gmock.h>

#include <vergence/openxr.hpp>

#define XR_USE_TIMESPEC
#include <openxr/openxr_platform.h>

#include "openxr/acts.hpp"
#include "openxr/personalities.hpp"
#include "session/program.hpp"

// What the contract suite does not reach of the runtimes' faults.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using enum SessionEvent::Kind;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Quirks, GoByTheStartOfTheNameAndTheVersion) {
    using detail::Quirk;
    using detail::Quirks;
    EXPECT_TRUE(Quirks("SteamVR/OpenXR", {0, 1, 0}).has(Quirk::hangs_on_leaving));
    EXPECT_TRUE(Quirks("SteamVR/OpenXR", {2, 11, 1}).has(Quirk::hangs_on_leaving));
    EXPECT_FALSE(Quirks("SteamVR/OpenXR", {2, 11, 2}).has(Quirk::hangs_on_leaving));
    EXPECT_FALSE(Quirks("SteamVR/OpenXR", {3, 0, 0}).has(Quirk::hangs_on_leaving));
    EXPECT_TRUE(Quirks("PimaxXR (Unofficial)", {0, 4, 4}).has(Quirk::drops_vulkan_mutable_format));
    EXPECT_FALSE(Quirks("Monado, not SteamVR", {0, 1, 0}).has(Quirk::mishandles_arrays));
}

class MonadoQuirks : public testing::Test, public Program {
public:
    explicit MonadoQuirks(std::unique_ptr<Room> where = monado_room(), Api api = Api::vulkan)
        : Program(std::move(where), api) {
        set_log_sink([this](LogLevel level, std::string_view message) {
            if (level == LogLevel::warning) warnings.emplace_back(message);
        });
    }
    ~MonadoQuirks() override {
        session.reset();
        set_log_sink({});
        Spy::reset();
    }

    void open_retrying_at_once() {
        open({.openxr = std::make_shared<openxr::Extras>(openxr::Extras{.retry_period = {}})});
    }
    static int instances() { return Spy::calls("xrCreateInstance") - Spy::calls("xrDestroyInstance"); }

    std::vector<std::string> warnings;
};

TEST_F(MonadoQuirks, AnOldSteamVrIsWarnedOf) {
    act::name("SteamVR/OpenXR", XR_MAKE_VERSION(2, 10, 4));
    open();
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("update SteamVR")));
}

TEST_F(MonadoQuirks, APassingErrorCostsOnePoseOrOneFrameAndLetsGoOfNothing) {
    open();
    room->set_trigger(Hand::right, 1);
    run_until([](const Frame& frame) { return frame.right().held(Control::trigger); });
    events.clear();

    // The floor, the head, and each hand's grip and aim.
    int turn = 0;
    REPLACE_XR(xrLocateSpace,
               [&](auto real, auto... arguments) { return --turn == 0 ? XR_ERROR_TIME_INVALID : real(arguments...); });
    int lost_poses = 0;
    for (int failing = 1; failing <= 6; ++failing) {
        turn = failing;
        const Frame frame = next();
        EXPECT_NE(frame.stereo(), nullptr);
        for (const Role role : {Role::head, Role::left_hand, Role::right_hand})
            lost_poses += frame.motion(role) ? 0 : 1;
    }
    EXPECT_EQ(lost_poses, 3);
    for (const char* call : {"xrLocateViews", "xrLocateHandJointsEXT"}) {
        Spy::fail_next(call, XR_ERROR_TIME_INVALID);
        EXPECT_NE(next().stereo(), nullptr) << call;
    }

    for (const char* call : {"xrPollEvent", "xrWaitFrame", "xrBeginFrame", "xrSyncActions", "xrGetActionStateFloat",
                             "xrGetCurrentInteractionProfile"}) {
        Spy::fail_next(call, XR_ERROR_RUNTIME_FAILURE);
        step();
        const Frame frame = next();
        EXPECT_NE(frame.stereo(), nullptr) << call;
        EXPECT_TRUE(frame.right().held(Control::trigger)) << call;
    }
    EXPECT_EQ(count(runtime_lost) + count(focus_lost) + count(device_disconnected), 0);
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_F(MonadoQuirks, ARefusedPictureCostsItsFrameAndLastingRefusalsTheConnection) {
    open_retrying_at_once();
    ASSERT_TRUE(shows(is_stereo_card));
    for (const char* call :
         {"xrAcquireSwapchainImage", "xrWaitSwapchainImage", "xrReleaseSwapchainImage", "xrEndFrame"}) {
        Spy::fail_next(call, XR_ERROR_RUNTIME_FAILURE);
        EXPECT_TRUE(fails_with(session->next_frame()->submit(), ErrorCode::runtime_failed, call));
        EXPECT_TRUE(shows(is_stereo_card)) << call;
    }
    EXPECT_EQ(count(runtime_lost), 0);

    bool refuses = true;
    REPLACE_XR(xrEndFrame,
               [&](auto real, auto... arguments) { return refuses ? XR_ERROR_TIME_INVALID : real(arguments...); });
    while (session->connected()) std::ignore = session->next_frame()->submit();
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("xrEndFrame")));
    refuses = false;
    run_until(runtime_restored);
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_F(MonadoQuirks, ARefusedVibrationIsToldOnce) {
    open();
    run_until([](const Frame& frame) { return frame.focused() && frame.right().connected(); });
    for (int round = 0; round < 2; ++round) {
        Spy::fail_next("xrApplyHapticFeedback", XR_ERROR_RUNTIME_FAILURE);
        must(session->input().vibrate(Role::right_hand, 10ms));
    }
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("xrApplyHapticFeedback")));
}

TEST_F(MonadoQuirks, AWildTimeCostsItsFrameAndALastingOneTheConnection) {
    open_retrying_at_once();
    std::optional<XrTime> wild;
    REPLACE_XR(xrWaitFrame, [&](auto real, auto handle, auto info, XrFrameState* state) {
        const XrResult result = real(handle, info, state);
        state->predictedDisplayTime = wild.value_or(state->predictedDisplayTime);
        return result;
    });
    const XrTime in_an_hour = openxr::runtime_time(*session, session->now() + 1h).value();
    for (const XrTime time : {XrTime{-5}, XrTime{0}, in_an_hour, std::numeric_limits<XrTime>::max()}) {
        wild = time;
        EXPECT_TRUE(next().views().empty());
        wild.reset();
        const Frame frame = next();
        EXPECT_FALSE(frame.views().empty());
        EXPECT_LT(frame.display_time(), session->now() + 1min);
    }
    EXPECT_EQ(count(runtime_lost), 0);

    wild = in_an_hour;
    run_until(runtime_lost);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("display time")));
    wild.reset();
    run_until([](const Frame& frame) { return frame.stereo() != nullptr; });

    REPLACE_XR(xrLocateSpace, [](auto...) { return XR_ERROR_TIME_INVALID; });
    run_until(runtime_lost);
}

TEST_F(MonadoQuirks, AClockThatIsConvertedWronglyIsSetByTheFrames) {
    REPLACE_XR(xrConvertTimespecTimeToTimeKHR, [](auto, auto, auto, XrTime* time) {
        *time = Duration(std::chrono::years(50)).count();
        return XR_SUCCESS;
    });
    open();
    EXPECT_LT(std::chrono::abs(next().display_time() - session->now()), 1min);
    EXPECT_EQ(count(runtime_lost), 0);
}

TEST_F(MonadoQuirks, QuittingWinsOverTheLossThatFollowsIt) {
    open();
    REPLACE_XR(xrWaitFrame, [](auto...) {
        act::post_state(XR_SESSION_STATE_EXITING);
        return XR_ERROR_INSTANCE_LOST;
    });
    step();
    EXPECT_EQ(count(exit_requested), 1);
    EXPECT_EQ(count(runtime_lost), 0);
}

class MonadoAsSteamVrQuirks : public MonadoQuirks, public testing::WithParamInterface<Api> {
public:
    MonadoAsSteamVrQuirks() : MonadoQuirks(steamvr_personality(), GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Api, MonadoAsSteamVrQuirks, testing::Values(Api::vulkan, Api::glx));

// SteamVR kills a program that is still connected five seconds later.
TEST_P(MonadoAsSteamVrQuirks, BeingToldToQuitDisconnectsInThatFrame) {
    open({.stereo = {.depth = DepthTarget::submitted}});
    Overlay overlay = must(session->add_overlay("card"));
    must(overlay.show(card_pixels({8, 8})));
    step();
    ASSERT_EQ(instances(), 1);
    act::post_state(XR_SESSION_STATE_EXITING);
    Frame last = next();
    EXPECT_EQ(count(exit_requested), 1);
    EXPECT_EQ(instances(), 0);
    EXPECT_EQ(Spy::leaked_handles(), 0);
    EXPECT_FALSE(openxr::handles(*session));
    EXPECT_THAT(session->play_area(), IsEmpty());
    must(last.submit());
    EXPECT_FALSE(session->next_frame());
    EXPECT_EQ(count(runtime_lost), 0);
    EXPECT_THAT(warnings, IsEmpty());

    open();
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_P(MonadoAsSteamVrQuirks, AHandThatRestsOnItsControllerGrabsNothingAndStaysAController) {
    open();
    step(3);
    const Frame frame = next();
    EXPECT_EQ(frame.right().profile(), find_profile("valve/index_controller"));
    EXPECT_EQ(frame.right().grip(), 1.0F);
    EXPECT_FALSE(frame.right().held(Control::grip));
    EXPECT_NE(frame.joints(Hand::right), nullptr);
}

TEST_P(MonadoAsSteamVrQuirks, ReconnectingWaitsForSteamVrAndDoesNotStartIt) {
    Spy::set_steamvr_running(true);
    open_retrying_at_once();
    Spy::set_steamvr_running(false);
    const int tries = Spy::calls("xrEnumerateInstanceExtensionProperties");
    act::post_state(XR_SESSION_STATE_LOSS_PENDING);
    run_until(runtime_lost);
    step(20);
    EXPECT_EQ(Spy::calls("xrEnumerateInstanceExtensionProperties"), tries);
    Spy::set_steamvr_running(true);
    run_until(runtime_restored);
}

TEST_P(MonadoAsSteamVrQuirks, AnOverlayThatIsDrawnSmallerIsStillSeen) {
    picture = [](const View&) { return std::vector<Painter::Patch>{{{}, {0, 0, 0, 1}}}; };
    open();
    Overlay overlay = must(session->add_overlay("card", {.width = 1.0F}));
    must(overlay.show(card_pixels({1024, 1024})));
    EXPECT_TRUE(shows(sees({{{-0.3F, 1.9F, -1.25F}, {255, 0, 0}}, {{0.3F, 1.3F, -1.25F}, {255, 255, 0}}})));
}

class MonadoAsAnother : public Contract {};

INSTANTIATE_TEST_SUITE_P(SteamVr, MonadoAsAnother,
                         testing::Values(steamvr_personality, Pairing{steamvr_personality, Api::glx}));
INSTANTIATE_TEST_SUITE_P(VirtualDesktop, MonadoAsAnother, testing::Values(virtual_desktop_personality));

TEST_P(MonadoAsAnother, TargetsThatItLacksOrMishandlesStillShow) {
    open();
    int level = 0;
    for (const StereoOptions& options : std::vector<StereoOptions>{{.layout = TargetLayout::array},
                                                                   {.format = ColorFormat::half_float},
                                                                   {.encoding = ColorEncoding::encoded},
                                                                   {.depth = DepthTarget::submitted}}) {
        // Each has a colour of its own, since Monado leaves the last picture up.
        ++level;
        const glm::vec3 color((level & 1) != 0, (level & 2) != 0, (level & 4) != 0);
        picture = [=](const View&) { return std::vector<Painter::Patch>{{{}, {color, 1}}}; };
        painter.encoding = options.encoding;
        must(session->scene().set_options(options));
        EXPECT_TRUE(shows(sees({{{0, 1.6F, -2}, 255.0F * color}}))) << level;
        EXPECT_EQ(session->scene().options(), options);
    }
}

class MonadoAsSteamVrWithOpenGl : public MonadoQuirks {
public:
    MonadoAsSteamVrWithOpenGl() : MonadoQuirks(steamvr_personality(), Api::glx) {}
};

TEST_F(MonadoAsSteamVrWithOpenGl, TheProgramsErrorIsLoggedOnceAndTheRuntimesIsNeverSeen) {
    open();
    for (int i = 0; i < 3; ++i) {
        Frame frame = next();
        draw(frame);
        glLineWidth(-1);
        must(frame.submit());
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("0x0501")));
}

}  // namespace
}  // namespace test
