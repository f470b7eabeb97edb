#include <csignal>

#include <vergence/simulator.hpp>
#include <vergence/vulkan.hpp>

#include "openxr/monado_input.hpp"
#include "support/command.hpp"

// Nothing sticks, whatever interrupts a control that is held.
namespace test {
namespace {

using testing::IsEmpty;

/// The right hand's trigger and A are held.
class MonadoHolding : public MonadoInput {
public:
    void hold() {
        wire(Hand::right).trigger = 0.7F;
        wire(Hand::right).a.click = true;
        ASSERT_EQ(send(), (Lines{"right_hand trigger touch, hairline_on, press, axis", "right_hand button_one press"}));
    }

    static Lines cancels(Lines before = {}, const Lines& after = {}) {
        before.emplace_back("right_hand trigger release!, hairline_off!, untouch!, axis!");
        before.emplace_back("right_hand button_one release!");
        before.insert(before.end(), after.begin(), after.end());
        return before;
    }

    /// Both are down still, so nothing is heard of them until they have been let go and pressed again.
    void expect_a_fresh_press_is_needed() {
        EXPECT_EQ(device(Role::right_hand).controls.trigger, 0.7F);
        EXPECT_FALSE(input().right().any_button());
        wire(Hand::right).trigger = 0.0F;
        wire(Hand::right).a.click = false;
        remote->send();
        run_until([&] { return device(Role::right_hand).controls == RawControls{.grip_force = 0.0F}; });
        EXPECT_THAT(settle(), IsEmpty());
        hold();
    }

    void restart_runtime() {
        monado::start();
        const monado::Packet state = remote->state;
        remote.emplace();
        remote->state = state;
        remote->send();
        run_until([&] { return input().left().connected() && input().right().connected(); });
    }
};

TEST_F(MonadoHolding, DisconnectionCancels) {
    open();
    hold();
    wire(Hand::right).active = false;
    EXPECT_EQ(send(), cancels({}, {"right_hand disconnected"}));
    wire(Hand::right).active = true;
    EXPECT_EQ(send(), Lines{"right_hand connected"});
    expect_a_fresh_press_is_needed();
}

TEST_F(MonadoHolding, AnotherProgramTakingOverCancels) {
    const vulkan::Device gpu = must(vulkan::Device::create({.runtime = RuntimeKind::openxr}));
    open(gpu.graphics());
    hold();
    Process other(command({"view", "--runtime", "openxr", "--headless"}));
    run_until([&] { return !focused; });
    EXPECT_EQ(settle(), cancels());
    EXPECT_EQ(other.stop(SIGINT).status, 0);
    run_until([&] { return focused; });
    EXPECT_THAT(settle(), IsEmpty());
    expect_a_fresh_press_is_needed();
    session.reset();
}

TEST_F(MonadoHolding, ASyncWithoutFocusCancelsAheadOfTheStateEvent) {
    open();
    hold();
    Spy::fail_next("xrSyncActions", XR_SESSION_NOT_FOCUSED);
    step();
    EXPECT_FALSE(focused);
    EXPECT_EQ(settle(), cancels());
    expect_a_fresh_press_is_needed();
}

TEST_F(MonadoHolding, KillingTheRuntimeCancels) {
    open();
    hold();
    monado::kill();
    run_until([&] { return !session->connected(); });
    EXPECT_EQ(settle(), cancels({"left_hand disconnected"}, {"right_hand disconnected"}));
    restart_runtime();
    EXPECT_EQ(settle(), (Lines{"left_hand connected", "right_hand connected"}));
    expect_a_fresh_press_is_needed();
}

TEST_F(MonadoHolding, ActionsInactiveForOneFrameGiveNoSecondPress) {
    open();
    hold();
    const auto inactive_if_on = [](auto real, auto handle, auto info, auto state) {
        const XrResult result = real(handle, info, state);
        if (state->currentState > 0) *state = {state->type};
        return result;
    };
    REPLACE_XR(xrGetActionStateFloat, inactive_if_on);
    REPLACE_XR(xrGetActionStateBoolean, inactive_if_on);
    step();
    EXPECT_EQ(device(Role::right_hand).controls.inactive, mask_of(Control::trigger, Control::button_one));
    Spy::restore("xrGetActionStateFloat");
    Spy::restore("xrGetActionStateBoolean");
    EXPECT_EQ(settle(), cancels());
    expect_a_fresh_press_is_needed();
}

TEST_F(MonadoHolding, ARecordingReplaysOnTheSimulatorFrameForFrame) {
    const TempFolder folder;
    session = must(Session::open({.runtime = RuntimeKind::openxr}));
    must(session->start_recording(folder / "recording.jsonl"));
    run_until([&] { return input().left().connected() && input().right().connected(); });
    settle();
    hold();
    wire(Hand::left).stick = {0.123F, -0.987F};
    wire(Hand::left).trackpad_force = wire(Hand::left).squeeze = 0.456F;
    send();
    for (const bool active : {false, true}) {
        wire(Hand::right).active = active;
        send();
    }
    expect_a_fresh_press_is_needed();
    Spy::fail_next("xrSyncActions", XR_SESSION_NOT_FOCUSED);
    settle();
    expect_a_fresh_press_is_needed();
    monado::kill();
    run_until([&] { return !session->connected(); });
    restart_runtime();
    settle();
    expect_a_fresh_press_is_needed();

    const std::vector<Told> live = std::exchange(history, {});
    session.reset();
    session = must(Session::open({.simulator = must(Simulator::create({.script = folder / "recording.jsonl"}))}));
    for (std::size_t frame = 0; frame < live.size(); ++frame) {
        step();
        ASSERT_EQ(history.back().session, live[frame].session) << "frame " << frame;
        ASSERT_EQ(history.back().input, live[frame].input) << "frame " << frame;
    }
}

}  // namespace
}  // namespace test
