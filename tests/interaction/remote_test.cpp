#include <algorithm>

#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "interaction/yard.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "support/monado.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;
using Kind = InteractionEvent::Kind;

class MonadoUser : public testing::Test {
public:
    MonadoUser() {
        until([](const Frame& frame) { return frame.right().connected(); });
    }

    /// Sends the driver's state, and runs until it has had this effect.
    void until(const std::function<bool(const Frame&)>& condition) {
        remote.send();
        for (int frame = 0; frame < 3000; ++frame) {
            if (condition(session.next_frame().value())) return;
        }
        throw std::runtime_error("what the test waits for never happened");
    }

    InteractionEvent until(Kind kind) {
        const auto find = [&] { return std::ranges::find(interaction.events(), kind, &InteractionEvent::kind); };
        until([&](const Frame&) { return find() != interaction.events().end(); });
        return *find();
    }

    monado::Remote remote;
    monado::WireController& hand = remote.state.hands.right;
    Yard yard;
    Session session = must(Session::open({.runtime = RuntimeKind::openxr}));
    Interaction interaction = must(Interaction::create(yard.queries()));
    Subscription driving = session.drive(interaction);
};

TEST_F(MonadoUser, GrabsTeleportsAndThrows) {
    yard.balls[1] = {hand.pose.position};
    hand.squeeze = hand.squeeze_force = 1;
    EXPECT_EQ(until(Kind::grabbed).object, 1U);

    hand.stick_button.click = true;
    until([&](const Frame&) { return interaction.pointer(Hand::right).can_teleport; });
    hand.stick_button.click = false;
    const vec3 target = until(Kind::teleported).motion.pose.position;
    EXPECT_TRUE(close_to(target, {0.2F, 0, -4.62F}, 0.02F));
    EXPECT_TRUE(close_to(session.next_frame()->gaze()->origin, target + vec3(0, 1.6F, 0), 1e-4F));

    hand.stick = {-1, 0};
    until(Kind::turned);
    hand.velocity = {0, 2, -3};
    int moving = 0;
    until([&](const Frame& frame) { return frame.motion(Role::right_hand)->velocity->y > 1 && ++moving == 8; });
    hand.squeeze = hand.squeeze_force = 0;
    const InteractionEvent thrown = until(Kind::released);
    EXPECT_FALSE(thrown.cancelled);
    EXPECT_TRUE(close_to(*thrown.motion.velocity, {-1.5F, 2, -2.598F}, 1e-3F));
    EXPECT_LT(glm::distance(thrown.motion.pose.position, target), 1.5F);
}

TEST_F(MonadoUser, WalksUpToAWallHoldsWithBothHandsAndPullsALever) {
    monado::WireController& left = remote.state.hands.left;
    yard.wall_z = -1.2F;
    must(interaction.set_options({.comfort = {.moving = Moving::by_head}}));
    left.stick = {0, 1};
    int stopped = 0;
    until([&](const Frame& frame) { return frame.gaze()->origin.z < -0.8F && ++stopped == 20; });
    EXPECT_NEAR(session.rig().origin().position.z, -0.92F, 0.09F);
    left.stick = {};
    until([](const Frame& frame) { return frame.left().pad().y == 0; });
    session.rig() = {};

    yard.balls[1] = {{0, 1.3F, -0.5F}};
    must(interaction.set_handling(1, {.two_hands = TwoHands::scale}));
    const auto hold_at = [&](float x, float squeeze) {
        left.pose = Pose{{-x, 1.3F, -0.5F}};
        hand.pose = Pose{{x, 1.3F, -0.5F}};
        until([&](const Frame& frame) {
            return close_to(frame.motion(Role::left_hand)->pose.position, left.pose.position) &&
                   close_to(frame.motion(Role::right_hand)->pose.position, hand.pose.position);
        });
        left.squeeze = left.squeeze_force = hand.squeeze = hand.squeeze_force = squeeze;
        until([&](const Frame&) {
            return interaction.held(Hand::left).has_value() == (squeeze > 0) &&
                   interaction.held(Hand::right).has_value() == (squeeze > 0);
        });
    };
    hold_at(0.1F, 1);
    hold_at(0.25F, 1);
    EXPECT_NEAR(interaction.held(Hand::right)->scale, 2.5F, 1e-3F);
    hold_at(0.25F, 0);

    yard.balls[1] = {hand.pose.position};
    must(interaction.set_handling(
        1, {.mechanism = Mechanism{Mechanism::Kind::hinge, {{0.25F, 1, -0.5F}}, {1, 0, 0}, 0, 1, 0, 3}}));
    hand.squeeze = hand.squeeze_force = 1;
    until(Kind::grabbed);
    hand.pose = Pose{{0.25F, 1.3F, -0.3F}};
    EXPECT_NEAR(until(Kind::detent).value, std::atan2(0.2F, 0.3F), 1e-3F);
    hand.squeeze = hand.squeeze_force = 0;
    EXPECT_EQ(until(Kind::released).value, 0.5F);
}

TEST_F(MonadoUser, ABareHandHasJointsGrabsWithAFistAndIsRecorded) {
    const TempFolder folder;
    must(session.start_recording(folder / "run"));
    hand.hand_tracking = true;
    until([](const Frame& frame) { return frame.joints(Hand::right) != nullptr; });
    EXPECT_EQ(session.input().right().profile()->kind, ProfileKind::controller);

    hand.active = false;
    until([](const Frame& frame) {
        return frame.right().connected() && frame.right().profile()->kind == ProfileKind::bare_hand;
    });
    const HandJoints open = *session.next_frame()->joints(Hand::right);
    EXPECT_TRUE(close_to(open.wrist().pose.position, hand.pose.position, 1e-4F));
    EXPECT_GT(glm::distance(open.tip(Finger::middle).pose.position, hand.pose.position), 0.15F);
    EXPECT_FALSE(session.input().right().any_button());

    yard.balls[1] = open.grip(Hand::right);
    hand.curls.fill(1);
    EXPECT_EQ(until(Kind::grabbed).object, 1U);
    EXPECT_FALSE(session.input().right().held(Control::trigger));
    const HandJoints fist = *session.next_frame()->joints(Hand::right);
    hand.hand_tracking = false;
    EXPECT_TRUE(until(Kind::released).cancelled);

    const auto player = must(Simulator::create({.script = folder / "run"}));
    Session replay = must(Session::open({.simulator = player}));
    int fists = 0;
    for (std::uint64_t i = 0; i <= player->last_script_frame(); ++i) {
        const Frame frame = replay.next_frame().value();
        const HandJoints* const joints = frame.joints(Hand::right);
        fists += static_cast<int>(frame.right().held(Alias::grab) && joints != nullptr && *joints == fist);
    }
    EXPECT_GE(fists, 2);
}

TEST_F(MonadoUser, ThumbAndFingerTogetherAreTheTrigger) {
    // The remote driver only curls fingers, and its thumb never meets them, so its hand is posed further here.
    hand.hand_tracking = true;
    until([](const Frame& frame) { return frame.joints(Hand::right) != nullptr; });
    HandJoints joints = *session.next_frame()->joints(Hand::right);
    const auto user = must(Simulator::create());
    Session simulated = must(Session::open({.simulator = user}));
    const auto trigger_with = [&] {
        must(user->set_joints(Hand::right, joints));
        return simulated.next_frame()->right().just_pressed(Control::trigger);
    };
    EXPECT_FALSE(trigger_with());
    joints.joints[HandJoints::tip_index(Finger::thumb)].pose.position =
        joints.tip(Finger::index).pose.position + vec3(0, 0.02F, 0);
    EXPECT_TRUE(trigger_with());
    EXPECT_EQ(simulated.input().right().grip(), 0.0F);

    // A grip's -Z is towards the thumb's side of the hand.
    const vec3 across = joints.joints[HandJoints::tip_index(Finger::index) - 3].pose.position -
                        joints.joints[HandJoints::tip_index(Finger::little) - 3].pose.position;
    EXPECT_GT(glm::dot(joints.grip(Hand::right).orientation * vec3(0, 0, -1), glm::normalize(across)), 0.8F);
}

}  // namespace
}  // namespace test
