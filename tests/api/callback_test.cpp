#include <stdexcept>
#include <thread>

#include <gmock/gmock.h>

#include <vergence/openxr.hpp>

#include "api/simulated.hpp"

// What a program may do from inside its callbacks.
namespace test {
namespace {

using testing::HasSubstr;

struct Mine : std::runtime_error {
    Mine() : std::runtime_error("mine") {}
};

class Callbacks : public testing::Test {
public:
    Callbacks() {
        must(user->move(Role::right_hand, Pose{}));
        run_frames(*session, 2);
    }

    Subscription on_trigger(const std::function<void()>& handler) {
        return session->input().on(Control::trigger, InputEvent::Kind::press, [handler](auto&) { handler(); });
    }

    std::shared_ptr<Simulator> user = small_simulator();
    std::optional<Session> session = must(Session::open({.simulator = user}));
};

TEST_F(Callbacks, DestroyingTheSessionLeavesVrAndRunsNoMoreHandlers) {
    const auto leaving = on_trigger([&] { session.reset(); });
    const auto later = on_trigger([] { ADD_FAILURE(); });
    const auto poses = session->on_poses([](auto) { ADD_FAILURE(); });
    user->press(Role::right_hand, Control::trigger);
    EXPECT_FALSE(session->next_frame());
    EXPECT_FALSE(session);
    EXPECT_TRUE(Session::open({.simulator = user}));
}

TEST_F(Callbacks, AnExceptionComesOutOfNextFrameAndLosesNothing) {
    int others = 0;
    const auto faulty = on_trigger([] { throw Mine(); });
    const auto sound = on_trigger([&] { ++others; });
    const auto poses = session->on_poses([&](auto) { ++others; });
    user->press(Role::right_hand, Control::trigger);
    user->recenter();
    session->set_space(TrackingSpace::seated);
    EXPECT_THROW(std::ignore = session->next_frame(), Mine);
    EXPECT_EQ(others, 2);

    const Frame next = session->next_frame().value();
    EXPECT_EQ(next.index(), 3U);
    EXPECT_TRUE(next.right().held(Control::trigger) && next.right().just_pressed(Control::trigger));
    EXPECT_EQ(std::ranges::count(next.input_events(), InputEvent::Kind::press, &InputEvent::kind), 1);
    EXPECT_EQ(std::ranges::count(next.events(), SessionEvent::Kind::recentered, &SessionEvent::kind), 1);
}

TEST_F(Callbacks, TheLastFramesEventsOutliveAnException) {
    const auto faulty = session->on_event([](auto&) { throw Mine(); });
    session->request_exit();
    EXPECT_THROW(std::ignore = session->next_frame(), Mine);
    EXPECT_EQ(session->next_frame().value().events().back().kind, SessionEvent::Kind::exit_requested);
    EXPECT_FALSE(session->next_frame());
}

TEST_F(Callbacks, TheLogSinkMayEndASubscriptionJustBeforeItsHandlerRuns) {
    Subscription ended = session->on_event([](auto&) { ADD_FAILURE(); });
    set_log_sink([&](LogLevel, std::string_view) { ended.reset(); });
    user->set_running(false);
    run_frames(*session, 1);
    set_log_sink({});
}

TEST_F(Callbacks, OpeningAgainInAHandlerSaysWhenItCanBeDone) {
    const auto restarting = on_trigger([&] {
        session->close();
        EXPECT_TRUE(
            fails_with(Session::open({.simulator = user}), ErrorCode::call_order, "when its next_frame returns"));
    });
    user->press(Role::right_hand, Control::trigger);
    EXPECT_FALSE(session->next_frame());
}

TEST(Callback, AClickIsSeenOnceThroughAnExceptionAndAPlaceholder) {
    const vulkan::Device device = simulator_device();
    Session session = must(Session::open({.graphics = device.graphics(), .simulator = small_simulator()}));
    Overlay card = must(session.add_overlay("card", {.mouse_input = true}));
    must(card.show(card_pixels({8, 8})));
    const auto faulty = card.on_mouse([](const MouseEvent& event) {
        if (event.kind == MouseEvent::Kind::button_down) throw Mine();
    });
    const auto clicks = [&] {
        return std::ranges::count(card.mouse_events(), MouseEvent::Kind::button_down, &MouseEvent::kind);
    };
    session.set_desktop_pointer({.ray = Ray{{0, 1.6F, 0}}, .pressed = true});
    EXPECT_THROW(std::ignore = session.next_frame(), Mine);
    const Frame held = session.next_frame().value();
    EXPECT_EQ(clicks(), 1);

    session.request_exit();
    const Frame placeholder = session.next_frame().value();
    EXPECT_EQ(clicks(), 0);
    EXPECT_EQ(placeholder.events().back().kind, SessionEvent::Kind::exit_requested);
}

TEST(Callback, ABlockingLoadMayReportFromOtherThreadsAndAfterwards) {
    const vulkan::Device device = simulator_device();
    Session session = must(Session::open({.graphics = device.graphics(), .simulator = small_simulator()}));
    ReportProgress kept;
    const auto load = [&](const ReportProgress& report) -> Result<> {
        kept = report;
        const Time before = session.now();
        {
            const std::jthread first([&] { report(0.25F); });
            const std::jthread second([&] { report(0.5F); });
        }
        EXPECT_EQ(session.now(), before);
        EXPECT_EQ(session.transitions().progress(), 0.5F);
        return {};
    };
    must(session.transitions().start({.blocking = load}, {.times = {0s, 0s, 0s, 0s, 0s}, .progress_bar = false}));
    run_frames(session, 5);
    EXPECT_FALSE(kept(1.0F));
}

TEST_F(Callbacks, ASecondExceptionIsLogged) {
    const Warnings warnings;
    const auto first = on_trigger([] { throw Mine(); });
    const auto second = session->on_poses([](auto) { throw std::logic_error("the second"); });
    user->press(Role::right_hand, Control::trigger);
    EXPECT_THROW(std::ignore = session->next_frame(), Mine);
    EXPECT_THAT(warnings.lines, testing::ElementsAre(HasSubstr("the second")));
}

TEST_F(Callbacks, NextFrameInsideAHandlerIsRefused) {
    Result<> inner;
    const auto asking = on_trigger([&] { inner = session->next_frame().value().submit(); });
    user->press(Role::right_hand, Control::trigger);
    run_frames(*session, 1);
    EXPECT_TRUE(fails_with(inner, ErrorCode::call_order, "handlers"));
}

TEST_F(Callbacks, AQueryMayThrowOrDestroyItsInteraction) {
    std::optional<Interaction> play;
    int calls = 0;
    play = must(Interaction::create({.overlap = [&](glm::vec3, float) -> std::optional<Contact> {
        if (++calls == 1) throw Mine();
        play.reset();
        return std::nullopt;
    }}));
    const auto driving = session->drive(*play);
    EXPECT_THROW(std::ignore = session->next_frame(), Mine);
    run_frames(*session, 3);
    EXPECT_EQ(calls, 2);
}

TEST(Callback, AnInputOfOnesOwnFinishesItsUpdateBeforeItThrows) {
    std::optional<Input> input(std::in_place);
    const Device hand{.role = Role::left_hand, .connected = true, .profile = &profiles().front()};
    const auto faulty = input->on([&](auto&) {
        input.reset();
        throw Mine();
    });
    EXPECT_THROW(input->update({&hand, 1}, true, {}), Mine);
}

TEST(Callback, EachPartOfALoadMayCloseTheSessionFromItsThread) {
    const vulkan::Device device = simulator_device();
    const auto user = small_simulator();
    for (int part = 0; part < 5; ++part) {
        Session session = must(Session::open({.graphics = device.graphics(), .simulator = user}));
        std::atomic<int> last = -1;
        const auto reach = [&](int reached) -> Result<> {
            last = reached;
            if (reached == part) session.close();
            return {};
        };
        must(session.transitions().start({.work = [&](auto&) { return reach(0); },
                                          .blocking = [&](auto&) { return reach(1); },
                                          .step = [&] { return reach(2).map([] { return 1.0F; }); },
                                          .warm_up = [&] { return reach(3); },
                                          .swap = [&] { must(reach(4)); }},
                                         {.times = {.fade_out = 0s}, .progress_bar = false}));
        for (int frames = 0; session.next_frame(); ++frames) ASSERT_LT(frames, 10);
        EXPECT_EQ(last, part);
    }
}

TEST(CallbackOnMonado, OpenXrExtrasMayThrowAndClose) {
    Program program(monado_room());
    const auto extras = std::make_shared<openxr::Extras>();
    extras->on_connect = [](auto&) -> Result<openxr::OwnActions> { throw Mine(); };
    EXPECT_THROW(std::ignore = program.try_open({.openxr = extras}), Mine);

    int events = 0;
    extras->on_connect = {};
    extras->on_event = [&](auto&) {
        if (++events == 1) throw Mine();
        if (events == 4) program.session->close();
    };
    extras->on_disconnect = [](auto&) { throw Mine(); };
    const Warnings warnings;
    must(program.try_open({.openxr = extras}));
    EXPECT_THROW(std::ignore = program.session->next_frame(), Mine);
    while (auto frame = program.session->next_frame()) must(frame->submit());
    EXPECT_THAT(warnings.lines, testing::ElementsAre(HasSubstr("mine")));
    program.open();
}

}  // namespace
}  // namespace test
