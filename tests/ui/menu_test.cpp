#include <cstdlib>
#include <filesystem>
#include <string>
#include <thread>

#include <imgui.h>

#include <vergence/settings_menu.hpp>
#include <vergence/simulator.hpp>
#include <vergence/window.hpp>

#include "session/program.hpp"
#include "support/allocations.hpp"
#include "support/files.hpp"
#include "support/monado.hpp"

namespace test {
namespace {

using namespace vergence;
using glm::vec3;

constexpr Role hand = Role::right_hand;
const Pose sitting{{0.4F, 1.2F, 0.3F}, from_yaw(0.5F)};

Pixels plain(Extent size, std::array<std::uint8_t, 4> color) {
    Pixels pixels{size};
    for (std::uint32_t i = 0; i < size.width * size.height; ++i)
        pixels.rgba.insert(pixels.rgba.end(), color.begin(), color.end());
    return pixels;
}

/// A simulated user with a laser, in a program whose interface is `interface`.
class User : public testing::Test, public Program {
public:
    explicit User(const SimulatorOptions& options = {.eye_size = Extent{160, 160}, .hidden_area = false})
        : Program(simulated_room()), simulator(must(Simulator::create(options))) {
        picture = [](const View&) { return std::vector<Painter::Patch>{{{}, mid_grey}}; };
        must(simulator->move(Role::head, sitting));
        look_away();
    }

    void start_session() {
        session.reset();
        session = must(Session::open({.graphics = device.graphics(), .simulator = simulator}));
    }

    void run(int frames = 1, const DesktopKeys& keys = {}) {
        run_until([&](const Frame& frame) {
            interface(frame, keys);
            head = frame.motion(Role::head).value().pose;
            head_in_room = frame.rig().to_tracking(head);
            if (!frame.views().empty()) eye_size = frame.views()[0].target.size;
            uses += frame.right().just_pressed(Alias::use) ? 1 : 0;
            return --frames == 0;
        });
    }

    /// At a point in tracking space.
    void aim(std::optional<vec3> point, Role with = hand) {
        const Pose real_head = simulator->pose(Role::head);
        const vec3 target = real_head * inverse(head_in_room) * point.value();
        const vec3 from = real_head * vec3(with == hand ? 0.2F : -0.2F, -0.3F, -0.3F);
        must(simulator->move(with, Pose{from, glm::quatLookAt(glm::normalize(target - from), vec3(0, 1, 0))}));
        run();
    }

    void look_away() { must(simulator->move(hand, sitting * Pose{{0.2F, -0.3F, 0.3F}, from_yaw(3.0F)})); }

    void tap(Control control, Role with = hand) {
        simulator->press(with, control);
        run();
        simulator->release(with, control);
        run(2);
    }

    std::shared_ptr<Simulator> simulator;
    std::function<void(const Frame&, const DesktopKeys&)> interface;
    Pose head;  ///< In the world.
    Pose head_in_room;
    Extent eye_size;
    int uses = 0;
};

class Menu : public User {
public:
    Menu() {
        interface = [this](const Frame& frame, const DesktopKeys& keys) {
            must(menu->update(*session, frame, keys));
            story += menu->just_opened() ? "opened " : menu->just_closed() ? "closed " : "";
        };
        restart();
        tap(Control::button_two);
    }

    void restart() {
        menu.reset();
        start_session();
        menu = must(SettingsMenu::create(*session, {.file = file}));
        run(2);
    }

    void click(std::string_view item, float along = 0.5F) {
        aim(menu->place_of(item, along));
        tap(Control::trigger);
    }

    void type(std::string_view item, const std::string& text, bool enter = true) {
        click(item);
        run(1, {.text = text});
        run(1, {.enter = enter});
        run();
    }

    const Settings& settings() const { return menu->settings(); }
    Overlay overlay() const { return session->find_overlay("vergence.menu").value(); }

    TempFolder folder;
    std::filesystem::path file = folder / "settings.json";
    std::optional<SettingsMenu> menu;
    std::string story;
};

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

TEST_F(Menu, SavesOnceAChangeHasComeToRest) {
    menu->set_open(false);
    run(100, {.page_up = true});
    EXPECT_FALSE(std::filesystem::exists(file));
    run_until([&](const Frame& frame) {
        interface(frame, {});
        return load_settings(file) == settings();
    });
}

class DesktopMenu : public Menu {
public:
    /// Runs until what `actions` told xdotool to do has had this effect.
    void after(const std::string& actions, const std::function<bool()>& has_effect) {
        ASSERT_EQ(std::system(("xdotool " + actions).c_str()), 0);
        run_until([&](const Frame& frame) {
            must(window->update(frame));
            interface(frame, window->keys());
            window->set_typing(menu->typing());
            session->set_desktop_pointer(window->pointer());
            return has_effect();
        });
    }

    std::optional<Window> window;
};

TEST_F(DesktopMenu, TypingInAFieldDoesNotWorkTheSimulator) {
    click("scale_rate");
    window = must(Window::for_simulator(simulator));
    window->set_typing(true);
    after("mousemove 100 50 key 2 e 1 Return", [&] { return settings().scale_rate == 20.0F; });
    EXPECT_EQ(simulator->pose(Role::head), sitting) << "E raises the head";
    after("key Escape", [&] { return !menu->is_open(); });
    after("key Prior", [&] { return settings().world_scale > 1.0F; });
    after("key Home", [&] { return settings().world_scale == 1.0F; });
}

TEST_F(DesktopMenu, TheMouseWorksItThroughALargeMirror) {
    window = must(Window::for_mirror(MirrorEyes::left));
    const EyeGeometry eye = simulator->headset().eyes.left;
    const vec3 seen = inverse(sitting * eye.pose) * *menu->place_of("wireframe");
    const auto [left, right, bottom, top] = eye.frustum;
    const glm::vec2 off_middle = glm::vec2(seen) / -seen.z - glm::vec2(left + right, bottom + top) / 2.0F;
    const glm::ivec2 pixel(glm::vec2(960, 540) + glm::vec2(1920, -1920) * off_middle / (right - left));

    const auto points_at_it = [&] {
        const std::optional<Ray> ray = window->pointer().ray;
        const auto hit = ray ? overlay().shape()->hit(*ray) : std::nullopt;
        return hit && close_to(hit->point, *menu->place_of("wireframe"), 0.005F);
    };
    after("search --name Vergence windowsize --sync 1920 1080 mousemove " + std::to_string(pixel.x) + ' ' +
              std::to_string(pixel.y),
          points_at_it);
    after("click 1", [&] { return settings().wireframe; });
}

class OwnPanel : public User {
public:
    OwnPanel() {
        interface = [this](const Frame& frame, const DesktopKeys& keys) { must(panel->update(frame, widgets, keys)); };
        start_session();
    }

    float share(glm::length_t channel) {
        return share_of(must(simulator->screenshot(Extent{400, 400})), [&](Color color) {
            return color[channel] > 200 && color[(channel + 1) % 3] + color[(channel + 2) % 3] < 100;
        });
    }

    std::optional<Panel> panel;
    std::function<void()> widgets;
};

TEST_F(OwnPanel, RunsAProgramsWidgetsOnlyWhileOpenAndLeavesItsContextAlone) {
    ImGuiContext* own = ImGui::CreateContext();
    panel = must(Panel::create(*session, "tools", {.size = {400, 200}}));
    int calls = 0;
    int clicks = 0;
    widgets = [&] {
        ++calls;
        EXPECT_NE(ImGui::GetCurrentContext(), own);
        clicks += ImGui::Button("Go", {200, 100}) ? 1 : 0;
    };
    run(2);
    EXPECT_EQ(calls, 0);
    panel->set_open(true);
    run(2);
    aim(panel->place_of({100, 80}));
    tap(Control::trigger);
    EXPECT_EQ(clicks, 1);
    panel.reset();
    EXPECT_EQ(ImGui::GetCurrentContext(), own);
    EXPECT_FALSE(session->find_overlay("tools"));
    ImGui::DestroyContext(own);
}

TEST_F(OwnPanel, ShowsItsPicturesAndABeamFromTheHandToTheHit) {
    const PanelPictures pictures{plain({2, 1}, {255, 0, 0, 255}), plain({1, 1}, {0, 255, 0, 255}),
                                 plain({40, 40}, {0, 0, 255, 255})};
    panel = must(Panel::create(*session, "tools", {.size = {400, 200}, .pictures = pictures}));
    panel->set_open(true);
    run(2);
    EXPECT_GT(share(0), 0.0F);
    EXPECT_GT(share(1), 5 * share(0));
    EXPECT_EQ(share(2), 0.0F);

    const vec3 target = *panel->place_of({100, 120});
    aim(target);
    EXPECT_GT(share(2), 0.0F);
    const Overlay laser = session->find_overlay("tools.right_laser").value();
    const PanelShape beam = laser.shape().value();
    EXPECT_TRUE(close_to(beam.point_at({0, 0.5F}), simulator->pose(hand).position, 1e-3F));
    EXPECT_TRUE(close_to(beam.point_at({1, 0.5F}), target, 1e-3F));
    EXPECT_TRUE(beam.hit({sitting.position, glm::normalize(beam.centre.position - sitting.position)}))
        << "it faces away";

    panel->set_open(false);
    run();
    EXPECT_EQ(share(1), 0.0F);
    EXPECT_FALSE(laser.shape());
}

TEST_F(OwnPanel, BadOptionsAreRefused) {
    for (const PanelOptions& bad :
         {PanelOptions{.size = {0, 10}}, PanelOptions{.text_size = 0}, PanelOptions{.overlay = {.width = 0}}}) {
        EXPECT_TRUE(fails_with(Panel::create(*session, "tools", bad), ErrorCode::invalid_argument));
    }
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

TEST(MenuGraph, ShowsGpuTimesAtTheirHeightAndMissedRefreshes) {
    const auto simulator =
        must(Simulator::create({.eye_size = Extent{1200, 1200}, .clock = SimulatorClock::real_time}));
    Program program(simulated_room());
    Session session = must(Session::open({.graphics = program.device.graphics(), .simulator = simulator}));
    session.scene().set_paused(true);
    SettingsMenu menu = must(SettingsMenu::create(session));
    const auto gpu_line_after = [&](int frames, Seconds time) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        menu.set_open(false);
        for (int i = 0; i < frames; ++i) must(session.report_gpu_time(session.next_frame()->index(), time));
        menu.set_open(true);
        for (int i = 0; i < 2; ++i) must(menu.update(session, session.next_frame().value()));
        return eye_of(must(simulator->screenshot()), Eye::left);
    };
    session.next_frame();
    const Pixels quick = gpu_line_after(30, Seconds(0.001F));
    const Pixels slow = gpu_line_after(30, Seconds(0.010F));

    // The legend has these colours too, on the left.
    const auto right_half = [](const Pixels& picture) { return crop(picture, {700, 0, {500, 1200}}); };
    const auto is_gpu = [](Color color) { return color.r > 180 && color.g > 130 && color.b < 100; };
    const auto is_missed = [](Color color) { return color.r > 180 && color.g < 110; };
    EXPECT_LT(centroid_of(right_half(slow), is_gpu).value().y, centroid_of(right_half(quick), is_gpu).value().y - 2);
    EXPECT_TRUE(centroid_of(right_half(quick), is_missed));
}

/// With the menu open and no hands. Without `alike` it runs in the program's own room.
void show_menu(Program& program, const std::shared_ptr<Simulator>& alike, const std::function<bool()>& is_done) {
    program.picture = [](const View&) { return std::vector<Painter::Patch>{{{}, mid_grey}}; };
    if (alike) {
        program.session = must(Session::open({.graphics = program.device.graphics(), .simulator = alike}));
    } else {
        program.open();
        for (const Hand side : both_hands) program.room->set_connected(side, false);
    }
    program.step(3);
    SettingsMenu menu = must(SettingsMenu::create(*program.session));
    menu.set_open(true);
    for (int look = 0; look < 10; ++look) {
        program.run_until([&, frames = 0](const Frame& frame) mutable {
            must(menu.update(*program.session, frame));
            return ++frames == 3;
        });
        if (is_done()) return;
    }
}

/// The rows of a picture of the menu that its graph lies in, as shares of the height, for an eye like Monado's.
constexpr std::pair graph_rows{0.535F, 0.635F};

/// The graph shows only on a real clock.
Pixels without_graph(Pixels picture) {
    const auto start_of = [&](float row) {
        return picture.rgba.begin() +
               std::lround(row * static_cast<float>(picture.size.height)) * picture.size.width * 4;
    };
    std::fill(start_of(graph_rows.first), start_of(graph_rows.second), 0);
    return picture;
}

TEST(MenuOnMonado, LooksAsInTheSimulator) {
    Headset headset{.name = "Like Monado", .refresh_hz = 60, .eye_size = monado::eye_size};
    for (const Eye eye : both_eyes) {
        headset.eyes[eye].frustum = monado::frustum();
        headset.eyes[eye].pose.position.x = eye == Eye::left ? -0.0315F : 0.0315F;
    }
    const auto simulator = must(Simulator::create({.headset = headset}));
    Program program(monado_room());
    Pixels expected;
    show_menu(program, simulator, [&] {
        expected = without_graph(must(simulator->screenshot()));
        return true;
    });
    ASSERT_GT(share_of(expected, [](Color color) { return color.r < 60; }), 0.1F);

    // The eye size and the runtime's name differ, and those are a few words.
    float difference = 0;
    show_menu(program, nullptr,
              [&] { return (difference = mean_difference(without_graph(monado::screenshot()), expected)) < 0.5F; });
    EXPECT_LT(difference, 0.5F);
}

}  // namespace
}  // namespace test
