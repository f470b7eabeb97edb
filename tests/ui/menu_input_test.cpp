#include "support/allocations.hpp"
#include "ui/user.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;

TEST_F(Menu, TogglesAtThePressOfEachOfItsButtons) {
    EXPECT_EQ(story, "opened ");
    simulator->press(hand, Control::button_two);
    run();
    EXPECT_EQ(story, "opened closed ");
    EXPECT_FALSE(overlay().shape());
    simulator->release(hand, Control::button_two);
    run(1, {.escape = true});
    EXPECT_TRUE(menu->is_open());

    simulator->set_connected(Role::left_hand, true);
    must(simulator->set_profile(Role::left_hand, "oculus/touch_controller"));
    run();
    tap(Control::start_menu, Role::left_hand);
    EXPECT_TRUE(menu->is_open()) << "only a gamepad's start button counts";
    must(simulator->set_profile(Role::left_hand, "microsoft/xbox_controller"));
    run();
    tap(Control::start_menu, Role::left_hand);
    EXPECT_EQ(story, "opened closed opened closed ");
}

TEST_F(Menu, OpensInFrontOfTheUserAndStaysThere) {
    const vec3 ahead(0, 0, -1.25F);
    EXPECT_TRUE(overlay().options().above_fade);
    const Pose elsewhere{{-1, 1.7F, 0}, from_yaw(-2.0F)};
    must(simulator->move(Role::head, elsewhere));
    run(2);
    EXPECT_TRUE(close_to(overlay().shape()->centre.position, sitting * ahead));
    tap(Control::button_two);
    tap(Control::button_two);
    EXPECT_TRUE(close_to(overlay().shape()->centre.position, elsewhere * ahead));
}

TEST_F(Menu, OnlyWholeAndGoodTextChangesAField) {
    for (const char* bad : {"2x", "-", "1e", "nan", "0", "-3", "1000", "0.05", "%s%n"}) {
        type("max_scale", bad);
        EXPECT_EQ(settings(), Settings{}) << bad;
    }
    type("max_scale", "0.7", false);
    EXPECT_TRUE(menu->typing());
    run(1, {.escape = true});
    EXPECT_FALSE(menu->typing());
    run(1, {.escape = true});
    run();
    EXPECT_EQ(settings(), Settings{});

    type("max_scale", "0.759", false);
    run(1, {.backspace = true});
    run(1, {.enter = true});
    EXPECT_EQ(settings(), (Settings{.world_scale = 0.75F, .max_scale = 0.75F}));
    EXPECT_FLOAT_EQ(session->rig().world_per_metre(), 0.75F);
    EXPECT_FALSE(menu->typing());
}

TEST_F(Menu, ClicksOnItDoNotReachTheScene) {
    click("wireframe");
    EXPECT_EQ(uses, 0);
    menu->set_open(false);
    tap(Control::trigger);
    EXPECT_EQ(uses, 1);
    EXPECT_TRUE(settings().wireframe);
}

TEST_F(Menu, AButtonThatIsTakenAwayDoesNotClick) {
    const std::vector<std::function<void(bool)>> interruptions{
        [&](bool on) { simulator->set_focus(!on); }, [&](bool on) { simulator->set_connected(hand, !on); },
        [&](bool on) { menu->set_open(!on); }, [&](bool on) { on ? look_away() : void(); }};
    for (const auto& interrupt : interruptions) {
        aim(menu->place_of("wireframe"));
        simulator->press(hand, Control::trigger);
        run();
        interrupt(true);
        run();
        simulator->release(hand, Control::trigger);
        interrupt(false);
        run(2);
        EXPECT_FALSE(settings().wireframe);
    }
    click("wireframe");
    EXPECT_TRUE(settings().wireframe);
}

TEST_F(Menu, EitherHandAndTheDesktopMouseWorkIt) {
    aim(menu->place_of("wireframe"), Role::left_hand);
    aim(menu->place_of("exit"));
    tap(Control::trigger, Role::left_hand);
    EXPECT_TRUE(settings().wireframe);

    const Ray ray{sitting.position, glm::normalize(*menu->place_of("curved") - sitting.position)};
    for (const bool pressed : {true, false}) {
        session->set_desktop_pointer({ray, pressed});
        run();
    }
    EXPECT_FALSE(settings().curved);
}

TEST_F(Menu, OpenAndPointedAtItAllocatesNothing) {
    std::uint64_t count = 0;
    interface = [&](const Frame& frame, const DesktopKeys&) {
        const std::uint64_t before = allocations();
        must(menu->update(*session, frame));
        count += allocations() - before;
    };
    for (int round = 0; round < 2; ++round) {
        count = 0;
        for (const char* item : {"wireframe", "min_scale+", "scene_quality"}) aim(menu->place_of(item));
    }
    EXPECT_EQ(count, 0U);
}

TEST_F(Menu, SlidersFollowADragAndTheQualityWaitsForItsEnd) {
    aim(menu->place_of("scene_quality", 0.5F));
    simulator->press(hand, Control::trigger);
    run();
    aim(menu->place_of("scene_quality", -0.1F));
    EXPECT_EQ(settings().scene_quality, 1.0F);
    menu->set_open(false);
    simulator->release(hand, Control::trigger);
    menu->set_open(true);
    run(2);
    EXPECT_EQ(settings().scene_quality, 1.0F) << "a drag that is cut short changes nothing";

    // Recordings depend on where each value lies.
    click("scene_quality", 0.5F);
    EXPECT_EQ(settings().scene_quality, 1.25F);
    click("world_scale", 0.5F);
    EXPECT_NEAR(settings().world_scale, 0.705F, 0.006F);
    click("world_scale", 0.99F);
    EXPECT_EQ(settings().world_scale, 5.0F);
}

TEST_F(Menu, MovedFromIsHarmless) {
    SettingsMenu moved = std::move(*menu);
    menu->set_open(true);
    EXPECT_FALSE(menu->is_open() || menu->typing() || menu->just_opened() || menu->just_closed());
    EXPECT_FALSE(menu->place_of("exit"));
    EXPECT_EQ(settings(), Settings{});
    EXPECT_TRUE(fails_with(menu->update(*session, next()), ErrorCode::call_order, "moved from"));
    EXPECT_TRUE(fails_with(menu->adjust_new_rig(*session), ErrorCode::call_order, "moved from"));
    menu = std::move(moved);
    click("wireframe");
    EXPECT_TRUE(settings().wireframe);
    EXPECT_FALSE(menu->place_of("exit", std::numeric_limits<float>::quiet_NaN()));
}

}  // namespace
}  // namespace test
