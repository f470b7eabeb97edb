#include <gmock/gmock.h>

#include <vergence/interaction.hpp>

#include "ui/user.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;

TEST_F(Menu, ThePlayersChoicesReachInteractionAndComeBackNextTime) {
    EXPECT_FALSE(menu->place_of("smooth_turn"));
    for (const char* item : {"player_page", "smooth_turn", "by_hand", "vignette", "left_hand"}) click(item);
    EXPECT_FALSE(menu->place_of("wireframe"));
    const Comfort chosen{Turning::smooth, Moving::by_hand, true, Hand::left};
    EXPECT_EQ(session->comfort(), chosen);

    restart();
    EXPECT_EQ(session->comfort(), chosen);
    Interaction play = must(Interaction::create(level_floor()));
    const Subscription driving = session->drive(play);
    must(simulator->set_controls(hand, {.pad = {0, 1}}));
    run(5);
    EXPECT_GT(glm::length(session->rig().origin().position), 0.05F);

    must(menu->set_hidden("moving", true));
    run();
    EXPECT_EQ(session->comfort().moving, Moving::teleport);
}

TEST_F(Menu, AChoiceThatTheUserHasNotMadeIsThePrograms) {
    Interaction play = must(Interaction::create({}, {.comfort = {.vignette = true}}));
    const Subscription driving = session->drive(play);
    click("wireframe");
    EXPECT_TRUE(session->comfort().vignette);
    menu.reset();
    EXPECT_THAT(read_file(file), testing::Not(testing::HasSubstr("vignette")));
}

TEST_F(Menu, HeightLiftsTheUserAndStaysThroughATeleport) {
    Interaction play = must(Interaction::create(level_floor()));
    const Subscription driving = session->drive(play);
    click("player_page");
    click("height", 0.75F);
    EXPECT_NEAR(settings().height, 0.32F, 0.02F);
    const vec3 before = head.position;
    EXPECT_TRUE(close_to(before, sitting.position + vec3(0, settings().height, 0)));

    tap(Control::button_two);
    tap(Control::pad);
    run(20);
    EXPECT_GT(glm::distance(head.position, before), 1);
    EXPECT_NEAR(head.position.y, before.y, 1e-4F);
}

TEST_F(Menu, HeightAddsToTheProgramsGroundAndWhatIsHiddenDoesNotApply) {
    must(session->set_ground_height(-0.4F));
    click("world_scale", 0.9F);
    click("player_page");
    click("height", 0.75F);
    EXPECT_NEAR(session->ground_height().value(), -0.4F - settings().height, 1e-5F);
    EXPECT_GT(session->rig().user_scale(), 1);

    for (const char* item : {"player_page", "world_scale"}) must(menu->set_hidden(item, true));
    run();
    EXPECT_NEAR(session->ground_height().value(), -0.4F, 1e-5F);
    EXPECT_EQ(session->rig().user_scale(), 1);
}

TEST_F(Menu, AProgramAddsItemsAndHidesOthers) {
    must(menu->add({MenuItem::Kind::toggle, "rain", "Rain"}));
    must(menu->add({MenuItem::Kind::slider, "volume", "Volume", 50, 0, 100}));
    must(menu->add({MenuItem::Kind::button, "restart", "Start again, from the very beginning of the game"}));
    const vec3 wireframe = menu->place_of("wireframe").value();
    must(menu->set_hidden("wireframe", true));
    EXPECT_FALSE(menu->place_of("wireframe"));
    aim(wireframe);
    tap(Control::trigger);
    EXPECT_FALSE(settings().wireframe);

    int restarts = 0;
    interface = [&](const Frame& frame, const DesktopKeys&) {
        must(menu->update(*session, frame));
        restarts += menu->just_changed("restart") ? 1 : 0;
    };
    for (const char* item : {"program_page", "rain", "restart"}) click(item);
    click("volume", 0.99F);
    EXPECT_EQ(menu->value("rain"), 1.0F);
    EXPECT_EQ(menu->value("volume"), 100.0F);
    EXPECT_EQ(restarts, 1);

    EXPECT_TRUE(fails_with(menu->add({.name = "close"}), ErrorCode::invalid_argument, "name"));
    EXPECT_TRUE(fails_with(menu->add({MenuItem::Kind::slider, "x", "", NAN}), ErrorCode::invalid_argument, "slider"));
    EXPECT_TRUE(fails_with(menu->set_hidden("nothing", true), ErrorCode::invalid_argument, "nothing"));
}

TEST_F(Menu, OpensOnThePageThatTheProgramAsksFor) {
    click("player_page");
    for (int times = 0; times < 2; ++times) tap(Control::button_two);
    EXPECT_TRUE(menu->place_of("wireframe"));

    menu.reset();
    menu = must(SettingsMenu::create(*session, {.first_page = MenuPage::player}));
    tap(Control::button_two);
    EXPECT_TRUE(menu->place_of("height"));
}

TEST_F(Menu, WhileItIsOpenThePadsAreItsOwnAndHandsKeepHold) {
    tap(Control::button_two);
    WorldQueries world = level_floor();
    world.overlap = [](vec3, float) { return Contact{1, true}; };
    world.pose_of = [](ObjectId) { return Pose{}; };
    Interaction play = must(Interaction::create(world));
    const Subscription driving = session->drive(play);
    simulator->press(hand, Control::grip);
    tap(Control::button_two);
    for (const Control control : {Control::dpad_left, Control::pad}) tap(control);
    run(20);
    EXPECT_EQ(session->rig().origin(), Pose{});
    click("wireframe");
    EXPECT_TRUE(settings().wireframe);
    EXPECT_TRUE(play.held(Hand::right));
}

TEST_F(Menu, OpensWhereAUserWhoLiesDownIsLooking) {
    for (const glm::quat lying : {glm::angleAxis(1.4F, vec3(1, 0, 0)), glm::angleAxis(1.5F, vec3(0, 0, 1))}) {
        menu->set_open(false);
        must(simulator->move(Role::head, Pose{{0, 0.7F, 0}, lying}));
        menu->set_open(true);
        run(2);
        EXPECT_TRUE(close_to(overlay().shape()->centre.position, vec3(0, 0.7F, 0) + lying * vec3(0, 0, -1.25F), 1e-4F));
        EXPECT_TRUE(close_to(overlay().shape()->centre.orientation * vec3(0, 1, 0), lying * vec3(0, 1, 0), 1e-4F));
    }
}

TEST_F(Menu, OpensAgainWhereTheUserHasPutIt) {
    const vec3 first = overlay().shape()->centre.position;
    aim(first);
    simulator->press(hand, Control::grip);
    run();
    must(simulator->move(hand, Pose{{0.3F, -0.1F, 0}} * simulator->pose(hand)));
    run(2);
    simulator->release(hand, Control::grip);
    for (int times = 0; times < 2; ++times) tap(Control::button_two);
    EXPECT_TRUE(close_to(overlay().shape()->centre.position, first + vec3(0.3F, -0.1F, 0), 1e-4F));
}

}  // namespace
}  // namespace test
