#include "interaction/workshop.hpp"

namespace test {
namespace {

using namespace vergence;

class Holding : public Workshop {
public:
    Holding() { things[1] = {{near_hand}}; }

    /// Thing 1 becomes a rod of 1 m, which points away from the hand and has its end there.
    void make_rod() { things[1] = {{near_hand - vec3(0, 0, 0.5F)}, {0.02F, 0.02F, 0.5F}}; }
    vec3 place() { return things[1].pose.position; }
};

TEST_F(Holding, AThingKeepsUpWithARigThatThePosesHandlerMovesAndKeepsItsVelocity) {
    grab(right, {near_hand});
    const Subscription riding = session.on_poses([&](auto) {
        must(session.rig().move({20.0F / 90, 0, 0}));
        must(session.rig().set_velocity({20, 0, 0}));
    });
    step(10);
    EXPECT_TRUE(close_to(place(), frame->motion(right)->pose.position, 1e-4F));
    release(right, Control::grip);
    EXPECT_TRUE(close_to(place(), frame->motion(right)->pose.position, 1e-4F));
    EXPECT_TRUE(close_to(*last(Kind::released).motion.velocity, {20, 0, 0}));
    EXPECT_FALSE(session.rig().set_velocity(vec3(NAN)));
}

TEST_F(Holding, AThingStaysInTheHandWhenTheUserIsScaled) {
    make_rod();
    grab(right, {near_hand});
    must(session.rig().set_scale(3));
    step();
    EXPECT_TRUE(close_to(things[1].pose * vec3(0, 0, 0.5F), 3.0F * near_hand, 1e-4F));
}

TEST_F(Holding, AHandThatClosesJustTooEarlyCatchesButOneThatWasClosedAllAlongDoesNot) {
    for (const int frames_early : {3, 40}) {
        things[1].pose.position.y = 3;
        grab(right, {near_hand});
        step(frames_early);
        things[1].pose.position = near_hand;
        step(2);
        EXPECT_EQ(play.held(Hand::right).has_value(), frames_early == 3);
        release(right, Control::grip);
    }
}

TEST_F(Holding, AJumpInTrackingThrowsNothingWheneverItComes) {
    for (const int frames_before : {0, 1, 2, 3}) {
        things[1].pose.position = near_hand;
        grab(right, {near_hand});
        step(10);
        must(user->move(right, Pose{near_hand + vec3(0.2F, 0, 0)}));
        step(frames_before);
        release(right, Control::grip);
        EXPECT_TRUE(close_to(*last(Kind::released).motion.velocity, vec3(0.0F))) << frames_before;
    }
}

TEST_F(Holding, NothingIsTouchedThroughAWallButAnArmGoesUnderATable) {
    blocks.push_back({{0, 1.5F, -0.25F}, {3, 1.5F, 0.05F}});
    grab(right, {near_hand});
    press(right, Control::trigger);
    EXPECT_TRUE(log.empty());
    release(right, Control::grip);

    blocks.back() = {{0, 1.35F, -0.7F}, {1, 0.02F, 0.55F}};
    press(right, Control::grip);
    EXPECT_EQ(count(Kind::grabbed), 1);
}

TEST_F(Holding, ASecondHandAimsItAndEitherCanLetGo) {
    make_rod();
    must(play.set_handling(1, {.two_hands = TwoHands::aim}));
    grab(right, {near_hand});
    grab(left, {near_hand - vec3(0, 0, 0.4F)});
    EXPECT_EQ(count(Kind::released), 0);
    slide(left, {near_hand - vec3(0.6F, 0, 0)});
    EXPECT_TRUE(close_to(place(), near_hand - vec3(0.5F, 0, 0), 1e-4F));
    EXPECT_EQ(play.held(Hand::left)->pose, play.held(Hand::right)->pose);

    release(right, Control::grip);
    EXPECT_TRUE(last(Kind::released).cancelled);
    slide(left, {near_hand - vec3(0.6F, 0.2F, 0)});
    EXPECT_TRUE(close_to(place(), near_hand - vec3(0.5F, 0.2F, 0), 1e-4F));
    release(left, Control::grip);
    EXPECT_FALSE(last(Kind::released).cancelled);
}

TEST_F(Holding, TwoHandsScaleItWithinItsLimitsAndItKeepsItsSize) {
    must(play.set_handling(1, {.two_hands = TwoHands::scale, .most_scale = 4}));
    grab(right, {near_hand + vec3(0.05F, 0, 0)});
    grab(left, {near_hand - vec3(0.05F, 0, 0)});
    slide(right, {near_hand + vec3(0.25F, 0, 0)});
    EXPECT_NEAR(play.held(Hand::left)->scale, 3, 1e-4F);
    EXPECT_TRUE(close_to(place(), near_hand + vec3(0.1F, 0, 0), 1e-4F));
    slide(right, {near_hand + vec3(1, 0, 0)});
    release(left, Control::grip);
    release(right, Control::grip);
    grab(right, {place()});
    EXPECT_EQ(play.held(Hand::right)->scale, 4.0F);
}

TEST_F(Holding, AThingFliesFromADistanceIntoItsSetPose) {
    const Pose in_hand{{0, 0.1F, 0}, pitched(30)};
    must(play.set_handling(1, {.in_hand = {.right = in_hand}, .grab_distance = 4}));
    for (const auto& [offset, is_found] :
         {std::pair{vec3(0, 0, -5), false}, {{1, 0, -3}, false}, {{0.2F, 0, -3}, true}}) {
        things[1].pose.position = near_hand + offset;
        move(right, {near_hand});
        EXPECT_EQ(play.distant(Hand::right), is_found ? 1U : 0U) << offset.z;
    }
    blocks.push_back({{0, 1.5F, -2}, {3, 1.5F, 0.05F}});
    step();
    EXPECT_EQ(play.distant(Hand::right), 0U);
    blocks.pop_back();

    press(right, Control::grip, 2);
    EXPECT_LT(place().z, -2) << "it does not jump";
    step(20);
    EXPECT_TRUE(close_to(place(), near_hand + in_hand.position));
    EXPECT_EQ(things[1].pose.orientation, in_hand.orientation);
}

TEST_F(Holding, APlaceTakesOneThingAtATime) {
    const Pose holster{{0.3F, 0.9F, 0}, pitched(-90)};
    things[2] = {{near_hand - vec3(0.5F, 0, 0)}};
    for (const ObjectId id : {1, 2}) must(play.set_handling(id, {.places = {{7, holster}}}));
    const auto bring = [&](ObjectId id, vec3 to) {
        grab(right, {things[id].pose.position});
        slide(right, {to}, 3);
        const ObjectId offered = play.held(Hand::right)->place;
        release(right, Control::grip);
        return offered;
    };
    EXPECT_EQ(bring(1, holster.position + vec3(0.1F, 0, 0)), 7U);
    EXPECT_EQ(things[1].pose, holster);
    EXPECT_EQ(last(Kind::released).motion.velocity, vec3(0.0F));
    EXPECT_EQ(bring(2, holster.position - vec3(0.14F, 0, 0)), 0U);
    EXPECT_EQ(bring(1, near_hand), 0U);
    EXPECT_EQ(last(Kind::unsnapped).place, 7U);
    EXPECT_EQ(bring(2, holster.position), 7U);
    EXPECT_EQ(count(Kind::snapped), 2);

    things[2].pose.position.x -= 1;
    EXPECT_EQ(bring(1, holster.position), 7U) << "the program has taken the other away";
    things.erase(1);
    EXPECT_EQ(bring(2, holster.position), 7U) << "a thing that is gone takes no room";
}

TEST_F(Holding, BothHandsLetGoOfAThingThatVanishesOrIsHandledAnew) {
    for (const auto& spoil : std::vector<std::function<void()>>{
             [&] { things.erase(1); }, [&] { things[1].pose.position.x = NAN; }, [&] { must(play.forget(1)); },
             [&] { must(play.set_handling(1, {})); }, [&] { user->set_focus(false); }}) {
        log.clear();
        make_rod();
        must(play.set_handling(1, {.two_hands = TwoHands::scale}));
        grab(right, {near_hand});
        grab(left, {near_hand - vec3(0, 0, 0.4F)});
        spoil();
        step();
        EXPECT_EQ(count(Kind::released), 2);
        EXPECT_TRUE(last(Kind::released).cancelled);
        EXPECT_TRUE(is_valid(last(Kind::released).motion.pose));
        EXPECT_FALSE(play.held(Hand::left) || play.held(Hand::right));
        for (const Role hand : {left, right}) release(hand, Control::grip);
    }
}

TEST_F(Holding, ABadHandlingIsRefusedWithItsCause) {
    const std::vector<std::pair<Handling, const char*>> cases{{{.scale = 20}, "scale"},
                                                              {{.in_hand = {Pose{vec3(NAN)}}}, "pose in the hand"},
                                                              {{.grab_distance = -1}, "grab distance"},
                                                              {{.places = {{}}}, "snap place"},
                                                              {{.mechanism = Mechanism{.axis = {}}}, "axis"},
                                                              {{.mechanism = Mechanism{.most = 0}}, "limits"},
                                                              {{.mechanism = Mechanism{.value = NAN}}, "value"},
                                                              {{.mechanism = Mechanism{.detents = 1}}, "detents"}};
    for (const auto& [handling, cause] : cases)
        EXPECT_TRUE(fails_with(play.set_handling(1, handling), ErrorCode::invalid_argument, cause));
    EXPECT_TRUE(fails_with(play.set_handling(0, {}), ErrorCode::invalid_argument, "scenery"));
    EXPECT_TRUE(fails_with(play.set_value(1, 0), ErrorCode::invalid_argument, "no mechanism"));
}

}  // namespace
}  // namespace test
