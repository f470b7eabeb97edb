#include <functional>

#include <vergence/clutch.hpp>
#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "support/expect.hpp"

namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using glm::vec3;

constexpr Role hand = Role::right_hand;

class Clutched : public testing::Test {
public:
    Clutched() {
        move({0, 0, 0});
        step(2);
    }

    bool step(int frames = 1) {
        for (int frame = 0; frame < frames; ++frame) clutch.update(session.next_frame()->sample(hand), session.rig());
        return clutch.engaged();
    }

    bool move(vec3 by, float yaw = 0.0F) {
        must(user->move(hand, Pose{place += by, from_yaw(yaw)}));
        return step();
    }

    bool grip(bool closed) {
        closed ? user->press(hand, Control::grip) : user->release(hand, Control::grip);
        return step();
    }

    std::shared_ptr<Simulator> user = must(Simulator::create());
    Session session = must(Session::open({.simulator = user}));
    Clutch clutch = must(Clutch::create({{1, 2, 3}}, {.scale = 0.5F}));
    vec3 place{0.2F, 1.3F, -0.4F};
};

TEST_F(Clutched, FollowsFromWhereTheGripClosedInTheRigsAxesAndUnits) {
    must(session.rig().set_convention(Axes::z_up_x_forward(), 1000));
    EXPECT_FALSE(move({0.04F, 0, 0}));
    EXPECT_TRUE(grip(true));
    EXPECT_EQ(clutch.target().position, vec3(1, 2, 3));
    must(session.rig().turn(1.0F));  // As a snap turn would. The robot must not feel it.
    EXPECT_TRUE(move({0, 0.02F, -0.04F}, 0.2F));
    EXPECT_TRUE(close_to(clutch.target().position, vec3(21, 2, 13), 1e-3F));
    EXPECT_TRUE(close_to(clutch.target().orientation * vec3(1, 0, 0), vec3(std::cos(0.2F), std::sin(0.2F), 0)));

    must(clutch.set_scale(1));
    EXPECT_TRUE(move({0, 0.01F, 0}, 0.2F));
    EXPECT_FALSE(grip(false));
    move({0, 0.04F, 0});
    EXPECT_TRUE(grip(true));
    EXPECT_TRUE(close_to(clutch.target().position, vec3(21, 2, 23), 1e-3F));
}

TEST_F(Clutched, LetsGoAtEveryDoubtUntilTheGripIsClosedAfresh) {
    using enum ClutchRelease;
    const std::vector<std::pair<ClutchRelease, std::function<void(bool)>>> doubts{
        {not_tracked, [&](bool on) { user->set_tracked(hand, !on); }},
        {not_tracked, [&](bool on) { user->set_connected(hand, !on); }},
        {not_tracked, [&](bool on) { user->set_running(!on); }},
        {inferred, [&](bool on) { user->set_inferred(hand, on); }},
        {focus_lost, [&](bool on) { user->set_focus(!on); }},
        {recentered, [&](bool on) { on ? session.recenter() : void(); }},
        {recentered, [&](bool on) { on ? user->recenter() : void(); }},
        {jumped, [&](bool on) { must(user->move(hand, Pose{place += vec3(on ? 1 : 0, 0, 0)})); }},
        {jumped, [&](bool on) { must(user->move(hand, Pose{place, from_yaw(on ? 1.5F : 0.0F)})); }},
        {stale, [&](bool on) {
             for (int frame = 0; on && frame < 30; ++frame) session.next_frame();
         }}};
    for (const auto& [cause, set] : doubts) {
        SCOPED_TRACE(name(cause));
        ASSERT_TRUE(grip(true));
        const Pose target = clutch.target();
        set(true);
        EXPECT_FALSE(step());
        EXPECT_EQ(clutch.last_release(), cause);
        set(false);
        EXPECT_FALSE(step(200));
        EXPECT_FALSE(move({0.01F, 0, 0}));
        EXPECT_EQ(clutch.target(), target);
        grip(false);
        step();
    }
}

TEST_F(Clutched, LetsGoWhenTheFrameLoopStallsUnderAThreadThatSamples) {
    ASSERT_TRUE(grip(true));
    Sample sample = session.sample(hand, session.now());
    EXPECT_TRUE(clutch.update(sample));
    sample.controls_age = 201ms;
    EXPECT_FALSE(clutch.update(sample));
    EXPECT_EQ(clutch.last_release(), ClutchRelease::stale);
}

TEST_F(Clutched, AGripThatClosesWhileTheHandIsLostDoesNotCountWhenItIsFound) {
    user->set_tracked(hand, false);
    grip(true);
    user->set_tracked(hand, true);
    EXPECT_FALSE(step(5));
}

TEST(Clutch, RefusesWhatMakesNoSense) {
    for (const ClutchOptions& bad : {ClutchOptions{.scale = 0}, {.scale = NAN}, {.longest_gap = 0s}, {.slack = -1}})
        EXPECT_TRUE(fails_with(Clutch::create({}, bad), ErrorCode::invalid_argument));
    EXPECT_TRUE(fails_with(Clutch::create({vec3(NAN)}), ErrorCode::invalid_argument, "target"));
}

}  // namespace
}  // namespace test
