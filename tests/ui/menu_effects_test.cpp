#include <gmock/gmock.h>

#include <vergence/log.hpp>

#include "ui/user.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;

TEST_F(Menu, WhatALaserChangesTakesEffectAndIsThereAfterARestart) {
    click("world_scale", 0.8F);
    click("scene_quality", 0.99F);
    click("wireframe");
    click("seated");
    click("adaptive_resolution");
    click("curved");
    click("min_scale+");
    click("max_scale+");
    click("scale_rate-");
    const float scale = settings().world_scale;
    EXPECT_NEAR(scale, 2.3F, 0.3F);

    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(settings(), (Settings{scale, 0.2F, 10, 0.2F, 2, true, false, true, true, true, true}));
        EXPECT_TRUE(session->adaptive_resolution().enabled);
        EXPECT_FLOAT_EQ(session->rig().world_per_metre(), scale);
        EXPECT_EQ(eye_size, (Extent{320, 320}));
        EXPECT_EQ(session->space(), TrackingSpace::seated);
        EXPECT_NEAR(head.position.y, 1.6F * scale, 1e-4F);
        EXPECT_EQ(overlay().shape()->radius, 0.0F);
        restart();
        tap(Control::button_two);
    }
}

TEST_F(Menu, ScalePivotsUnderTheHeadAndMultipliesTheProgramsOwn) {
    must(session->rig().set_scale(3.0F));
    run();
    const vec3 before = head.position;
    click("world_scale", 0.2F);
    const float scale = settings().world_scale;
    ASSERT_LT(scale, 0.5F);
    EXPECT_FLOAT_EQ(session->rig().world_per_metre(), 3 * scale);
    EXPECT_TRUE(close_to(head.position, before * vec3(1, scale, 1)));
    click("reset_scale");
    EXPECT_TRUE(close_to(head.position, before));
}

TEST_F(Menu, SittingRaisesTheViewAndMovesNothingElse) {
    const auto menu_from_head = [&] { return inverse(head_in_room) * *menu->place_of("exit"); };
    const vec3 before = menu_from_head();
    click("seated");
    EXPECT_TRUE(close_to(head.position, vec3(0.4F, 1.6F, 0.3F)));
    EXPECT_NEAR(yaw_of(head.orientation), 0.5F, 1e-5F);
    EXPECT_TRUE(close_to(menu_from_head(), before));

    session->rig() = {};
    must(menu->adjust_new_rig(*session));
    run();
    EXPECT_TRUE(close_to(head.position, vec3(0, 1.6F, 0)));

    click("standing");
    EXPECT_EQ(session->space(), TrackingSpace::standing);
    EXPECT_TRUE(close_to(head.position, vec3(0, 1.2F, 0)));
}

TEST_F(Menu, TheUsersScaleAndHeightStayWhenTheProgramPlacesItsRig) {
    click("world_scale", 0.8F);
    click("seated");
    const vec3 eyes = vec3(5, 1, 0) + vec3(0, 2 * settings().world_scale * 1.6F, 0);
    for (const int way : {0, 1, 2}) {
        if (way == 2) session->rig() = {};
        must(session->rig().set_scale(2));
        must(session->rig().set_origin({{5, 1, 0}}));
        if (way == 1) must(menu->adjust_new_rig(*session));
        run(way == 2 ? 2 : 1);
        EXPECT_TRUE(close_to(head.position, eyes)) << way;
    }
}

TEST_F(Menu, TheResolutionAdaptsOnlyInAProgramThatAllowsIt) {
    click("adaptive_resolution");
    menu.reset();
    must(session->set_adaptive_resolution({}));
    menu = must(SettingsMenu::create(*session, {.file = file}));
    EXPECT_TRUE(load_settings(file).adaptive_resolution);
    EXPECT_FALSE(session->adaptive_resolution().enabled);
}

TEST_F(Menu, SaysSoOnceItsSessionHasClosed) {
    const Frame frame = session->next_frame().value();
    session->close();
    EXPECT_TRUE(fails_with(menu->update(*session, frame), ErrorCode::call_order, "closed"));
}

TEST_F(Menu, TheFloorOfASeatedProgramStaysPut) {
    menu.reset();
    session->set_space(TrackingSpace::seated);
    session->recenter();
    menu = must(SettingsMenu::create(*session));
    menu->set_open(true);
    run(3);
    click("world_scale", 0.8F);
    const float scale = settings().world_scale;
    EXPECT_NEAR(head.position.y, -1.6F + 1.6F * scale, 1e-4F);
    click("standing");
    EXPECT_NEAR(head.position.y, -1.6F + 1.2F * scale, 1e-4F);
}

TEST_F(Menu, SavesTheUsersChoicesAndNotTheProgramsOwn) {
    session->set_space(TrackingSpace::seated);
    must(session->scene().set_options({.resolution_scale = 0.75F}));
    run(2);
    EXPECT_EQ(session->rig().user_height(), 0.0F);
    click("wireframe");
    menu.reset();
    EXPECT_EQ(load_settings(file), Settings{.wireframe = true});
}

TEST_F(Menu, CentresTheViewClosesAndExits) {
    click("centre_view");
    EXPECT_TRUE(close_to(head.position, vec3(0, 1.2F, 0)));
    EXPECT_NEAR(yaw_of(head.orientation), 0.0F, 1e-5F);
    click("close");
    EXPECT_EQ(story, "opened closed ");
    tap(Control::button_two);
    click("exit");
    EXPECT_FALSE(session->next_frame());
    menu.reset();
    EXPECT_FALSE(std::filesystem::exists(file)) << "nothing was changed";
}

TEST_F(Menu, CurvedAndAntialiasImplyHighQuality) {
    const auto flags = [&] {
        const OverlayOptions options = overlay().options();
        return std::array{options.high_quality, options.curved, options.antialias};
    };
    for (const std::string_view item : {"curved", "antialias"}) {
        click("high_quality");
        EXPECT_EQ(flags(), (std::array{false, false, false}));
        click(item);
        EXPECT_EQ(flags(), (std::array{true, item == "curved", item == "antialias"}));
    }
}

TEST_F(Menu, KeysChangeTheScaleAtItsRateAndWithinItsLimits) {
    menu->set_open(false);
    const float period = 1.0F / simulator->headset().refresh_hz;
    run(9, {.page_up = true});
    EXPECT_NEAR(session->rig().world_per_metre(), 1 + 9 * period * 0.5F, 1e-4F);
    run(static_cast<int>(2 / period), {.page_down = true});
    EXPECT_NEAR(session->rig().world_per_metre(), 0.1F, 1e-4F);
    run(1, {.home = true});
    EXPECT_NEAR(session->rig().world_per_metre(), 1.0F, 1e-4F);
}

TEST_F(Menu, SavesOnceAChangeHasComeToRest) {
    menu->set_open(false);
    run(100, {.page_up = true});
    EXPECT_FALSE(std::filesystem::exists(file));
    run_until([&](const Frame& frame) {
        interface(frame, {});
        return load_settings(file) == settings();
    });
}

TEST_F(Menu, AFailedSaveIsShownAndLoggedAndTriedAgainAtTheEnd) {
    std::vector<std::string> warnings;
    set_log_sink([&](LogLevel level, std::string_view message) {
        if (level == LogLevel::warning) warnings.emplace_back(message);
    });
    const auto red_share = [&] {
        look_away();
        run(2);
        return share_of(must(simulator->screenshot(Extent{800, 800})),
                        [](Color color) { return color.r > color.g + 50; });
    };
    const float exit_button = red_share();
    std::filesystem::create_directory(file);
    click("wireframe");
    run_until([&](const Frame& frame) {
        interface(frame, {});
        return !warnings.empty();
    });
    EXPECT_GT(red_share(), 2 * exit_button);
    menu.reset();
    set_log_sink({});
    EXPECT_THAT(warnings, testing::AllOf(testing::SizeIs(2), testing::Each(testing::HasSubstr("were not saved"))));
}

}  // namespace
}  // namespace test
