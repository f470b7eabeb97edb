#include "interaction/workshop.hpp"

namespace test {
namespace {

using namespace vergence;

class BareHands : public Workshop {
public:
    /// With its fingers forward and its palm down, turned by `turn`.
    static HandJoints fingers(float pinch, float grasp, glm::quat turn = {1, 0, 0, 0}) {
        detail::ControllerState state{find_profile("ext/hand_interaction_ext"), right};
        state.travel = {pinch, grasp};
        const Pose wrist{near_hand + vec3(0, 0.03F, 0.06F), turn};
        HandJoints joints =
            posed_hand(Hand::right, wrist * inverse(wrist_from_grip(Hand::right, {})), Controller(state));
        joints.source = JointSource::measured;
        return joints;
    }

    void show(const std::optional<HandJoints>& joints, int frames = 2) {
        must(user->set_joints(Hand::right, joints)), step(frames);
    }
};

TEST_F(BareHands, HoldOnThroughABlinkOfTheCamerasButNotForEver) {
    things[1] = {{near_hand}};
    show(fingers(0, 0));
    show(fingers(0, 1));
    ASSERT_TRUE(play.held(Hand::right));
    show(std::nullopt, 9);
    EXPECT_TRUE(frame->right().connected());
    EXPECT_FALSE(frame->motion(right));
    show(fingers(0, 1));
    EXPECT_EQ(count(Kind::released), 0);

    show(std::nullopt, 60);
    EXPECT_TRUE(last(Kind::released).cancelled);
    EXPECT_FALSE(frame->right().connected());
}

TEST_F(BareHands, TakeThePlaceOfAControllerThatIsConnectedButPutAway) {
    const auto kind = [&] { return frame->right().profile()->kind; };
    move(right, {near_hand});
    show(fingers(0, 0));
    EXPECT_EQ(kind(), ProfileKind::controller);
    press(right, Control::grip);
    user->set_tracked(right, false);
    step(2);
    EXPECT_EQ(kind(), ProfileKind::controller) << "it is still in use";
    release(right, Control::grip);
    EXPECT_EQ(kind(), ProfileKind::bare_hand);
    user->set_tracked(right, true);
    step();
    EXPECT_EQ(kind(), ProfileKind::controller);
}

TEST_F(BareHands, TeleportByPinchingTheAirButUseWhatTheyTouch) {
    things[1] = {{near_hand}};
    for (const float pinch : {0.0F, 1.0F, 0.0F}) show(fingers(pinch, 0), 15);
    EXPECT_EQ(count(Kind::used), 1);
    EXPECT_EQ(count(Kind::teleported), 0);

    things.clear();
    for (const float pinch : {0.0F, 1.0F, 0.0F}) show(fingers(pinch, 0), 15);
    EXPECT_EQ(count(Kind::teleported), 1);

    show(fingers(1, 0), 15);
    HandJoints fist = fingers(1, 1);
    for (const Finger finger : {Finger::thumb, Finger::index})
        fist.joints[HandJoints::tip_index(finger)] = fist.tip(Finger::middle);
    show(fist, 15);
    EXPECT_FALSE(frame->right().held(Alias::use));
    EXPECT_EQ(count(Kind::teleported), 1) << "closing the hand is not letting go";

    must(session.input().bind(Alias::pointer, AliasSource{Control::grip}));
    for (const float pinch : {0.0F, 1.0F, 0.0F}) show(fingers(pinch, 0), 15);
    EXPECT_EQ(count(Kind::teleported), 1) << "the program has chosen another way";
}

TEST_F(BareHands, OpenTheMenuByPinchingWithThePalmToTheFace) {
    int menus = 0;
    const Subscription counting =
        session.input().on(Alias::menu, [&](const InputEvent& event) { menus += event.kind == InputEvent::Kind::on; });
    const glm::quat palm_up = pitched(45) * glm::angleAxis(pi, vec3(0, 0, 1));
    move(Role::head, {{0.2F, 1.6F, 0}, pitched(-40)});
    for (const float pinch : {0.0F, 1.0F, 0.0F}) show(fingers(pinch, 0, palm_up), 15);
    EXPECT_EQ(menus, 1);
    EXPECT_TRUE(log.empty());
    for (const float pinch : {0.0F, 1.0F, 0.0F}) show(fingers(pinch, 0));
    EXPECT_EQ(menus, 1);
}

TEST_F(BareHands, PressAButtonWithTheIndexFinger) {
    const vec3 tip = fingers(0, 0).tip(Finger::index).pose.position;
    must(play.set_handling(
        1, {.mechanism = Mechanism{Mechanism::Kind::button, {tip - vec3(0, 0, 0.02F)}, {0, 0, -1}, 0, 0.01F}}));
    things[1] = {play.mechanism_pose(1).value()};
    HandJoints joints = fingers(0, 0);
    show(joints);
    for (Joint& joint : joints.joints) joint.pose.position.z -= 0.03F;
    show(joints);
    EXPECT_EQ(count(Kind::pressed), 1);
}

}  // namespace
}  // namespace test
