#include <vergence/interaction.hpp>

#include "ui/user.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;

/// A board 1.25 m in front of a user who stands at the origin, in a program that teleports.
class Pointing : public User {
public:
    Pointing() {
        must(simulator->move(Role::head, Pose{{0, 1.6F, 0}}));
        interface = [this](const Frame&, const DesktopKeys&) {
            for (const MouseEvent& event : board->mouse_events()) {
                if (event.kind == MouseEvent::Kind::button_up && !event.cancelled) clicks.push_back(event.position);
                scrolled += event.scroll;
            }
        };
        start_session();
        driving = session->drive(play);
        board = add("board", {.width = 1, .curved = false, .mouse_input = true}, {255, 0, 0, 255});
        run();
        aim(middle);
    }

    Overlay add(const char* key, OverlayOptions options, glm::u8vec4 color) {
        options.pose = Pose{{0, 1.6F, 0}};
        Overlay made = must(session->add_overlay(key, options));
        must(made.show(filled({8, 8}, color)));
        return made;
    }

    void change(const std::function<void(OverlayOptions&)>& edit) {
        OverlayOptions options = board->options();
        edit(options);
        must(board->set_options(options));
        run();
    }

    void work(const RawControls& controls, int frames) { must(simulator->set_controls(hand, controls)), run(frames); }
    void move_to(vec3 position) { must(simulator->move(hand, Pose{position})), run(); }

    bool shows_laser() const {
        const auto laser = session->find_overlay("vergence.laser.right");
        return laser && laser->shape();
    }

    static constexpr vec3 middle{0, 1.6F, -1.25F};
    std::optional<Overlay> board;
    Interaction play = must(Interaction::create(level_floor(), {.stick_teleport = true}));
    Subscription driving;
    std::vector<glm::vec2> clicks;
    float scrolled = 0;
};

TEST_F(Pointing, TheStickThatScrollsDoesNothingElseEvenOnceItIsOffTheOverlay) {
    work({.pad = {0.2F, -0.97F}}, 10);
    work({.pad = {0.9F, -0.4F}}, 2);
    EXPECT_LT(scrolled, -0.5F);
    look_away();
    work({.pad = {0, 1}}, 2);
    work({.pad = {-1, 0}}, 2);
    work({}, 20);
    EXPECT_EQ(session->rig().origin(), Pose{});
    work({.pad = {-1, 0}}, 2);
    EXPECT_NE(session->rig().origin(), Pose{});
}

TEST_F(Pointing, ATrackpadScrollsOutsideItsDeadZoneAndItsPressDoesNotTeleport) {
    must(simulator->set_profile(hand, "htc/vive_controller"));
    run();
    work({.pad = {0, 0.08F}, .touched = mask_of(Control::pad)}, 5);
    EXPECT_EQ(scrolled, 0.0F);
    work({.pad = {0, -0.8F}, .pressed = mask_of(Control::pad), .touched = mask_of(Control::pad)}, 10);
    work({}, 20);
    EXPECT_LT(scrolled, -0.5F);
    EXPECT_EQ(session->rig().origin(), Pose{});
}

TEST_F(Pointing, AClickLandsWhereItWasAimedThoughTheHandDips) {
    const Pose aimed = simulator->pose(hand);
    for (const float pull : {0.2F, 0.4F, 0.6F, 1.0F, 1.0F, 1.0F, 0.6F, 0.3F, 0.0F}) {
        const float dip = glm::radians(2.5F) * std::min(1.0F, pull / 0.6F);
        must(simulator->move(hand, aimed * Pose{.orientation = glm::angleAxis(-dip, vec3(1, 0, 0))}));
        work({.trigger = pull}, 1);
    }
    ASSERT_EQ(clicks.size(), 1U);
    EXPECT_TRUE(close_to(clicks[0], {0.5F, 0.5F}, 1e-3F));

    aim(middle);
    work({.trigger = 1}, 12);
    aim(middle + vec3(0.01F, 0, 0));
    work({}, 1);
    EXPECT_TRUE(close_to(clicks.back(), {0.51F, 0.5F}, 1e-3F)) << "a fine drag gets through";
}

TEST_F(Pointing, WhatCannotBeSeenTakesNoClicks) {
    const auto is_clicked = [&] {
        clicks.clear();
        run(2);
        tap(Control::trigger);
        return !clicks.empty();
    };
    Overlay notice = add("notice", {.distance = 2, .width = 3, .sort_order = 1}, {0, 0, 255, 255});
    EXPECT_FALSE(is_clicked());
    EXPECT_FALSE(shows_laser());
    must(notice.show(filled({8, 8}, {0, 0, 255, 40})));
    EXPECT_TRUE(is_clicked());

    must(session->transitions().fade_to({0, 0, 0, 1}, {}));
    EXPECT_FALSE(is_clicked());
    change([](OverlayOptions& options) { options.above_fade = true; });
    EXPECT_TRUE(is_clicked());
}

TEST_F(Pointing, AnyOverlayWithMouseInputShowsTheLaser) {
    EXPECT_TRUE(shows_laser());
    EXPECT_GT(
        share_of(must(simulator->screenshot(Extent{400, 400})), [](Color pixel) { return pixel.b > pixel.g + 20; }),
        0.0F);
    aim(middle + vec3(2, 0, 0));
    EXPECT_FALSE(shows_laser());
    change([](OverlayOptions& options) { options.laser = LaserMode::always; });
    EXPECT_TRUE(shows_laser());
}

TEST_F(Pointing, ATipPressesByTouchFromTheFrontOnly) {
    for (const bool curved : {false, true}) {
        change([&](OverlayOptions& options) { options.curved = curved; });
        const vec3 spot = board->shape()->point_at({0.8F, 0.3F});
        clicks.clear();
        for (const float z : {0.1F, 0.03F, -0.01F, -0.03F}) move_to(spot + vec3(0, 0, z));
        EXPECT_FALSE(shows_laser());
        EXPECT_TRUE(clicks.empty());
        move_to(spot + vec3(0, 0, 0.02F));
        ASSERT_EQ(clicks.size(), 1U);
        EXPECT_TRUE(close_to(clicks[0], {0.8F, 0.3F}, 0.005F));

        // From behind; and then in, with tracking lost there.
        for (const float z : {-0.6F, -0.3F, -0.05F, 0.03F, -0.01F}) move_to(spot + vec3(0, 0, z));
        simulator->set_tracked(hand, false);
        move_to(spot + vec3(0, 0, 0.2F));
        simulator->set_tracked(hand, true);
        run();
        EXPECT_EQ(clicks.size(), 1U);
    }
}

TEST_F(Pointing, AGripMovesAnOverlayThatIsMovableWhateverItIsFixedTo) {
    const auto drag = [&] {
        const vec3 before = board->shape()->centre.position;
        aim(before);
        simulator->press(hand, Control::grip);
        run();
        must(simulator->move(hand, Pose{{0.1F, 0.05F, 0}} * simulator->pose(hand)));
        run();
        simulator->release(hand, Control::grip);
        run();
        look_away();
        run();
        return board->shape()->centre.position - before;
    };
    EXPECT_EQ(drag(), vec3(0.0F));
    must(session->rig().set_scale(1.1F));
    for (const Anchor anchor : {Anchor::room, Anchor::world, Anchor::head}) {
        change([&](OverlayOptions& options) {
            options = {.anchor = anchor, .pose = Pose{{0, anchor == Anchor::head ? 0 : 1.6F, 0}}, .movable = true};
        });
        EXPECT_TRUE(close_to(drag(), {0.1F, 0.05F, 0}, 1e-4F));
    }
}

TEST_F(Pointing, ARestingHandDoesNotTakeAPanelFromOneThatWorks) {
    board->hide();
    Panel panel = must(Panel::create(*session, "list", {.size = {200, 150}, .text_size = 10}));
    float mouse_x = 0;
    float wheel = 0;
    interface = [&](const Frame& frame, const DesktopKeys&) {
        must(panel.update(frame, [&] {
            mouse_x = ImGui::GetMousePos().x;
            wheel += ImGui::GetIO().MouseWheel;
        }));
    };
    panel.set_open(true);
    run(2);
    aim(panel.place_of({40, 30}));
    aim(panel.place_of({190, 140}), Role::left_hand);
    work({.pad = {0, -1}}, 9);
    EXPECT_NEAR(mouse_x, 40, 1);
    EXPECT_NEAR(wheel, -0.8F, 0.01F);

    work({}, 200);
    for (const float x : {180.0F, 170.0F, 160.0F}) aim(panel.place_of({x, 140}), Role::left_hand);
    EXPECT_NEAR(mouse_x, 160, 1) << "it gets it by moving about";
}

TEST_F(Pointing, AVignetteDarkensTheEdgeOfTheViewWhileTheUserGlides) {
    board->hide();
    session->set_comfort_choices({.turning = Turning::smooth, .vignette = true});
    run();
    work({.pad = {1, 0}}, 25);
    EXPECT_TRUE(sees({{{0, 1.6F, -9}, {128, 128, 128}}, {{0, -6.6F, -9}, {0, 0, 0}}})(must(simulator->screenshot())));
    work({}, 25);
    EXPECT_TRUE(sees({{{0, -6.6F, -9}, {128, 128, 128}}})(must(simulator->screenshot())));
}

}  // namespace
}  // namespace test
