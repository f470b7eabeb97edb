#include "interaction/workshop.hpp"

namespace test {
namespace {

using namespace vergence;

class Mechanisms : public Workshop {
public:
    /// Thing 1, at the hand.
    void add(Mechanism mechanism, vec3 half = vec3(0.02F)) {
        if (mechanism.mount == 0) mechanism.rest = {near_hand};
        must(play.set_handling(1, {.mechanism = mechanism}));
        things[1] = {play.mechanism_pose(1).value(), half};
    }

    float value() const { return play.value(1).value(); }

    /// On a lever that turns about X, at 20 cm.
    static Pose on_lever(float radians) { return {near_hand + 0.2F * vec3(0, std::cos(radians), std::sin(radians))}; }
};

TEST_F(Mechanisms, ASliderGoesAlongItsAxisToItsLimitsAndWaitsForTheHandThere) {
    add({.kind = Mechanism::Kind::slider, .axis = {0, 0, 2}, .most = 0.3F});
    grab(right, {near_hand});
    slide(right, {near_hand + vec3(0.2F, 0.1F, 0.1F)});
    EXPECT_TRUE(close_to(things[1].pose.position, near_hand + vec3(0, 0, 0.1F)));
    EXPECT_FALSE(user->vibration(right));
    slide(right, {near_hand + vec3(0, 0, 0.5F)});
    EXPECT_EQ(value(), 0.3F);
    EXPECT_EQ(count(Kind::detent), 1);
    slide(right, {near_hand + vec3(0, 0, 0.25F)});
    EXPECT_NEAR(value(), 0.25F, 1e-5F);
    release(right, Control::grip);
    EXPECT_EQ(last(Kind::released).motion.velocity, vec3(0.0F));
}

TEST_F(Mechanisms, ALeverTicksAtEachDetentAndSettlesInTheNearest) {
    add({.kind = Mechanism::Kind::hinge, .least = -1, .most = 1, .detents = 5, .tick = 0.7F}, {0.02F, 0.2F, 0.02F});
    grab(right, on_lever(0));
    move(right, on_lever(0.4F));
    EXPECT_NEAR(value(), 0.4F, 1e-4F);
    EXPECT_EQ(count(Kind::detent), 0);
    move(right, on_lever(0.6F));
    EXPECT_EQ(count(Kind::detent), 1);
    EXPECT_EQ(user->vibration(right).value().amplitude, 0.7F);
    release(right, Control::grip);
    EXPECT_EQ(value(), 0.5F);
    EXPECT_TRUE(close_to(things[1].pose * vec3(0, 0.2F, 0), on_lever(0.5F).position));
}

TEST_F(Mechanisms, AKnobFollowsTheTwistPastHalfATurnAndCanSpringBack) {
    add({.kind = Mechanism::Kind::knob, .axis = {0, 1, 0}, .most = 10, .springs_back = true});
    grab(right, {near_hand});
    for (const float angle : {1.5F, 3.0F, 4.5F})
        slide(right, {near_hand + vec3(0.01F * angle, 0, 0), from_yaw(angle)}, 5);
    EXPECT_NEAR(value(), 4.5F, 1e-3F);
    release(right, Control::grip);
    EXPECT_EQ(value(), 0.0F);
}

TEST_F(Mechanisms, OneOnAVehicleGoesWithItAndKeepsItsValue) {
    things[5] = {{{0, -10, 0}}};
    add({.kind = Mechanism::Kind::slider, .rest = {near_hand + vec3(0, 10, 0)}, .value = 0.1F, .mount = 5});
    grab(right, {things[1].pose.position});
    const Subscription riding = session.on_poses([&](auto) {
        things[5].pose.position.x += 0.2F;
        must(session.rig().move({0.2F, 0, 0}));
    });
    step(10);
    EXPECT_NEAR(value(), 0.1F, 1e-4F);
    EXPECT_TRUE(close_to(play.held(Hand::right)->pose.position, frame->motion(right)->pose.position, 1e-4F));
    things.erase(5);
    step();
    EXPECT_TRUE(last(Kind::released).cancelled);
}

TEST_F(Mechanisms, NeitherAJumpInTrackingNorATurnMovesOne) {
    add({.kind = Mechanism::Kind::slider, .least = -1});
    grab(right, {near_hand});
    user->set_tracked(right, false);
    move(right, {near_hand + vec3(0.3F, 0, 0)});
    user->set_tracked(right, true);
    step(2);
    EXPECT_TRUE(play.held(Hand::right));
    press(right, Control::dpad_left);
    EXPECT_TRUE(last(Kind::released).cancelled);
    EXPECT_EQ(value(), 0.0F);
}

TEST_F(Mechanisms, AButtonIsPressedFromTheFrontOrByUseAndNotFromTheSide) {
    add({.kind = Mechanism::Kind::button, .axis = {0, -1, 0}, .most = 0.01F});
    move(right, {near_hand + vec3(0.2F, -0.02F, 0)});
    slide(right, {near_hand + vec3(0, -0.02F, 0)});
    EXPECT_EQ(count(Kind::moved), 0);

    slide(right, {near_hand + vec3(0, 0.05F, 0)});
    move(right, {near_hand - vec3(0, 0.005F, 0)});
    EXPECT_NEAR(value(), 0.005F, 1e-5F);
    EXPECT_EQ(count(Kind::pressed), 0);
    move(right, {near_hand - vec3(0, 0.04F, 0)});
    EXPECT_EQ(count(Kind::pressed), 1);
    EXPECT_TRUE(user->vibration(right));
    move(right, {near_hand + vec3(0, 0.03F, 0)});
    EXPECT_FALSE(last(Kind::unpressed).cancelled);

    press(right, Control::grip);
    press(right, Control::trigger);
    EXPECT_EQ(count(Kind::grabbed), 0);
    EXPECT_EQ(count(Kind::pressed), 2);
    user->set_focus(false);
    step();
    EXPECT_TRUE(last(Kind::unpressed).cancelled);
    EXPECT_EQ(value(), 0.0F);
}

TEST_F(Mechanisms, AButtonBehindAWallOrOneThatIsGoneIsNotPressed) {
    add({.kind = Mechanism::Kind::button, .axis = {0, -1, 0}, .most = 0.01F});
    const auto poke = [&] {
        for (const float height : {0.03F, -0.03F, 0.03F}) move(right, {near_hand + vec3(0, height, 0)});
        return count(Kind::pressed);
    };
    EXPECT_EQ(poke(), 1);
    blocks.push_back({{0, 1.5F, -0.25F}, {30, 1.5F, 0.01F}});
    EXPECT_EQ(poke(), 1);
    blocks.pop_back();
    things.clear();
    EXPECT_EQ(poke(), 1);
}

TEST_F(Mechanisms, AHandThatIsTakenFarAwayLosesItsHold) {
    add({.kind = Mechanism::Kind::slider, .most = 0.3F});
    grab(right, {near_hand});
    must(session.rig().move({0, 0, 2}));
    step();
    EXPECT_TRUE(last(Kind::released).cancelled);
}

TEST_F(Mechanisms, AButtonThatIsForgottenWhileDownComesUp) {
    add({.kind = Mechanism::Kind::button, .axis = {0, -1, 0}, .most = 0.01F});
    move(right, {near_hand + vec3(0, 0.03F, 0)});
    move(right, {near_hand - vec3(0, 0.03F, 0)});
    must(play.forget(1));
    step();
    EXPECT_EQ(count(Kind::unpressed), 1);
    EXPECT_TRUE(last(Kind::unpressed).cancelled);
}

}  // namespace
}  // namespace test
