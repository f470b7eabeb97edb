#include <vergence/openxr.hpp>

#include "openxr/acts.hpp"
#include "session/program.hpp"

// Monado, made to behave as other OpenXR runtimes have been seen to.
namespace test {
namespace {

using namespace vergence;
using enum SessionEvent::Kind;

class SpiedMonado : public testing::Test, public Program {
public:
    SpiedMonado() : Program(monado_room()) { Spy::reset(); }
    ~SpiedMonado() override { Spy::reset(); }
};

TEST_F(SpiedMonado, EachFailureToOpenHasItsOwnCauseAndCanBeRetried) {
    Spy::set_loader_has_1_1(false);
    Spy::fail_next("xrCreateInstance", XR_ERROR_RUNTIME_UNAVAILABLE);
    EXPECT_TRUE(fails_with(try_open(), ErrorCode::no_runtime, "start"));
    Spy::fail_next("xrCreateInstance", XR_ERROR_API_VERSION_UNSUPPORTED);
    EXPECT_TRUE(fails_with(try_open(), ErrorCode::runtime_too_old, "update"));
    Spy::fail_next("xrGetSystem", XR_ERROR_FORM_FACTOR_UNAVAILABLE);
    EXPECT_TRUE(fails_with(try_open(), ErrorCode::no_headset, "plug it in"));
    act::hide("XR_KHR_vulkan_enable");
    EXPECT_TRUE(fails_with(try_open(), ErrorCode::missing_interface, "XR_KHR_vulkan_enable"));
    act::hide(XR_MND_HEADLESS_EXTENSION_NAME);
    EXPECT_TRUE(fails_with(Session::open({}), ErrorCode::missing_interface, "no mode without graphics"));

    Spy::reset();
    open();
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_F(SpiedMonado, AFunctionThatAnExtensionPromisesAndLacksIsAnError) {
    REPLACE_XR(xrGetInstanceProcAddr, [](auto real, auto instance, const char* function, PFN_xrVoidFunction* out) {
        if (std::string_view(function) != "xrLocateHandJointsEXT") return real(instance, function, out);
        *out = nullptr;
        return XR_ERROR_FUNCTION_UNSUPPORTED;
    });
    EXPECT_TRUE(fails_with(try_open(), ErrorCode::missing_interface, "xrLocateHandJointsEXT"));
}

TEST_F(SpiedMonado, ARefreshRateThatIsNotToldIsTakenFromTheFrames) {
    act::hide(XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME);
    XrDuration period = 0;
    REPLACE_XR(xrWaitFrame, [&](auto real, auto handle, auto info, XrFrameState* state) {
        const XrResult result = real(handle, info, state);
        state->predictedDisplayPeriod = period;
        return result;
    });
    open();
    EXPECT_FALSE(session->info().refresh_hz);

    // Monado's first guess, its real rate, every other refresh, and two new modes.
    for (const auto& [paced, told] : {std::pair{62.5, 62.5}, {60, 60}, {30, 60}, {120, 120}, {72, 72}}) {
        period = static_cast<XrDuration>(1e9 / paced);
        step();
        EXPECT_NEAR(session->info().refresh_hz.value(), told, 0.01);
    }
}

TEST_F(SpiedMonado, AskingWhetherVrIsAvailableStartsNoSession) {
    EXPECT_TRUE(check_available());
    Spy::fail_next("xrGetSystem", XR_ERROR_FORM_FACTOR_UNAVAILABLE);
    EXPECT_TRUE(fails_with(check_available(), ErrorCode::no_headset));
    EXPECT_EQ(Spy::calls("xrCreateInstance"), 2);
    EXPECT_EQ(Spy::calls("xrCreateSession"), 0);
}

TEST_F(SpiedMonado, AnUnpluggedHeadsetIsWaitedForAndTheRigIsKept) {
    open({.openxr = std::make_shared<openxr::Extras>(openxr::Extras{.retry_period = {}})});
    must(session->rig().move({5, 0, 0}));
    REPLACE_XR(xrGetSystem, [](auto, auto, auto, auto) { return XR_ERROR_FORM_FACTOR_UNAVAILABLE; });
    act::post_state(XR_SESSION_STATE_LOSS_PENDING);
    run_until(runtime_lost);
    run_until([](const Frame&) { return Spy::calls("xrGetSystem") > 3; });
    EXPECT_FALSE(session->connected());

    Spy::restore("xrGetSystem");
    run_until([](const Frame& frame) { return frame.stereo() != nullptr; });
    EXPECT_EQ(count(runtime_lost), 1);
    EXPECT_EQ(count(runtime_restored), 1);
    EXPECT_TRUE(close_to(next().gaze()->origin, {5, 1.6F, 0}));
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_F(SpiedMonado, StoppingIsAPauseWithNoFrameCalls) {
    open();
    REPLACE_XR(xrEndSession, [](auto, auto) { return XR_SUCCESS; });
    REPLACE_XR(xrBeginSession, [](auto, auto, auto) { return XR_SUCCESS; });
    for (int round = 1; round <= 10; ++round) {
        for (const auto state : {XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_STOPPING, XR_SESSION_STATE_IDLE})
            act::post_state(state);
        const int calls = Spy::calls("xrWaitFrame") + Spy::calls("xrEndFrame") + Spy::calls("xrAcquireSwapchainImage");
        step(3);
        EXPECT_TRUE(next().views().empty());
        EXPECT_FALSE(next().gaze());
        EXPECT_EQ(Spy::calls("xrWaitFrame") + Spy::calls("xrEndFrame") + Spy::calls("xrAcquireSwapchainImage"), calls);

        for (const auto state : {XR_SESSION_STATE_READY, XR_SESSION_STATE_FOCUSED}) act::post_state(state);
        run_until([](const Frame& frame) { return frame.stereo() != nullptr; });
        EXPECT_EQ(count(paused), round);
        EXPECT_EQ(count(resumed), round);
        EXPECT_EQ(count(focus_lost), round);
    }
    EXPECT_EQ(Spy::calls("xrEndSession"), 10);
    EXPECT_EQ(Spy::calls("xrAttachSessionActionSets"), 1);
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_F(SpiedMonado, ExitingEndsTheLoopForGood) {
    open();
    act::post_state(XR_SESSION_STATE_EXITING);
    run_until(exit_requested);
    EXPECT_FALSE(session->next_frame());
    EXPECT_EQ(Spy::calls("xrCreateInstance"), 1);
}

TEST_F(SpiedMonado, SkippedFramesGoOutEmptyInABlendModeThatTheDeviceHas) {
    REPLACE_XR(xrEnumerateEnvironmentBlendModes, [](auto, auto, auto, auto, auto capacity, auto count, auto modes) {
        *count = 1;
        if (capacity != 0) *modes = XR_ENVIRONMENT_BLEND_MODE_ADDITIVE;
        return XR_SUCCESS;
    });
    REPLACE_XR(xrWaitFrame, [](auto real, auto handle, auto info, XrFrameState* state) {
        const XrResult result = real(handle, info, state);
        state->shouldRender = XR_FALSE;
        return result;
    });
    REPLACE_XR(xrEndFrame, [](auto real, auto handle, const XrFrameEndInfo* info) {
        EXPECT_EQ(info->layerCount, 0U);
        EXPECT_EQ(info->environmentBlendMode, XR_ENVIRONMENT_BLEND_MODE_ADDITIVE);
        XrFrameEndInfo opaque = *info;
        opaque.environmentBlendMode = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
        return real(handle, &opaque);
    });
    must(try_open());
    step(100);
    for (const char* call : {"xrWaitFrame", "xrBeginFrame", "xrEndFrame"}) EXPECT_EQ(Spy::calls(call), 100) << call;
    EXPECT_EQ(Spy::calls("xrAcquireSwapchainImage"), 0);
}

TEST_F(SpiedMonado, EarlyRepeatedRecenterEventsAreOneEventWhenTheyApply) {
    XrTime now = 0;
    REPLACE_XR(xrWaitFrame, [&](auto real, auto handle, auto info, XrFrameState* state) {
        const XrResult result = real(handle, info, state);
        now = state->predictedDisplayTime;
        return result;
    });
    open({.space = TrackingSpace::seated});
    const auto announce = [](XrReferenceSpaceType type, XrTime when) {
        Spy::post(XrEventDataReferenceSpaceChangePending{
            .type = XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING, .referenceSpaceType = type, .changeTime = when});
    };
    announce(XR_REFERENCE_SPACE_TYPE_STAGE, now);
    step(3);
    EXPECT_EQ(count(recentered), 0);

    const XrTime applies = now + 50'000'000;
    for (int i = 0; i < 3; ++i) announce(XR_REFERENCE_SPACE_TYPE_LOCAL, applies);
    for (int i = 0; i < 15; ++i) {
        step();
        EXPECT_EQ(count(recentered), now >= applies ? 1 : 0);
    }
    EXPECT_EQ(count(recentered), 1);
}

TEST_F(SpiedMonado, TheFloorHasADefaultUntilItIsMeasuredAndIsMeasuredAgain) {
    // The floor is the first thing to be located in a frame.
    std::optional<float> height;
    XrTime last_time = 0;
    REPLACE_XR(xrLocateSpace, [&](auto real, auto space, auto base, XrTime time, XrSpaceLocation* location) {
        const XrResult result = real(space, base, time, location);
        if (std::exchange(last_time, time) == time) return result;
        location->pose.position.y = -height.value_or(0.0F);
        if (!height) location->locationFlags = 0;
        return result;
    });
    open();
    EXPECT_FALSE(session->floor_height());
    EXPECT_NEAR(next().gaze()->origin.y, 1.6F, 1e-5);
    for (const float measured : {1.7F, 1.2F}) {
        height = measured;
        EXPECT_NEAR(next().gaze()->origin.y, measured, 1e-5);
        EXPECT_EQ(session->floor_height(), 0.0F);
    }
}

TEST_F(SpiedMonado, OneCallLocatesAllThatSingleCallsWould) {
    open();
    const Motion waving{{{0.3F, 1.2F, -0.4F}, from_yaw(0.5F)}, glm::vec3(1, 2, 3), glm::vec3(0, 0.5F, 0)};
    room->move(Role::right_hand, waving);
    run_until([](const Frame& frame) { return frame.motion(Role::right_hand)->velocity->z > 2; });
    const int singles = Spy::calls("xrLocateSpace");
    Frame together = next();
    EXPECT_EQ(Spy::calls("xrLocateSpace"), singles);

    Spy::fail_next("xrLocateSpacesKHR", XR_ERROR_TIME_INVALID);
    must(together.submit());
    const Frame apart = next();
    EXPECT_GE(Spy::calls("xrLocateSpace"), singles + 6);
    for (const Role role : {Role::head, Role::left_hand, Role::right_hand}) {
        EXPECT_TRUE(close_to(together.motion(role)->pose.position, apart.motion(role)->pose.position));
        EXPECT_EQ(together.motion(role)->velocity, apart.motion(role)->velocity);
        EXPECT_EQ(together.motion(role)->angular_velocity, apart.motion(role)->angular_velocity);
    }
    EXPECT_TRUE(close_to(together.aim(Hand::right)->direction, apart.aim(Hand::right)->direction));
}

TEST_F(SpiedMonado, AHeadThatLosesItsPositionStillGetsAPictureButNoPose) {
    open();
    REPLACE_XR(xrLocateSpace, [](auto real, auto space, auto base, auto time, XrSpaceLocation* location) {
        const XrResult result = real(space, base, time, location);
        location->locationFlags &= XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
        location->pose.position = {NAN, NAN, NAN};
        return result;
    });
    const Frame frame = next();
    EXPECT_FALSE(frame.gaze());
    EXPECT_FALSE(frame.motion(Role::left_hand));
    EXPECT_NEAR(frame.views()[0].pose.position.y, 1.6F, 1e-5);
}

TEST_F(SpiedMonado, AMaskMayBeEmptyThenFilledThenEmpty) {
    std::uint32_t points = 0;
    REPLACE_XR(xrGetVisibilityMaskKHR, [&](auto, auto, auto, auto, auto, XrVisibilityMaskKHR* mask) {
        mask->vertexCountOutput = mask->indexCountOutput = points;
        for (std::uint32_t i = 0; i < mask->indexCapacityInput; ++i) {
            mask->indices[i] = i;
            mask->vertices[i] = {0.1F * static_cast<float>(i), 0.5F};
        }
        return XR_SUCCESS;
    });
    open();
    EXPECT_TRUE(next().stereo()->hidden_area->left.empty());
    for (const std::uint32_t now : {3U, 0U}) {
        points = now;
        Spy::post(XrEventDataVisibilityMaskChangedKHR{XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR});
        EXPECT_EQ(next().stereo()->hidden_area->right.tangents().size(), now);
    }
}

TEST_F(SpiedMonado, AFailedResizeKeepsTheOldTargetsAndGoodOnesLeakNone) {
    open();
    const std::uint64_t generation = next().stereo()->target_generation;
    REPLACE_XR(xrCreateSwapchain, [](auto...) { return XR_ERROR_LIMIT_REACHED; });
    must(session->scene().set_options({.resolution_scale = 1.5F}));
    Frame frame = next();
    draw(frame);
    EXPECT_EQ(frame.stereo()->target_generation, generation);
    must(frame.submit());
    EXPECT_EQ(session->scene().options().resolution_scale, 1.0F);
    EXPECT_TRUE(shows(is_stereo_card));

    Spy::restore("xrCreateSwapchain");
    const auto balance = [] { return Spy::calls("xrCreateSwapchain") - Spy::calls("xrDestroySwapchain"); };
    const int before = balance();
    for (const float scale : {1.5F, 1.0F, 1.5F}) {
        must(session->scene().set_options({.resolution_scale = scale}));
        step();
    }
    run_until([&](const Frame&) { return balance() == before; });
}

TEST_F(SpiedMonado, ARefusedSwapchainLosesNoEventAndFromADeadRuntimeIsALoss) {
    open();
    REPLACE_XR(xrCreateSwapchain, [](auto, auto, auto, auto) {
        act::post_state(XR_SESSION_STATE_VISIBLE);
        return XR_ERROR_LIMIT_REACHED;
    });
    must(session->scene().set_options({.resolution_scale = 1.5F}));
    step();
    EXPECT_EQ(session->scene().options().resolution_scale, 1.0F);
    EXPECT_FALSE(next().focused());

    REPLACE_XR(xrCreateSwapchain, [this](auto real, auto... arguments) {
        room->kill_runtime();
        return real(arguments...);
    });
    must(session->scene().set_options({.resolution_scale = 0.6F}));
    run_until(runtime_lost);
    EXPECT_EQ(session->scene().options().resolution_scale, 0.6F);
}

TEST_F(SpiedMonado, AnImageThatTimesOutIsWaitedForAgainAndARefusedFrameIsDropped) {
    open();
    Spy::fail_next("xrWaitSwapchainImage", XR_TIMEOUT_EXPIRED);
    Frame frame = next();
    EXPECT_TRUE(frame.views().empty());
    EXPECT_TRUE(fails_with(frame.submit(), ErrorCode::runtime_failed));
    step();
    EXPECT_EQ(Spy::calls("xrAcquireSwapchainImage"), Spy::calls("xrReleaseSwapchainImage"));

    Spy::fail_next("xrEndFrame", XR_ERROR_LAYER_INVALID);
    EXPECT_TRUE(fails_with(next().submit(), ErrorCode::runtime_failed, "xrEndFrame"));
    EXPECT_TRUE(shows(is_stereo_card));
    EXPECT_EQ(count(runtime_lost), 0);
}

TEST_F(SpiedMonado, WithoutCurvedLayersAnOverlayIsFlatAndRayTestsFollow) {
    act::hide(XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME);
    open();
    Overlay overlay = must(session->add_overlay("flat", {.width = 1.5F}));
    must(overlay.show(filled({8, 4}, {255, 0, 255, 255})));
    const PanelHit hit = overlay.hit({{0, 1.6F, 0}, glm::normalize(glm::vec3(0.7F, 0.3F, -1.25F))}).value();
    EXPECT_NEAR(hit.point.z, -1.25F, 1e-5);
    EXPECT_TRUE(shows(sees({{hit.point, {255, 0, 255}}})));
}

TEST_F(SpiedMonado, AnOverlayOnlyProgramIsRefusedClearlyWhereThereIsNoSuchThing) {
    act::hide(XR_EXTX_OVERLAY_EXTENSION_NAME);
    EXPECT_TRUE(fails_with(try_open({.overlay_only = true}), ErrorCode::missing_interface, "draw over another"));
}

}  // namespace
}  // namespace test
