#include <thread>

#include <gmock/gmock.h>

#include <vergence/openxr.hpp>

#include "openxr/acts.hpp"
#include "openxr/monado_input.hpp"
#include "session/program.hpp"

// What a runtime may have beyond OpenXR 1.0. The spy acts out what Monado lacks.
namespace test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

class MonadoFeatures : public MonadoInput {
public:
    MonadoFeatures() { Spy::set_loader_has_1_1(false); }

    const Capabilities& can() const { return session->info().capabilities; }

    Lines accepted_profiles() const {
        Lines accepted;
        for (const Suggestion& suggestion : suggestions) {
            if (suggestion.result == XR_SUCCESS) accepted.push_back(suggestion.profile);
        }
        return accepted;
    }

    void expect_palms_beside_the_grips() {
        EXPECT_TRUE(can().palm_pose);
        for (const Hand hand : both_hands) {
            const Device& held = device(role_of(hand));
            EXPECT_TRUE(close_to(held.palm.value().position, held.motion->pose * glm::vec3(act::palm_offset, 0, 0)));
        }
    }
};

TEST_F(MonadoFeatures, WhatTheRuntimeLacksIsNeitherClaimedNorInvented) {
    session = must(Session::open({.runtime = RuntimeKind::openxr, .eye_gaze = true}));
    run_until([&] { return input().right().connected(); });
    EXPECT_EQ(session->info().api_version, "1.0");
    EXPECT_FALSE(can().passthrough || can().eye_gaze || can().user_presence || can().palm_pose || can().joint_source ||
                 can().steam_frame_controller);
    EXPECT_THAT(accepted_profiles(), Not(Contains("meta/touch_plus_controller")));
    const Frame frame = session->next_frame().value();
    EXPECT_FALSE(frame.eye_gaze() || frame.palm(Hand::right) || frame.user_present().has_value());
}

TEST_F(MonadoFeatures, OpenXr11BringsItsProfilesAndThePalm) {
    act::openxr_1_1();
    open();
    EXPECT_EQ(session->info().api_version, "1.1");
    EXPECT_EQ(openxr::handles(*session)->api_version, XR_MAKE_VERSION(1, 1, 0));
    EXPECT_THAT(accepted_profiles(), Contains("meta/touch_plus_controller"));
    expect_palms_beside_the_grips();
}

TEST_F(MonadoFeatures, ARuntimeThatRefuses11GetsAsked10AndThePalmsExtension) {
    Spy::set_loader_has_1_1(true);
    act::palm_pose_extension();
    std::vector<int> asked;
    REPLACE_XR(xrCreateInstance, [&](auto real, const XrInstanceCreateInfo* info, auto handle) {
        asked.push_back(XR_VERSION_MINOR(info->applicationInfo.apiVersion));
        return asked.back() == 0 ? real(info, handle) : XR_ERROR_API_VERSION_UNSUPPORTED;
    });
    open();
    EXPECT_THAT(asked, ElementsAre(1, 0));
    EXPECT_EQ(session->info().api_version, "1.0");
    expect_palms_beside_the_grips();
}

TEST_F(MonadoFeatures, ARefusedPalmCostsOnlyThePalm) {
    act::offer("XR_EXT_palm_pose");
    open();
    EXPECT_EQ(input().right().profile(), find_profile("valve/index_controller"));
    EXPECT_FALSE(device(Role::right_hand).palm);
    wire(Hand::right).system.click = true;
    EXPECT_EQ(send(), Lines{"right_hand start_menu press"});
}

TEST_F(MonadoFeatures, TheSteamFrameIsOfferedItsOwnProfileAndTheIndexGivesItsForce) {
    act::steam_frame_controller();
    open();
    EXPECT_TRUE(can().steam_frame_controller && can().grip_force);
    EXPECT_TRUE(openxr::handles(*session)->has("XR_VALVE_frame_controller_interaction"));
    EXPECT_THAT(accepted_profiles(), Contains("valve/frame_controller_valve"));

    wire(Hand::right).squeeze = 1;
    for (const float force : {0.1F, 0.6F}) {
        wire(Hand::right).squeeze_force = force;
        remote->send();
        run_until([&] { return input().right().grip_force() == force; });
        EXPECT_EQ(input().right().held(Control::grip), force > 0.5F);
    }
}

TEST_F(MonadoFeatures, TheEyesAreNotSoMuchAsAskedAboutUnlessTheProgramAsks) {
    act::eye_tracker();
    EXPECT_TRUE(must(describe_runtime(RuntimeKind::openxr)).capabilities.eye_gaze);
    open();
    EXPECT_FALSE(openxr::handles(*session)->has(XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME));
    EXPECT_THAT(accepted_profiles(), Not(Contains("ext/eye_gaze_interaction")));
    EXPECT_FALSE(session->next_frame()->eye_gaze());

    session.reset();
    session = must(Session::open({.runtime = RuntimeKind::openxr, .eye_gaze = true}));
    run_until([&] { return input().right().connected(); });
    EXPECT_TRUE(can().eye_gaze);
    const Ray gaze = session->next_frame()->eye_gaze().value();
    EXPECT_TRUE(close_to(gaze.origin, {0, 1.6F, 0}));
    EXPECT_TRUE(close_to(gaze.direction, {-1, 0, 0}));
}

TEST_F(MonadoFeatures, TakingTheHeadsetOffIsToldThoughTheEventNamesNoSession) {
    act::presence_sensor();
    open();
    EXPECT_TRUE(can().user_presence);
    EXPECT_EQ(session->next_frame()->user_present(), true);
    for (const auto& [is_present, event] : {std::pair{false, "user_left"}, {true, "user_returned"}}) {
        act::post_presence(is_present);
        step();
        EXPECT_THAT(history.back().session, ElementsAre(Pair(event, "")));
        EXPECT_EQ(session->next_frame()->user_present(), is_present);
    }
}

TEST_F(MonadoFeatures, JointsSayWhetherTheyAreMeasured) {
    act::joint_sources();
    act::joints_from_controllers();
    wire(Hand::left).hand_tracking = true;
    wire(Hand::right).hand_tracking = false;
    wire(Hand::left).trigger = 1;
    remote->send();
    open();
    run_until([&] { return device(Role::left_hand).controls.trigger == 1; });
    EXPECT_TRUE(can().joint_source);
    const Frame frame = session->next_frame().value();
    ASSERT_TRUE(frame.joints(Hand::left) != nullptr && frame.joints(Hand::right) != nullptr);
    EXPECT_EQ(frame.joints(Hand::left)->source, JointSource::measured);
    EXPECT_EQ(frame.joints(Hand::right)->source, JointSource::inferred);
}

TEST_F(MonadoFeatures, TheRuntimesMessagesAreLoggedOnceOnTheFramesThreadAndExplainFailures) {
    const auto say = [this](const char* call, const char* words) {
        PFN_xrVoidFunction submit = nullptr;
        xrGetInstanceProcAddr(instance, "xrSubmitDebugUtilsMessageEXT", &submit);
        const XrDebugUtilsMessengerCallbackDataEXT data{XR_TYPE_DEBUG_UTILS_MESSENGER_CALLBACK_DATA_EXT, nullptr, "id",
                                                        call, words};
        reinterpret_cast<PFN_xrSubmitDebugUtilsMessageEXT>(submit)(instance,
                                                                   XR_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                                   XR_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT, &data);
    };
    open();
    EXPECT_TRUE(can().runtime_messages);
    std::vector<std::pair<LogLevel, std::string>> logged;
    set_log_sink([&, frames = std::this_thread::get_id()](LogLevel level, std::string_view message) {
        EXPECT_EQ(std::this_thread::get_id(), frames);
        logged.emplace_back(level, message);
    });
    for (int i = 0; i < 2; ++i) std::thread([&] { say("compositor", "the cable is loose"); }).join();
    say("xrLocateSpace", "too late");
    step(2);
    EXPECT_THAT(logged, ElementsAre(Pair(LogLevel::warning, HasSubstr("the cable is loose")),
                                    Pair(LogLevel::info, HasSubstr("xrLocateSpace: too late"))));
    session.reset();
    set_log_sink({});

    REPLACE_XR(xrCreateSession, [&](auto, XrInstance handle, auto, auto) {
        instance = handle;
        say("xrCreateSession", "the licence has run out");
        return XR_ERROR_RUNTIME_FAILURE;
    });
    EXPECT_TRUE(fails_with(Session::open({.runtime = RuntimeKind::openxr}), ErrorCode::runtime_failed, "licence"));
}

TEST_F(MonadoFeatures, AnotherThreadLocatesAndVibratesWhileFramesRunAndTheRuntimeQuits) {
    open();
    std::atomic<int> located = 0;
    const std::jthread control([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            located.fetch_add(session->locate(Role::right_hand, session->now()) ? 1 : 0, std::memory_order_relaxed);
            must(session->input().vibrate(Role::right_hand, 1ms));
            std::this_thread::sleep_for(100us);
        }
    });
    for (const bool active : {false, true}) {
        wire(Hand::right).active = active;
        send();
    }
    run_until([&, before = located.load()] { return located > before + 20; });
    EXPECT_GT(Spy::calls("xrApplyHapticFeedback"), 0);
    act::post_state(XR_SESSION_STATE_EXITING);
    step();
    EXPECT_FALSE(session->locate(Role::right_hand, session->now()));
}

class MonadoLayers : public testing::Test, public Program {
public:
    MonadoLayers() : Program(monado_room()) {
        Spy::reset();
        REPLACE_XR(xrEndFrame, [this](auto real, auto handle, const XrFrameEndInfo* info) {
            blend_mode = info->environmentBlendMode;
            layers.assign(info->layers, info->layers + info->layerCount);
            return real(handle, info);
        });
    }
    ~MonadoLayers() override {
        session.reset();
        Spy::reset();
    }

    XrEnvironmentBlendMode blend_mode{};
    std::vector<const XrCompositionLayerBaseHeader*> layers;  ///< Good until the next frame.
};

TEST_F(MonadoLayers, PassthroughAndTheRefreshRateAreAskedForAndAgainAfterARestart) {
    act::alpha_blending();
    act::refresh_rates({120, 72, 90});
    open();
    EXPECT_TRUE(session->info().capabilities.passthrough && session->info().capabilities.refresh_rate_choice);
    EXPECT_THAT(session->info().refresh_rates, ElementsAre(72, 90, 120));
    EXPECT_EQ(blend_mode, XR_ENVIRONMENT_BLEND_MODE_OPAQUE);
    EXPECT_EQ(Spy::calls("xrRequestDisplayRefreshRateFB"), 0);

    must(session->set_passthrough(true));
    must(session->request_refresh_rate(120));
    for (int connection = 1; connection <= 2; ++connection) {
        run_until([&](const Frame& frame) { return frame.stereo() != nullptr && session->info().refresh_hz == 120; });
        EXPECT_EQ(Spy::calls("xrRequestDisplayRefreshRateFB"), connection);
        EXPECT_EQ(blend_mode, XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND);
        EXPECT_EQ(layers.at(0)->layerFlags, XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT);
        if (connection == 2) break;
        act::post_state(XR_SESSION_STATE_LOSS_PENDING);
        run_until(SessionEvent::Kind::runtime_restored);
    }

    must(session->set_passthrough(false));
    step();
    EXPECT_EQ(blend_mode, XR_ENVIRONMENT_BLEND_MODE_OPAQUE);
    EXPECT_EQ(layers.at(0)->layerFlags, 0U);
    EXPECT_EQ(Spy::calls("xrRequestDisplayRefreshRateFB"), 2);
}

TEST_F(MonadoLayers, RefreshedViewsAreTheOnesSubmitted) {
    open();
    const auto submitted_x = [&] {
        return reinterpret_cast<const XrCompositionLayerProjection*>(layers.at(0))->views[0].pose.position.x;
    };
    const float before = submitted_x();
    Frame frame = next();
    EXPECT_NEAR(frame.views()[0].pose.position.x, before, 1e-5);
    REPLACE_XR(xrLocateSpace, [&](auto real, auto space, auto base, XrTime time, XrSpaceLocation* location) {
        EXPECT_EQ(time, openxr::runtime_time(*session, frame.display_time()));
        const XrResult result = real(space, base, time, location);
        location->pose.position.x += 0.25F;
        return result;
    });
    must(frame.refresh_views());
    Spy::fail_next("xrLocateSpace", XR_ERROR_TIME_INVALID);
    must(frame.refresh_views());
    EXPECT_NEAR(frame.views()[0].pose.position.x, before + 0.25F, 1e-5);
    draw(frame);
    must(frame.submit());
    EXPECT_NEAR(submitted_x(), before + 0.25F, 1e-5);
}

TEST_F(MonadoLayers, AProgramsOwnGoUnderAndOverTheSceneWithinTheLimit) {
    REPLACE_XR(xrGetSystemProperties, [](auto real, auto instance, auto system, XrSystemProperties* properties) {
        const XrResult result = real(instance, system, properties);
        properties->graphicsProperties.maxLayerCount = 16;
        return result;
    });
    // Its picture is the red corner of the scene's left eye.
    XrCompositionLayerQuad sign{
        .type = XR_TYPE_COMPOSITION_LAYER_QUAD, .pose = {{0, 0, 0, 1}, {0, 0, -2}}, .size = {1, 1}};
    REPLACE_XR(xrAcquireSwapchainImage, [&](auto real, XrSwapchain swapchain, auto... rest) {
        if (sign.subImage.swapchain == XR_NULL_HANDLE) sign.subImage = {swapchain, {{8, 8}, {8, 8}}};
        return real(swapchain, rest...);
    });
    const auto* const own = reinterpret_cast<const XrCompositionLayerBaseHeader*>(&sign);
    std::size_t under = 0;
    std::size_t over = 0;
    openxr::Extras extras;
    extras.add_layers = [&](const openxr::Handles& xr, XrTime, openxr::OwnLayers& added) {
        sign.space = xr.local_space;
        added.under_scene.insert(added.under_scene.end(), under, own);
        added.over_scene.insert(added.over_scene.end(), over, own);
    };
    open({.openxr = std::make_shared<openxr::Extras>(extras)});
    Overlay overlay = must(session->add_overlay("dot", {.pose = Pose{{0, 3, 0}}, .width = 0.1F}));
    must(overlay.show(filled({4, 4}, {255, 0, 255, 255})));

    over = 1;
    EXPECT_TRUE(shows(sees({{{0, 1.6F, -2}, {255, 0, 0}}})));
    under = 1;
    step();
    EXPECT_THAT(layers, ElementsAre(own, Not(own), own, Not(own)));
    EXPECT_EQ(layers[1]->layerFlags, XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT);
    EXPECT_EQ(session->info().capabilities.max_layers, 14U);

    over = 100;
    must(session->transitions().fade_to({0, 1, 0, 0.5F}, 0s));
    step(2);
    EXPECT_EQ(layers.size(), 16U);
    EXPECT_EQ(std::ranges::count(layers, own), 14);
    EXPECT_NE(layers.back(), own) << "the fade covers them";
    session.reset();
}

}  // namespace
}  // namespace test
