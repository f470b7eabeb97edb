#include <limits>
#include <set>

#include "input/profile_table.hpp"
#include "openxr/monado_input.hpp"

// Profiles, controls, poses and motors, worked through Monado's remote driver.
namespace test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::IsEmpty;

class MonadoControls : public MonadoInput {
public:
    void expect(Hand hand, Lines lines) {
        for (std::string& line : lines) line.insert(0, std::string(name(role_of(hand))) + " ");
        EXPECT_EQ(send(), lines);
    }

    void work_button(Hand hand, monado::WireButton& button, const std::string& control) {
        button.touch = true;
        expect(hand, {control + " touch"});
        button.click = true;
        expect(hand, {control + " press"});
        button = {};
        expect(hand, {control + " release, untouch"});
    }

    void work_analog(Hand hand, float& travel, const std::string& control) {
        travel = 0.2F;
        expect(hand, {control + " touch, hairline_on, axis"});
        travel = 0.6F;
        expect(hand, {control + " press, axis"});
        travel = 1.0F;
        expect(hand, {control + " click, axis"});
        travel = 0.0F;
        expect(hand, {control + " unclick, release, hairline_off, untouch, axis"});
    }

    void work_stick(Hand hand) {
        work_button(hand, wire(hand).stick_button, "pad");
        wire(hand).stick = {0.25F, 0.9F};
        expect(hand, {"pad axis", "dpad_up press"});
        EXPECT_EQ(input().controller(role_of(hand)).pad(), wire(hand).stick);
        wire(hand).stick = {1, 0};
        expect(hand, {"pad axis", "dpad_up release", "dpad_right press"});
        wire(hand).stick = {0, -1};
        expect(hand, {"pad axis", "dpad_right release", "dpad_down press"});
        wire(hand).stick = {-1, 0};
        expect(hand, {"pad axis", "dpad_down release", "dpad_left press"});
        wire(hand).stick = {0, 0};
        expect(hand, {"pad axis", "dpad_left release"});
    }

    void work_what_index_and_touch_share(Hand hand) {
        wire(hand).trigger_button.touch = true;
        expect(hand, {"trigger touch"});
        wire(hand).trigger_button.touch = false;
        expect(hand, {"trigger untouch"});
        work_analog(hand, wire(hand).trigger, "trigger");
        wire(hand).squeeze_force = 0.5F;
        work_analog(hand, wire(hand).squeeze, "grip");
        work_stick(hand);
        work_button(hand, wire(hand).a, "button_one");
        work_button(hand, wire(hand).b, "button_two");
    }
};

TEST_F(MonadoControls, EveryControlOfAnIndexArrives) {
    open();
    for (const Hand hand : both_hands) {
        ASSERT_EQ(device(role_of(hand)).profile, find_profile("valve/index_controller"));
        work_what_index_and_touch_share(hand);
        work_button(hand, wire(hand).system, "start_menu");

        wire(hand).trackpad_touch = true;
        wire(hand).trackpad = {-0.5F, 0.25F};
        expect(hand, {"pad2 touch, axis"});
        EXPECT_EQ(input().controller(role_of(hand)).pad2(), wire(hand).trackpad);

        // Each change of force comes with a move, which shows that it has arrived.
        for (const auto& [force, events] : {std::pair{0.3F, "axis"},
                                            {0.4F, "press, axis"},
                                            {0.3F, "axis"},
                                            {0.4F, "axis"},
                                            {0.2F, "release, axis"}}) {
            wire(hand).trackpad_force = force;
            wire(hand).trackpad.x += 0.2F;
            expect(hand, {std::string("pad2 ") + events});
        }
    }
}

TEST_F(MonadoControls, EveryControlOfATouchArrivesOnceIndexIsRejected) {
    Lines notes;
    set_log_sink([&](LogLevel level, std::string_view message) {
        EXPECT_EQ(level, LogLevel::info);
        notes.emplace_back(message);
    });
    answer_suggestion = [](const Suggestion& it) {
        return it.profile == "valve/index_controller" ? std::optional(XR_ERROR_PATH_UNSUPPORTED) : std::nullopt;
    };
    open();
    set_log_sink({});
    EXPECT_THAT(notes, Contains(testing::HasSubstr("valve/index_controller")).Times(1));

    for (const Hand hand : both_hands) {
        ASSERT_EQ(device(role_of(hand)).profile, find_profile("oculus/touch_controller"));
        work_what_index_and_touch_share(hand);
    }
    wire(Hand::left).system = wire(Hand::right).system = {.click = true, .touch = true};
    expect(Hand::left, {"start_menu press"});
    wire(Hand::left).system = {};
    expect(Hand::left, {"start_menu release"});
}

TEST_F(MonadoInput, EveryProfileThatMonadoKnowsIsAcceptedAtTheFirstTry) {
    Spy::set_loader_has_1_1(false);
    std::set<std::string> offered{vergence::detail::profile_table::openxr_1_0};
    REPLACE_XR(xrEnumerateInstanceExtensionProperties,
               [&](auto real, auto layer, auto capacity, auto count, auto items) {
                   const XrResult result = real(layer, capacity, count, items);
                   for (const XrExtensionProperties& item : std::span(items, capacity))
                       offered.emplace(item.extensionName);
                   return result;
               });
    open();
    Lines known;
    for (const vergence::detail::profile_table::Row& row : vergence::detail::profile_table::rows()) {
        if (offered.contains(row.needs)) known.emplace_back(row.path);
    }
    Lines suggested;
    for (const Suggestion& suggestion : suggestions) {
        EXPECT_EQ(suggestion.result, XR_SUCCESS) << suggestion.profile;
        suggested.push_back(suggestion.profile);
    }
    EXPECT_EQ(suggested, known);
    EXPECT_GE(known.size(), 20U);
}

TEST_F(MonadoInput, ARuntimeThatRejectsItsSystemButtonLosesOnlyThat) {
    answer_suggestion = [](const Suggestion& it) {
        return it.mentions("/system/") ? std::optional(XR_ERROR_PATH_UNSUPPORTED) : std::nullopt;
    };
    open();
    EXPECT_EQ(input().right().profile(), find_profile("valve/index_controller"));
    wire(Hand::right).system.click = wire(Hand::right).a.click = true;
    EXPECT_EQ(send(), Lines{"right_hand button_one press"});
}

TEST_F(MonadoInput, ARuntimeThatRejectsEveryProfileStillGivesTheHead) {
    answer_suggestion = [](const Suggestion&) { return XR_ERROR_RUNTIME_FAILURE; };
    session = must(Session::open({.runtime = RuntimeKind::openxr}));
    run_until([&] { return focused; });
    EXPECT_THAT(settle(), IsEmpty());
    EXPECT_TRUE(device(Role::head).tracked);
}

TEST_F(MonadoInput, ValuesOutOfRangeAreBroughtIntoIt) {
    open();
    wire(Hand::left).trigger = 5.0F;
    wire(Hand::left).squeeze = -2.0F;
    wire(Hand::left).stick = {-7.0F, 3.0F};
    send();
    EXPECT_EQ(device(Role::left_hand).controls, (RawControls{.trigger = 1.0F, .pad = {-1, 1}, .grip_force = 0.0F}));

    REPLACE_XR(xrGetActionStateFloat, [](auto real, auto handle, auto info, XrActionStateFloat* state) {
        const XrResult result = real(handle, info, state);
        state->currentState = std::numeric_limits<float>::quiet_NaN();
        return result;
    });
    step();
    EXPECT_EQ(device(Role::left_hand).controls, (RawControls{.pad = {-1, 1}, .grip_force = 0.0F}));
}

TEST_F(MonadoInput, AFrameAsksOnlyAboutTheCurrentProfile) {
    open();
    step(3);
    const auto queries = [] {
        return Spy::calls("xrGetActionStateFloat") + Spy::calls("xrGetActionStateBoolean") +
               Spy::calls("xrGetActionStateVector2f") + Spy::calls("xrGetActionStatePose");
    };
    const int before = queries();
    const int profiles_before = Spy::calls("xrGetCurrentInteractionProfile");
    step();
    // Each hand has two user paths, and no tracker is asked about.
    EXPECT_EQ(Spy::calls("xrGetCurrentInteractionProfile") - profiles_before, 2 * 2);
    EXPECT_EQ(queries() - before, 2 * 17);  // An Index has 16 components that we read, and its grip pose.
}

TEST_F(MonadoInput, VibrationsGoByHandPathInNanoseconds) {
    std::vector<std::tuple<std::string, XrDuration, float, float>> pulses;
    Lines stops;
    REPLACE_XR(xrApplyHapticFeedback, [&](auto real, auto handle, auto info, auto header) {
        const auto& pulse = *reinterpret_cast<const XrHapticVibration*>(header);
        pulses.emplace_back(text(info->subactionPath), pulse.duration, pulse.amplitude, pulse.frequency);
        EXPECT_EQ(real(handle, info, header), XR_SUCCESS);
        return XR_SUCCESS;
    });
    REPLACE_XR(xrStopHapticFeedback, [&](auto real, auto handle, auto info) {
        stops.push_back(text(info->subactionPath));
        EXPECT_EQ(real(handle, info), XR_SUCCESS);
        return XR_SUCCESS;
    });
    open();
    std::swap(wire(Hand::left).pose, wire(Hand::right).pose);
    remote->send();
    run_until([&] { return device(Role::right_hand).motion->pose.position.x < 0; });

    must(input().vibrate(Role::right_hand, 100ms));
    must(input().vibrate(Role::left_hand, 3s, 0.5F, 160.0F));
    EXPECT_EQ(pulses, (decltype(pulses){{"/user/hand/right", 100'000'000, 1.0F, XR_FREQUENCY_UNSPECIFIED},
                                        {"/user/hand/left", 3'000'000'000, 0.5F, 160.0F}}));
    EXPECT_THAT(stops, IsEmpty());
    input().stop_vibrating(Role::left_hand);
    EXPECT_EQ(stops, Lines{"/user/hand/left"});
    EXPECT_EQ(pulses.size(), 2U);
    session.reset();
}

TEST_F(MonadoInput, WithoutGraphicsPosesComeAtAChosenTime) {
    open();
    wire(Hand::right).pose = Pose{{0.4F, 1.1F, -0.3F}};
    wire(Hand::right).velocity = {0, 0, -2};
    remote->send();
    run_until([&] { return device(Role::right_hand).motion->pose.position.x > 0.3F; });

    std::vector<XrTime> asked;
    REPLACE_XR(xrLocateSpace, [&](auto real, auto space, auto base, XrTime time, auto location) {
        asked.push_back(time);
        return real(space, base, time, location);
    });
    const Time now = std::chrono::steady_clock::now();
    const Motion hand = session->locate(Role::right_hand, now - 5ms).value();
    const Motion head = session->locate(Role::head, now + 20ms).value();
    EXPECT_TRUE(close_to(hand.pose.position, {0.4F, 1.1F, -0.3F}));
    EXPECT_TRUE(close_to(hand.velocity.value(), {0, 0, -2}));
    EXPECT_TRUE(close_to(head.pose.position, {0, 1.6F, 0}));
    ASSERT_EQ(asked.size(), 2U);
    EXPECT_EQ(asked[1] - asked[0], 25'000'000);

    EXPECT_FALSE(session->locate(Role::waist, now));
    EXPECT_FALSE(session->locate(Role::head, Time{} - 1h));
    EXPECT_EQ(Spy::calls("xrWaitFrame"), 0);
}

}  // namespace
}  // namespace test
