#include "interaction/workshop.hpp"
#include "support/allocations.hpp"

namespace test {
namespace {

using namespace vergence;

class Travel : public Workshop {
public:
    Travel() {
        move(left, {{-0.2F, 1.2F, -0.3F}});
        move(right, {{0.2F, 1.2F, -0.3F}, pitched(-20)});
    }

    void walk(glm::vec2 way, float seconds) {
        set_options({.comfort = {.moving = Moving::by_head}});
        push(left, way, static_cast<int>(90 * seconds));
        push(left, {}, 20);
    }

    void add_wall(float z) { blocks.push_back({{0, 1.5F, z - 0.05F}, {30, 1.5F, 0.05F}}); }
};

TEST_F(Travel, OnePushOfTheStickTurnsOnceHoweverItWavers) {
    for (const float waver : {1.0F, 25.0F}) {
        log.clear();
        for (int i = 0; i < 90; ++i) {
            const float angle = glm::radians(45 + waver * std::cos(static_cast<float>(i) / 2));
            push(right, {std::sin(angle), std::cos(angle)});
        }
        EXPECT_EQ(count(Kind::turned), 1) << waver;
        push(right, {});
    }
    push(right, {1, 0});
    push(right, {-1, 0});
    EXPECT_EQ(count(Kind::turned), 3);
}

TEST_F(Travel, TheDpadKeepsItsDirectionJustPastTheDiagonal) {
    push(right, {0.75F, 0.66F});
    push(right, {0.68F, 0.73F});
    EXPECT_TRUE(frame->right().held(Control::dpad_right));
    push(right, {0.6F, 0.8F});
    EXPECT_TRUE(frame->right().just_pressed(Control::dpad_up));
}

TEST_F(Travel, AStickAimsATeleportOnlyIfAskedAndItsAngleTurnsTheUser) {
    push(right, {0, 1}, 3);
    EXPECT_TRUE(play.pointer(Hand::right).points.empty());
    push(right, {}, 20);

    set_options({.stick_teleport = true});
    push(right, {0, 1}, 2);
    push(right, {1, 0}, 2);
    const PointerLine line = play.pointer(Hand::right);
    const vec3 target = line.hit.value().point;
    EXPECT_TRUE(close_to(line.facing.value(), {1, 0, 0}));
    push(right, {0.1F, 0.6F});  // It springs back by another way.
    push(right, {}, 30);
    EXPECT_TRUE(close_to(feet(), target, 1e-4F));
    EXPECT_NEAR(yaw(), -90, 0.01F);
    EXPECT_EQ(count(Kind::turned), 0);

    teleport();
    EXPECT_EQ(count(Kind::teleported), 2);
}

TEST_F(Travel, LostFocusOrTrackingWhileAimingOrWalkingLeavesTheUserWhereTheyWere) {
    set_options({.stick_teleport = true, .comfort = {.turning = Turning::smooth, .moving = Moving::by_hand}});
    push(right, {0, 1}, 3);
    user->set_focus(false);
    push(left, {0, 1}, 30);
    user->set_focus(true);
    push(left, {});
    push(right, {});
    push(right, {0, 1}, 3);
    user->set_tracked(Role::head, false);
    push(left, {0, 1}, 5);
    push(right, {}, 30);
    push(right, {1, 0}, 5);
    EXPECT_EQ(session.rig().origin(), Pose{});
    EXPECT_EQ(play.blink(), 0.0F);
}

TEST_F(Travel, ATeleportKeepsItsMarkOnAMovingDeck) {
    blocks = {{{0, -1, 0}, {20, 1, 20}}};
    const Subscription riding = session.on_poses([&](auto) {
        blocks[0].middle.x += 20.0F / 90;
        must(session.rig().move({20.0F / 90, 0, 0}));
    });
    press(right, Control::pad, 2);
    EXPECT_TRUE(close_to(play.pointer(Hand::right).points.front(), frame->aim(Hand::right)->origin, 1e-4F));
    release(right, Control::pad, 30);
    EXPECT_EQ(count(Kind::teleported), 1);
    EXPECT_NEAR(feet().x - blocks[0].middle.x, 0.2F, 0.01F);
}

TEST_F(Travel, ThereIsAWayDownFromAHighRoof) {
    blocks.push_back({{0, 22.5F, 5}, {5, 22.5F, 5}});
    must(session.rig().move({0, 45, 0.2F}));
    teleport();
    EXPECT_NEAR(feet().y, 0, 1e-3F);
}

TEST_F(Travel, PlanksWithGapsAreGroundAndTheTopOfARailIsNot) {
    blocks.clear();
    for (int plank = 0; plank < 40; ++plank)  // The arc falls through the gap at x = 0.2.
        blocks.push_back({{0.25F + 0.1F * static_cast<float>(plank - 20), -0.01F, 0}, {0.04F, 0.01F, 20}});
    teleport();
    EXPECT_EQ(count(Kind::teleported), 1);

    session.rig() = {};
    blocks = {{{0.2F, -0.01F, 0}, {0.015F, 0.01F, 20}}};
    teleport();
    EXPECT_EQ(count(Kind::select), 2);
    EXPECT_EQ(count(Kind::teleported), 1);
}

TEST_F(Travel, AHeadInAWallSeesNothingCannotTeleportAndIsPutBack) {
    add_wall(-0.3F);
    move(right, {{0.2F, 1.2F, -0.7F}, pitched(-20)});
    slide(Role::head, {{0, 1.6F, -0.5F}}, 45);
    EXPECT_EQ(play.blink(), 1.0F);
    teleport();
    EXPECT_EQ(count(Kind::teleported), 0);
    slide(Role::head, {{0, 1.6F, 0}}, 45);
    EXPECT_EQ(play.blink(), 0.0F);
    EXPECT_EQ(session.rig().origin(), Pose{});

    slide(Role::head, {{0, 1.6F, -0.6F}}, 45);
    step(200);
    EXPECT_EQ(play.blink(), 0.0F);
    EXPECT_GT(feet().z, -0.2F);
}

TEST_F(Travel, AHeadStaysInAWallThroughLostTrackingANanAndTurns) {
    add_wall(-0.3F);
    slide(Role::head, {{0, 1.6F, -0.5F}}, 45);
    user->set_tracked(Role::head, false), step();
    user->set_tracked(Role::head, true), step(20);
    is_broken = true, step();
    is_broken = false, step(20);
    for (const float x : {1.0F, 0.0F, 1.0F, 0.0F, 1.0F, 0.0F}) push(right, {x, 0}, 2);
    EXPECT_EQ(play.blink(), 1.0F);
    EXPECT_EQ(session.rig().origin(), Pose{});
}

TEST_F(Travel, AFallWaitsWithoutFocusAndEndsWhenTheProgramPlacesTheUser) {
    set_options({.comfort = {.moving = Moving::by_head}});
    must(session.rig().set_origin({{0, 20, 0}}));
    push(left, {0, 1}, 3);
    const float height = feet().y;
    EXPECT_LT(height, 20);
    user->set_focus(false);
    push(left, {}, 20);
    EXPECT_EQ(feet().y, height);

    user->set_focus(true);
    must(session.rig().set_origin({}));
    step(20);
    EXPECT_NEAR(feet().y, 0, 1e-4F);
}

TEST_F(Travel, WalkingByAHandThatIsLostStops) {
    set_options({.comfort = {.moving = Moving::by_hand}});
    push(left, {0, 1}, 3);
    const vec3 before = feet();
    user->set_tracked(left, false);
    step(10);
    EXPECT_EQ(feet(), before);
}

TEST_F(Travel, WalkingFollowsTheHeadOrTheHandAtTheUsersScale) {
    move(Role::head, {{0, 1.6F, 0}, from_yaw(pi / 2) * pitched(-50)});
    walk({0, 1}, 1);
    EXPECT_TRUE(close_to(feet(), {-1.5F, 0, 0}, 1e-3F));

    must(session.rig().set_scale(2));
    session.set_comfort_choices({.moving = Moving::by_hand, .dominant_hand = Hand::left});
    push(right, {0, 0.5F}, 90);
    EXPECT_TRUE(close_to(feet(), {-1.5F, 0, -1.5F}, 1e-3F));
    push(right, {1, 0}, 3);
    EXPECT_EQ(count(Kind::turned), 0);
}

TEST_F(Travel, WalkingClimbsStairsAndSlopesAndComesDownAgain) {
    for (const float stair : {1.0F, 2.0F, 3.0F, 4.0F})
        blocks.push_back({{0, 0, -5.5F - 0.22F * stair}, {1, 0.19F * stair, 5}});
    walk({0, 1}, 2);
    EXPECT_TRUE(close_to(feet(), {0, 0.76F, -3}, 0.01F));
    walk({0, -1}, 2);
    EXPECT_TRUE(close_to(feet(), {0, 0, 0}, 0.01F));

    blocks.resize(1);
    blocks.push_back({{0, 0, -1}, {2, 0.001F, 10}, pitched(25)});
    walk({0, 1}, 2);
    EXPECT_TRUE(close_to(feet(), {0, 2 * std::tan(glm::radians(25.0F)), -3}, 0.01F));
}

TEST_F(Travel, WalkingStopsAtWallsTablesSteepSlopesAndEdges) {
    const Block floor = blocks.front();
    for (const std::vector<Block>& world : {std::vector<Block>{floor, {{0, 1.5F, -1.05F}, {30, 1.5F, 0.05F}}},
                                            {floor, {{0, 0.45F, -1.5F}, {30, 0.45F, 0.5F}}},
                                            {floor, {{0, 0, -1}, {30, 0.001F, 10}, pitched(55)}},
                                            {{{0, -1, 0}, {30, 1, 1}}, {{0, -6, 0}, {30, 1, 30}}}}) {
        blocks = world;
        session.rig() = {};
        walk({0, 1}, 1.5F);
        EXPECT_TRUE(close_to(feet(), {0, 0, -0.9F}, 0.16F)) << world.back().middle.y;
    }

    blocks = {floor};
    add_wall(-1.2F);
    walk({0.6F, 0.8F}, 1);
    EXPECT_TRUE(close_to(feet(), {0.9F, 0, -1}, 0.05F)) << "it slides along";
}

TEST_F(Travel, AQueryThatGivesNanMovesNobody) {
    is_broken = true;
    walk({0, 1}, 0.3F);
    teleport();
    slide(Role::head, {{0, 1.6F, -0.5F}});
    EXPECT_EQ(session.rig().origin(), Pose{});
    EXPECT_EQ(play.blink(), 0.0F);
}

TEST_F(Travel, SmoothTurningPivotsOnTheHeadUnderAVignette) {
    set_options({.comfort = {.turning = Turning::smooth, .vignette = true}, .turn_speed = pi / 2});
    move(Role::head, {{1, 1.6F, 2}});
    push(right, {-1, 0}, 45);
    EXPECT_NEAR(yaw(), 45, 0.01F);
    EXPECT_TRUE(close_to(feet(), {1, 0, 2}, 1e-3F));
    EXPECT_EQ(play.feedback().vignette, 1.0F);
    push(right, {0.2F, 0.9F}, 30);
    EXPECT_NEAR(yaw(), 45, 0.01F);
    EXPECT_EQ(play.feedback().vignette, 0.0F);
}

TEST_F(Travel, TheWorldStaysInTheHandsThatDragTurnAndScaleIt) {
    must(session.rig().set_convention(Axes::z_up_left_handed(), 100));
    blocks.clear();
    const auto in_world = [&](Role role) { return frame->motion(role)->pose.position; };
    grab(right, {{0.2F, 1.2F, -0.3F}});
    slide(right, {{0.2F, 1.2F, -0.4F}});
    EXPECT_EQ(session.rig().origin(), Pose{});
    release(right, Control::grip);

    set_options({.drag_world = true});
    press(right, Control::grip);
    const vec3 gripped = in_world(right);
    slide(right, {{0.3F, 1.2F, -0.3F}});
    EXPECT_TRUE(close_to(in_world(right), gripped, 0.01F));

    press(left, Control::grip);
    const vec3 other = in_world(left);
    slide(left, {{0.3F, 1.2F, -1.3F}});
    EXPECT_TRUE(close_to(in_world(right), gripped, 0.01F));
    EXPECT_TRUE(close_to(in_world(left), other, 0.01F));
    EXPECT_NEAR(session.rig().scale(), 0.5F, 1e-4F);

    release(right, Control::grip);
    const Pose before = session.rig().origin();
    user->set_tracked(left, false);
    move(left, {{2, 1, 0}});
    user->set_tracked(left, true);
    step(2);
    EXPECT_TRUE(close_to(session.rig().origin().position, before.position));
}

TEST_F(Travel, WalkingPointingAndHoldingAllocateNothing) {
    set_options({.stick_teleport = true, .comfort = {.moving = Moving::by_head, .vignette = true}});
    must(play.set_handling(1, {.two_hands = TwoHands::aim, .grab_distance = 5, .places = {{7, Pose{}}}}));
    things[1] = {{near_hand}};
    grab(right, {near_hand});
    push(left, {0, 1});
    press(right, Control::pad, 3);
    frame.reset();
    const auto before = allocations();
    session.next_frame()->hand_mesh();
    const auto warm = allocations();
    for (int i = 0; i < 10; ++i) session.next_frame()->hand_mesh();
    EXPECT_GT(warm, before);
    EXPECT_EQ(allocations(), warm);
}

}  // namespace
}  // namespace test
