#include <algorithm>
#include <numbers>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "interaction/yard.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;
using Kind = InteractionEvent::Kind;

constexpr float pi = std::numbers::pi_v<float>;
constexpr Role right = Role::right_hand;
constexpr vec3 grip(0.2F, 1.3F, -0.4F);

class Playing : public testing::Test {
public:
    Playing() {
        must(user->move(right, Pose{grip}));
        step();
    }

    /// Moves held things as a program would, and gives the names of the events.
    std::string step(int frames = 1) {
        std::string names;
        while (frames-- > 0) {
            head = session.next_frame()->gaze().value_or(Ray{}).origin;
            for (const InteractionEvent& event : interaction.events()) {
                names.append(names.empty() ? "" : " ").append(name(event.kind)).append(event.cancelled ? "!" : "");
                last[event.kind] = event;
            }
            for (const Hand hand : both_hands) {
                if (const auto held = interaction.held(hand)) yard.balls[held->object] = held->pose;
            }
        }
        return names;
    }

    std::string press(Control control, Role role = right) { return user->press(role, control), step(); }
    std::string release(Control control, Role role = right) { return user->release(role, control), step(); }

    void pick_up(vec3 offset = vec3(0.0F)) {
        yard.balls[1] = session.rig().to_world(Pose{grip + offset});
        step();
        ASSERT_EQ(press(Control::grip), "grabbed");
    }

    /// Gives where the pointer was.
    vec3 point_and_let_go() {
        press(Control::pad);
        const vec3 target = interaction.pointer(Hand::right).points.back();
        release(Control::pad);
        step(25);
        return target;
    }

    Yard yard;
    std::shared_ptr<Simulator> user = must(Simulator::create());
    Session session = must(Session::open({.simulator = user}));
    Interaction interaction = must(Interaction::create(yard.queries()));
    Subscription driving = session.drive(interaction);
    std::map<InteractionEvent::Kind, InteractionEvent> last;
    vec3 head{0.0F};
};

TEST(Teleport, SolvesTheMoveAndTheTurnTogether) {
    Rig rig;
    must(teleport(rig, {1, 0, 0}, {10, 0, 0}, pi));
    EXPECT_TRUE(close_to(rig.origin().position, {11, 0, 0}));
    EXPECT_FALSE(teleport(rig, {1, 0, 0}, {NAN, 0, 0}, 1));
    EXPECT_TRUE(close_to(rig.to_world(vec3(1, 1.6F, 0)), {10, 1.6F, 0}));
}

TEST_F(Playing, ALaserEntersLeavesAndSelects) {
    interaction = must(Interaction::create(yard.queries(), {.pointer = PointerShape::laser}));
    EXPECT_EQ(press(Control::pad), "pointer_enter");
    ASSERT_EQ(interaction.pointer(Hand::right).points.size(), 2U);
    EXPECT_TRUE(close_to(interaction.pointer(Hand::right).points.back(), {0.2F, 1.3F, -8}));
    EXPECT_FALSE(interaction.pointer(Hand::right).can_teleport);
    must(user->move(right, Pose{grip, from_yaw(pi)}));
    EXPECT_EQ(step(), "pointer_leave");
    must(user->move(right, Pose{grip}));
    step();
    EXPECT_EQ(release(Control::pad), "select pointer_leave");
    EXPECT_EQ(last[Kind::select].object, Yard::wall);
    EXPECT_TRUE(interaction.pointer(Hand::right).points.empty());
    EXPECT_EQ(step(25), "");
}

TEST_F(Playing, TheHeadLandsOverTheTargetInTheDarkInAnyAxesAndSpace) {
    must(yard.convention.set_convention(Axes::z_up_left_handed(), 100));
    session.rig() = yard.convention;
    must(user->move(Role::head, Pose{{1, 1.7F, 0.5F}}));
    session.set_space(TrackingSpace::seated);
    must(session.rig().move({0, 0, 160}));
    step();

    press(Control::pad);
    const PointerLine line = interaction.pointer(Hand::right);
    const vec3 target = line.hit.value().point;
    EXPECT_TRUE(line.can_teleport);
    EXPECT_TRUE(close_to(target, {452, 20, 0}, 2));  // 8 m/s for the 0.515 s that a fall of 1.3 m takes.
    EXPECT_EQ(release(Control::pad), "select");
    for (int frame = 0; frame < 20 && step() != "teleported"; ++frame)
        EXPECT_TRUE(close_to(head, {-50, 100, 170}, 0.01F));
    EXPECT_EQ(interaction.blink(), 1.0F);
    EXPECT_TRUE(close_to(head, target + vec3(0, 0, 170), 0.01F));
    step(20);
    EXPECT_EQ(interaction.blink(), 0.0F);
}

TEST_F(Playing, NobodyTeleportsOntoASlopeOrForbiddenGroundIntoAWallOrThroughOne) {
    const Yard open = yard;
    for (const auto& spoil : std::vector<std::function<void()>>{
             [&] { yard.floor_normal = glm::normalize(vec3(1, 1, 0)); }, [&] { yard.walkable = false; },
             [&] { yard.wall_z = -4.6F; }, [&] { yard.wall_z = -3; }, [&] { yard.wall_z = -0.2F; },
             [&] { yard.floor_normal = vec3(NAN); }}) {
        yard = open;
        spoil();
        point_and_let_go();
        EXPECT_EQ(session.rig().origin(), Pose{});
    }
    yard = open;
    const vec3 target = point_and_let_go();
    EXPECT_TRUE(close_to(head, target + vec3(0, 1.6F, 0)));
}

TEST_F(Playing, ASeatedUserCanKeepAStandingHeightThroughATeleport) {
    must(user->move(Role::head, Pose{{0, 1.2F, 0}}));
    must(session.set_ground_height(-0.4F));
    const vec3 target = point_and_let_go();
    EXPECT_TRUE(close_to(head, target + vec3(0, 1.6F, 0)));
}

TEST_F(Playing, ACancelledPointerNeverTeleports) {
    press(Control::pad);
    user->set_focus(false);
    EXPECT_EQ(step(30), "");
    EXPECT_EQ(session.rig().origin(), Pose{});
}

TEST_F(Playing, SnapTurnsPivotOnTheHeadAndATrackpadsSideDoesNotTeleport) {
    must(user->move(Role::head, Pose{{1, 1.6F, 2}}));
    EXPECT_EQ(press(Control::dpad_left), "turned");
    EXPECT_TRUE(close_to(head, {1, 1.6F, 2}));
    EXPECT_NEAR(yaw_of(session.rig().origin().orientation), pi / 6, 1e-6);
    release(Control::dpad_left);

    must(user->set_profile(right, "htc/vive_controller"));
    step();
    EXPECT_EQ(press(Control::dpad_right), "turned");
    EXPECT_EQ(release(Control::dpad_right), "");
    EXPECT_EQ(step(25), "");
    EXPECT_TRUE(close_to(session.rig().origin().position, vec3(0.0F)));
}

TEST_F(Playing, AGrabKeepsItsOffsetAndPassesFromHandToHand) {
    pick_up({0.05F, 0, 0});
    must(user->move(right, Pose{{0, 1, 0}, from_yaw(pi / 2)}));
    must(user->move(Role::left_hand, Pose{{0, 1.02F, -0.1F}}));
    EXPECT_EQ(step(2), "touched");
    EXPECT_TRUE(close_to(yard.balls[1].position, {0, 1, -0.05F}));

    EXPECT_EQ(press(Control::grip, Role::left_hand), "released! grabbed");
    EXPECT_FALSE(interaction.held(Hand::right));
    must(user->move(Role::left_hand, Pose{{-1, 1.02F, -0.1F}}));
    EXPECT_EQ(release(Control::grip), "");
    EXPECT_EQ(step(), "untouched");
    EXPECT_TRUE(close_to(yard.balls[1].position, {-1, 1, -0.05F}));
}

TEST_F(Playing, UseActsOnWhatIsTouchedOrHeldAndEndsWhenThatIsRemoved) {
    EXPECT_EQ(press(Control::trigger), "");
    EXPECT_EQ(release(Control::trigger), "");
    yard.balls[1] = {grip};
    EXPECT_EQ(press(Control::trigger), "touched used");
    EXPECT_EQ(release(Control::trigger), "unused");
    press(Control::grip);
    EXPECT_EQ(press(Control::trigger), "used");
    yard.balls.clear();
    EXPECT_EQ(step(), "unused! released! untouched");
    EXPECT_EQ(release(Control::grip), "");
    EXPECT_EQ(release(Control::trigger), "");
}

TEST_F(Playing, AThrowIsTurnedAndScaledWithTheRigButItsSpinIsNotScaled) {
    for (const auto& [yaw, scale, velocity, spin] : {std::tuple{pi, 1.0F, vec3(0, 0, 3), vec3(-2, 0, 0)},
                                                     {pi / 2, 1.0F, vec3(-3, 0, 0), vec3(0, 0, -2)},
                                                     {0.0F, 5.0F, vec3(0, 0, -15), vec3(2, 0, 0)}}) {
        must(session.rig().set_origin({{}, from_yaw(yaw)}));
        must(session.rig().set_scale(scale));
        must(user->move(right, Motion{{grip}, vec3(0, 0, -3), vec3(2, 0, 0)}));
        pick_up();
        EXPECT_EQ(step(5), "");
        EXPECT_EQ(release(Control::grip), "released");
        EXPECT_TRUE(close_to(*last[Kind::released].motion.velocity, velocity, 1e-4F));
        EXPECT_TRUE(close_to(*last[Kind::released].motion.angular_velocity, spin));
    }
}

TEST_F(Playing, WithoutRatesAThrowComesFromPosesWithTheLeverArm) {
    pick_up({0, 0.1F, 0});
    for (int frame = 1; frame <= 9; ++frame) {
        const float time = static_cast<float>(frame) / 90;
        must(user->move(right, Pose{grip + vec3(time, 0, 0), glm::angleAxis(-5 * time, vec3(1, 0, 0))}));
        frame < 9 ? step() : release(Control::grip);
    }
    EXPECT_TRUE(close_to(*last[Kind::released].motion.angular_velocity, {-5, 0, 0}, 1e-3F));
    EXPECT_TRUE(
        close_to(*last[Kind::released].motion.velocity, {1, -0.5F * std::sin(0.5F), -0.5F * std::cos(0.5F)}, 1e-3F));
}

TEST_F(Playing, TeleportingRecenteringAndFindingAHandThrowNothing) {
    const auto is_dropped = [&] {
        return release(Control::grip).starts_with("released") &&
               close_to(*last[Kind::released].motion.velocity, vec3(0.0F));
    };
    pick_up();
    press(Control::pad);
    release(Control::pad);
    for (int frame = 0; frame < 20 && step() != "teleported"; ++frame) continue;
    EXPECT_TRUE(close_to(yard.balls[1].position, last[Kind::teleported].motion.pose.position + grip));
    EXPECT_TRUE(is_dropped());

    pick_up();
    must(user->move(Role::head, Pose{{2, 1.6F, 0}}));
    session.recenter();
    EXPECT_TRUE(is_dropped());

    must(user->move(right, Pose{grip + vec3(2, 0, 0)}));
    pick_up();
    user->set_tracked(right, false);
    EXPECT_EQ(step(), "");
    must(user->move(right, Pose{{5, 1, 0}}));
    user->set_tracked(right, true);
    EXPECT_TRUE(is_dropped());
}

TEST_F(Playing, LosingFocusOrBeingSwitchedOffDropsAndNeverThrows) {
    must(user->move(right, Motion{{grip}, vec3(0, 0, -9)}));
    pick_up();
    user->set_focus(false);
    EXPECT_EQ(step(), "released! untouched");
    EXPECT_EQ(last[Kind::released].motion.velocity, vec3(0.0F));
    user->set_focus(true);
    release(Control::grip);

    pick_up();
    press(Control::pad);
    release(Control::pad);
    interaction.set_enabled(false);
    EXPECT_EQ(step(30), "released! untouched");
    EXPECT_EQ(session.rig().origin(), Pose{});
    EXPECT_EQ(interaction.blink(), 0.0F);
}

TEST_F(Playing, PosesThatAreNotFiniteReachNeitherTheRigNorAResult) {
    pick_up();
    press(Control::pad);
    const Motion broken{{vec3(NAN)}, vec3(NAN)};
    const std::array devices{Device{.role = Role::head, .connected = true, .motion = broken},
                             Device{.role = right, .connected = true, .motion = broken, .aim = broken.pose}};
    interaction.update({devices}, session.input(), session.rig());
    EXPECT_TRUE(is_valid(interaction.held(Hand::right)->pose));
    EXPECT_TRUE(interaction.pointer(Hand::right).points.empty());
    EXPECT_EQ(session.rig().origin(), Pose{});
    EXPECT_FALSE(Interaction::create({}, {.touch_radius = NAN}));
}

}  // namespace
}  // namespace test
