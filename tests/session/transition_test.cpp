#include <algorithm>
#include <atomic>
#include <latch>
#include <thread>

#include <vergence/simulator.hpp>

#include "session/program.hpp"
#include "support/command.hpp"

namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using glm::vec3;
using Kind = TransitionEvent::Kind;

constexpr vec3 ahead(0, 1.6F, -5);
constexpr TransitionTimes instant{0s, 0s, 0s, 0s, 0s};
constexpr TransitionTimes quick{60ms, 60ms, 0s, 60ms, 30ms};

/// Notes a program's transition events.
class Watcher {
public:
    explicit Watcher(Program& program)
        : program_(program),
          subscription_(
              program.session->transitions().on([this](const TransitionEvent& event) { events.push_back(event); })) {}

    /// Runs to the end of one transition, which must have had each event once.
    TransitionEvent finish() {
        program_.run_until([](const Frame& frame) {
            return std::ranges::count(frame.transition_events(), Kind::finished, &TransitionEvent::kind) != 0;
        });
        program_.step(2);
        EXPECT_TRUE(std::ranges::equal(events, std::array{Kind::started, Kind::fade_out, Kind::fade_in, Kind::finished},
                                       {}, &TransitionEvent::kind));
        EXPECT_EQ(program_.session->transitions().state(), TransitionState::idle);
        return std::exchange(events, {}).back();
    }

    std::vector<TransitionEvent> events;

private:
    Program& program_;
    Subscription subscription_;
};

Load stuck_at(const float& share) {
    return {.step = [&share]() -> Result<float> { return share; }};
}

TEST_P(Contract, AHalfDoneFadeIsHalfInLinearLightAndClearsAgain) {
    picture = [](const View&) { return std::vector<Painter::Patch>{{{}, glm::vec4(1.0F)}}; };
    open();
    must(session->transitions().fade_to({1, 0, 0, 0.5F}, 50ms));
    EXPECT_TRUE(shows(sees({{ahead, {255, 188, 188}}, {{3, 4, -5}, {255, 188, 188}}})));
    must(session->transitions().fade_to({0, 0, 0, 0}, 0s));
    EXPECT_TRUE(shows(sees({{ahead, Color(255.0F)}})));
    EXPECT_FALSE(session->transitions().fade_to({0, 0, 0, NAN}, 1s));
}

TEST_P(Contract, ATransitionLoadsBehindItsPictureAndBarAndSwapsOnlyWhenHidden) {
    open();
    Watcher watcher(*this);
    Transitions& transitions = session->transitions();
    float share = 0.0F;
    std::string order;
    std::thread::id worker;
    Load load = stuck_at(share);
    load.work = [&](const ReportProgress&) { return worker = std::this_thread::get_id(), Result<>{}; };
    load.warm_up = [&] { return order += 'w', Result<>{}; };
    load.swap = [&] { order += transitions.state() == TransitionState::loading ? 's' : '!'; };
    must(transitions.start(load, {.times = quick,
                                  .backdrop = {{0, 0, 1}},
                                  .picture = card_pixels({120, 20}),
                                  .bar_empty = filled({30, 3}, {255, 255, 255, 255}),
                                  .bar_full = filled({30, 3}, {255, 0, 255, 255})}));
    EXPECT_TRUE(fails_with(transitions.start({}), ErrorCode::call_order));
    EXPECT_NE(next().stereo(), nullptr);

    share = 0.5F;
    run_until([&](const Frame& frame) { return frame.views().empty() && transitions.progress() == 0.75F; });
    EXPECT_TRUE(shows(sees({{{0, 3.5F, -5}, {0, 0, 255}},
                            {{-2.5F, 2.15F, -5}, {255, 0, 0}},
                            {{2.5F, 1.65F, -5}, {255, 255, 0}},
                            {{0.6F, 1.0F, -5}, {255, 0, 255}},
                            {{0.9F, 1.0F, -5}, Color(255.0F)}})));
    EXPECT_EQ(order, "");

    share = 1.0F;
    EXPECT_EQ(watcher.finish().result, TransitionResult::ok);
    EXPECT_EQ(order, "ws");
    EXPECT_NE(worker, std::this_thread::get_id());
    EXPECT_FALSE(session->find_overlay("vergence.progress_bar"));
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_P(Contract, ASkyboxOfSixFacesOrAPanoramaOrAGridSurroundsTheUser) {
    open();
    Watcher watcher(*this);
    const float never = 0.0F;
    const auto behind = [&](Backdrop backdrop, const std::function<void()>& look) {
        must(session->transitions().start(stuck_at(never),
                                          {.times = instant, .backdrop = std::move(backdrop), .progress_bar = false}));
        look();
        session->transitions().cancel();
        EXPECT_EQ(watcher.finish().result, TransitionResult::cancelled);
    };
    const auto upright = sees({{{-2.5F, 4, -5}, {255, 0, 0}},
                               {{2.5F, 4, -5}, {0, 255, 0}},
                               {{-2.5F, -0.8F, -5}, {0, 0, 255}},
                               {ahead, Color(128.0F)}});

    const std::array<glm::quat, 6> looks{from_yaw(0),
                                         from_yaw(3.14159F),
                                         from_yaw(1.5708F),
                                         from_yaw(-1.5708F),
                                         glm::quat(vec3(1.5708F, 0, 0)),
                                         glm::quat(vec3(-1.5708F, 0, 0))};
    for (std::size_t face = 0; face < looks.size(); ++face) {
        std::vector<Pixels> faces(6, filled({4, 4}, {0, 0, 0, 255}));
        faces[face] = card_pixels({64, 64});
        room->move(Role::head, {{{0, 1.6F, 0}, looks[face]}});
        behind({.skybox = faces}, [&] { EXPECT_TRUE(shows(upright)) << "face " << face; });
    }
    room->move(Role::head, {{{0, 1.6F, 0}}});
    behind({.skybox = {card_pixels({256, 128})}}, [&] {
        EXPECT_TRUE(
            shows(sees({{{-1, 4.7F, -5}, {255, 0, 0}}, {{1, -1.5F, -5}, {255, 255, 0}}, {ahead, Color(128.0F)}})));
    });
    behind({.color = {1, 0, 0}, .grid = true}, [&] {
        EXPECT_TRUE(shows([&](const Pixels& seen) {
            return testing::AssertionResult(seen_at(seen, Eye::left, {0, 0, -2.5F}).g > 40 &&
                                            seen_at(seen, Eye::left, {0.5F, 0, -2.5F}) == Color(255, 0, 0));
        }));
    });
    EXPECT_FALSE(session->transitions().start({}, {.backdrop = {.skybox = {Pixels{}, Pixels{}}}}));
    EXPECT_FALSE(session->transitions().start({}, {.bar_panel = {.width = 0}}));
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_P(Contract, EveryKindOfFailureEndsWithOneResultTheOldSceneAndTheCause) {
    open();
    Watcher watcher(*this);
    const auto refuse = [] { return fail(ErrorCode::bad_file, "no luck"); };
    for (Load load :
         std::vector<Load>{{.work = [&](const ReportProgress& report) -> Result<> { return report(0.4F), refuse(); }},
                           {.work = [](const ReportProgress&) -> Result<> { throw std::runtime_error("no luck"); }},
                           {.blocking = [](const ReportProgress&) -> Result<> { throw std::runtime_error("no luck"); }},
                           {.step = [&]() -> Result<float> { return refuse(); }},
                           {.warm_up = []() -> Result<> { throw std::runtime_error("no luck"); }}}) {
        load.swap = [] { ADD_FAILURE() << "it swapped"; };
        must(session->transitions().start(load, {.times = quick}));
        const TransitionEvent end = watcher.finish();
        EXPECT_EQ(end.result, TransitionResult::failed);
        EXPECT_EQ(end.error.value().message, "no luck");
    }
    EXPECT_TRUE(session->find_overlay("vergence.failure"));
    EXPECT_TRUE(shows(sees({{{0.22F, 1.3F, -0.8F}, {30, 33, 41}}, {{-2, 4, -5}, {255, 0, 0}}})));

    must(session->transitions().hand_over({"/no/such/program"}, {.times = quick, .show_failure_for = 50ms}));
    EXPECT_TRUE(watcher.finish().error.value().message.starts_with("/no/such/program: cannot start it"));
    EXPECT_TRUE(shows(is_stereo_card));
    EXPECT_EQ(count(SessionEvent::Kind::exit_requested), 0);
}

TEST_P(Contract, ATransitionOutlivesTheRuntime) {
    open();
    Watcher watcher(*this);
    float share = 0.0F;
    must(session->transitions().start(stuck_at(share),
                                      {.times = quick, .backdrop = {{0, 1, 0}, true}, .caption = "Ünïcode"}));
    step(3);
    room->kill_runtime();
    run_until(SessionEvent::Kind::runtime_lost);
    room->start_runtime();
    run_until(SessionEvent::Kind::focus_gained);
    EXPECT_TRUE(shows(sees({{{0, 4, -5}, {0, 255, 0}}})));
    share = 1.0F;
    EXPECT_EQ(watcher.finish().result, TransitionResult::ok);
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_P(Contract, ABlockingLoadKeepsFramesComingAndLosesNoEvent) {
    open();
    Watcher watcher(*this);
    room->set_trigger(Hand::left, 1);
    run_until([](const Frame& frame) { return frame.left().held(Control::trigger); });
    const Check bar_is_half = sees({{{-0.3F, 1.0F, -5}, {255, 0, 255}}, {{0.3F, 1.0F, -5}, Color(255.0F)}});
    const auto blocking = [&](const ReportProgress& report) -> Result<> {
        room->set_trigger(Hand::left, 0);
        EXPECT_TRUE(eventually([&] { return report(0.5F) && bar_is_half(room->look()); }));
        return {};
    };
    must(session->transitions().start({.blocking = blocking}, {.times = instant,
                                                               .bar_empty = filled({30, 3}, glm::u8vec4(255)),
                                                               .bar_full = filled({30, 3}, {255, 0, 255, 255})}));
    step();
    EXPECT_TRUE(next().left().just_released(Control::trigger));
    EXPECT_EQ(watcher.events.back().kind, Kind::finished);
    EXPECT_EQ(watcher.events.back().result, TransitionResult::ok);
}

/// On the real-time clock, as a real runtime has it, frames do not wait for a load.
class RealTime : public testing::Test {
public:
    vulkan::Device device = must(vulkan::Device::create({.runtime = RuntimeKind::simulator}));
    std::shared_ptr<Simulator> simulator =
        must(Simulator::create({.eye_size = Extent{16, 16}, .clock = SimulatorClock::real_time}));
    Session session = must(Session::open({.graphics = device.graphics(), .simulator = simulator}));

    bool reaches(TransitionState state) {
        for (int frame = 0; frame < 3000 && session.transitions().state() != state; ++frame)
            must(session.next_frame()->submit());
        return session.transitions().state() == state;
    }
};

TEST_F(RealTime, FramesGoOnWhileAWorkerIsStuckAndACancelShowsTheSceneBeforeItReturns) {
    simulator->set_tracked(Role::head, false);
    std::latch let_go(1);
    std::atomic<bool> was_told = false;
    must(session.transitions().start(
        {.work = [&](const ReportProgress& report) { return let_go.wait(), was_told = !report(0.5F), Result<>{}; }},
        {.times = quick}));
    EXPECT_TRUE(reaches(TransitionState::loading));
    simulator->set_tracked(Role::head, true);
    session.transitions().cancel();
    for (int frame = 0; frame < 20; ++frame) EXPECT_EQ(session.next_frame()->views().size(), 2U);
    EXPECT_EQ(session.transitions().state(), TransitionState::fading_in);
    let_go.count_down();
    EXPECT_TRUE(reaches(TransitionState::idle));
    EXPECT_TRUE(was_told);
}

TEST_F(RealTime, ClosingTheSessionStopsTheWorker) {
    std::atomic<bool> returned = false;
    const auto work = [&](const ReportProgress& report) {
        while (report(0.1F)) std::this_thread::yield();
        returned = true;
        return Result<>{};
    };
    must(session.transitions().start({.work = work}));
    {
        const Session closed = std::move(session);
    }
    EXPECT_TRUE(returned);
}

TEST_F(RealTime, AnExitInMidLoadStillGivesOneResult) {
    const auto until_cancelled = [this](const ReportProgress& report) {
        while (report(0.1F)) simulator->request_exit();
        return Result<>{};
    };
    for (const Load& load : {Load{.work = until_cancelled}, Load{.blocking = until_cancelled}}) {
        std::vector<TransitionEvent> events;
        must(session.transitions().start(load, {.times = quick}));
        while (const auto frame = session.next_frame())
            events.insert(events.end(), frame->transition_events().begin(), frame->transition_events().end());
        ASSERT_EQ(events.size(), 4U);
        EXPECT_EQ(events.back().result, TransitionResult::cancelled);
        {
            const Session closed = std::move(session);
        }
        session = must(Session::open({.graphics = device.graphics(), .simulator = simulator}));
    }
}

TEST_F(RealTime, TheLoadingScreenStaysAheadWhenTheSpaceChanges) {
    const float never = 0.0F;
    must(session.transitions().start(stuck_at(never), {.times = instant}));
    EXPECT_TRUE(reaches(TransitionState::loading));
    session.set_space(TrackingSpace::seated);
    session.next_frame();
    EXPECT_TRUE(close_to(session.find_overlay("vergence.progress_bar")->shape()->centre.position, {0, -0.6F, -5}));
}

TEST_F(RealTime, HandingOverStartsAProgramWithNoShellAndThenExits) {
    const TempFolder folder;
    const Arguments arguments{"input", "--runtime", "sim", "--headless", "--frames", "1", "--record", "a b; $HOME"};
    must(session.transitions().hand_over({VERGENCE_COMMAND, arguments, folder / ""}, {.times = quick}));
    EXPECT_TRUE(reaches(TransitionState::idle));
    EXPECT_EQ(session.next_frame()->events().back().kind, SessionEvent::Kind::exit_requested);
    EXPECT_FALSE(session.next_frame());
    EXPECT_TRUE(eventually([&] { return exists(folder / "a b; $HOME"); }));
}

}  // namespace
}  // namespace test
