#include <algorithm>
#include <future>

#include <gmock/gmock.h>

#include "openvr/mock/steamvr.hpp"
#include "openvr/steam_room.hpp"
#include "session/program.hpp"
#include "support/system.hpp"

// Scenes, overlays and the dashboard, where OpenVR has its own way.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using glm::vec2;
using glm::vec3;
using testing::ElementsAre;
using enum SessionEvent::Kind;

INSTANTIATE_TEST_SUITE_P(OpenVr, Contract, testing::Values(quirky_steam_room));

constexpr vec3 ahead(0, 1.6F, -1.25F);
constexpr Color red(255, 0, 0);
constexpr Color others_scene(0, 0, 255);

class OpenVr : public testing::Test, public Program {
public:
    OpenVr() : Program(steam_room()) {}

    Overlay add(const std::string& key, const OverlayOptions& options) {
        Overlay overlay = must(session->add_overlay(key, options));
        must(overlay.show(filled({40, 20}, {255, 0, 0, 255})));
        return overlay;
    }

    steamvr::Overlay& steams(const std::string& key) {
        for (auto& [handle, overlay] : steam.connection->overlays) {
            if (overlay.key == key) return overlay;
        }
        throw std::runtime_error("SteamVR has no overlay " + key);
    }

    steamvr::World& steam = steamvr::world();
};

TEST_F(OpenVr, FocusFollowsTheDashboardTheSceneAndSleepAndAQuitIsAcknowledged) {
    open();
    room->set_trigger(Hand::right, 1);
    step();
    steam.dashboard_open = true;
    EXPECT_TRUE(next().right().cancelled(Control::trigger));
    EXPECT_EQ(next().views().size(), 2U);
    EXPECT_FALSE(next().motion(Role::right_hand));
    steam.dashboard_open = false;
    EXPECT_FALSE(next().right().just_pressed(Control::trigger));

    for (bool* cause : {&steam.another_has_the_scene, &steam.asleep}) {
        *cause = true;
        EXPECT_TRUE(next().views().empty());
        EXPECT_TRUE(next().gaze());
        *cause = false;
        EXPECT_TRUE(shows(is_stereo_card));
    }
    EXPECT_EQ(count(focus_lost), 3);
    EXPECT_EQ(count(resumed), 1);

    Frame frame = next();
    steam.tell(vr::VREvent_Quit);
    steam.connection->severed = true;
    draw(frame);
    EXPECT_TRUE(frame.submit());
    step();
    EXPECT_EQ(count(exit_requested), 1);
    EXPECT_EQ(count(runtime_lost), 0);
    EXPECT_EQ(steam.quits_acknowledged, 1);
    EXPECT_FALSE(steam.connection);
    EXPECT_TRUE(session->play_area().empty());
}

TEST_F(OpenVr, OpeningStartsSteamVrButReconnectingNeverDoes) {
    EXPECT_THAT(steam.inits, ElementsAre(vr::VRApplication_Background));  // For the Vulkan device.
    steam.running = false;
    open();
    Frame frame = next();
    steam.kill();
    draw(frame);
    EXPECT_TRUE(frame.submit());
    run_until([&](const Frame&) {
        const auto locked = steamvr::lock();
        return steam.inits.size() == 3;
    });
    EXPECT_EQ(count(runtime_lost), 1);
    EXPECT_EQ(steam.starts, 1);
    EXPECT_EQ(steam.quits_acknowledged, 0);
}

TEST_F(OpenVr, TheQueueIsLockedWheneverSteamVrUsesIt) {
    std::set<std::string> calls;
    steam.on_queue_use = [&](const char* call) {
        calls.insert(call);
        const auto is_free = [&] {
            return std::unique_lock(device.vulkan().queue_mutex(), std::try_to_lock).owns_lock();
        };
        EXPECT_FALSE(std::async(std::launch::async, is_free).get()) << call;
    };
    open();
    const Overlay overlay = add("sign", {});
    step();
    session.reset();
    EXPECT_THAT(calls, ElementsAre("PostPresentHandoff", "SetOverlayTexture", "Submit", "SubmitExplicitTimingData",
                                   "VR_Shutdown"));
}

TEST_F(OpenVr, ALoneSceneGoesWithoutACopyAndABlinkThroughTheCompositor) {
    picture = [](const View& view) {
        return std::vector<Painter::Patch>{{{}, {view.eye == Eye::left, view.eye == Eye::right, 0, 1}}};
    };
    open({.stereo = {.framing = {FrustumMode::symmetric}}});
    const auto goes_as_it_is = [&] {
        std::uint64_t target = 0;
        run_until([&](const Frame& frame) { return target = frame.views()[1].target.color.handle, true; });
        return steam.connection->scene[1].source == target;
    };
    must(session->transitions().fade_to({0, 0, 0, 0.5F}, 0s));
    EXPECT_TRUE(goes_as_it_is());
    EXPECT_EQ(steam.connection->fade, glm::vec4(0, 0, 0, 0.5F));
    EXPECT_NEAR(steam.connection->bounds[1].uMin, 0.15F / 2.6F, 1e-5);
    EXPECT_NEAR(steam.connection->bounds[1].vMin, 0.15F / 2.7F, 1e-5);
    for (const bool has_overlay : {false, true}) {
        const auto overlay =
            has_overlay ? std::optional(add("menu", {.width = 0.1F, .above_fade = true})) : std::nullopt;
        EXPECT_EQ(goes_as_it_is(), !has_overlay);
        EXPECT_TRUE(close_to(seen_at(room->look(), Eye::left, {1, 1, -3}), {188, 0, 0}, 1));
        EXPECT_TRUE(close_to(seen_at(room->look(), Eye::right, {1, 1, -3}), {0, 188, 0}, 1));
    }
}

TEST_F(OpenVr, TheMaskStartsAtTheBottomLeftAndTheViewHoldsWhereThePositionIsLost) {
    open();
    const auto mask = next().stereo()->hidden_area;
    EXPECT_TRUE(close_to(mask->left.tangents()[0], {-1.3F, -1.35F}));
    steam.eyes[0].tangents[2] = -1.0F;
    EXPECT_TRUE(close_to(next().stereo()->hidden_area->left.tangents()[0], {-1.3F, -1.0F}));

    steam.devices[0].result = vr::TrackingResult_Fallback_RotationOnly;
    room->move(Role::head, {{{0, 0, 0}, from_yaw(0.5F)}});
    const Frame frame = next();
    EXPECT_FALSE(frame.devices()[0].tracked);
    EXPECT_NEAR(frame.views()[0].pose.position.y, 1.6F, 1e-5);
    EXPECT_NEAR(yaw_of(frame.views()[0].pose.orientation), 0.53F, 1e-4);
}

TEST_F(OpenVr, SteamVrHasTheBackdropForAsLongAsItCoversTheScene) {
    open();
    for (const std::size_t faces : {0, 6}) {
        must(session->transitions().start(
            {.step = []() -> Result<float> { return 0.0F; }},
            {.times = {0s, 0s, 0s, 0s, 0s}, .backdrop = {.color = {0, 1, 0}, .skybox = {faces, card_pixels({8, 8})}}}));
        step(3);
        EXPECT_EQ(steam.connection->skybox.size(), faces);
        EXPECT_TRUE(close_to(steam.connection->background, glm::vec4(0, faces == 0, 0, faces == 0)));
        session->transitions().cancel();
        step(3);
        EXPECT_TRUE(steam.connection->skybox.empty());
        EXPECT_EQ(steam.connection->background.a, 0.0F);
    }
}

TEST_F(OpenVr, AnOverlayProgramDrawsAndFadesOverAnothersSceneAndSendsOnlyChanges) {
    must(try_open({.name = "Tool", .overlay_only = true}));
    Overlay sign = add("sign", {.width = 0.5F, .above_fade = true});
    EXPECT_TRUE(shows(sees({{ahead, red}, {{2, 3, -3}, others_scene}})));
    EXPECT_EQ(steam.connection->type, vr::VRApplication_Overlay);
    EXPECT_EQ(steam.connection->overlays.size(), 1U);
    const int changes = steam.connection->overlay_changes;
    step(5);
    EXPECT_EQ(steam.connection->overlay_changes, changes);

    must(session->transitions().fade_to({0, 1, 0, 0.5F}, 0s));
    EXPECT_TRUE(shows(sees({{ahead, red}, {{2, 3, -3}, {0, 188, 188}}})));
    room->move(Role::head, {{{0, 1.6F, 0}, from_yaw(1.5F)}});
    EXPECT_TRUE(shows(sees({{ahead, {0, 188, 188}}})));
    must(session->transitions().fade_to({0, 0, 0, 0}, 0s));
    sign.hide();
    step();
    EXPECT_TRUE(steam.connection->overlays.empty());
}

TEST_F(OpenVr, AKeyThatAnotherProgramHasIsToldOnceAndTakenWhenItIsFree) {
    steam.others_overlay_keys = {"Tool.sign"};
    must(try_open({.name = "Tool", .overlay_only = true}));
    const Overlay sign = add("sign", {});
    const Overlay other = add("other", {.width = 0.01F});
    EXPECT_TRUE(fails_with(next().submit(), ErrorCode::invalid_argument, "\"sign\" cannot be shown: another program"));
    EXPECT_TRUE(steams("Tool.other").shown);
    const Overlay wordy = add(std::string(200, 'k'), {});
    EXPECT_TRUE(fails_with(next().submit(), ErrorCode::invalid_argument, "126 bytes"));

    steam.others_overlay_keys.clear();
    run_until([&](const Frame&) { return steam.connection->overlays.size() == 2; });
    EXPECT_TRUE(steams("Tool.sign").shown);
}

TEST_F(OpenVr, ADashboardTabHasItsTitleAndIconAndTheSystemsLaserForAMouse) {
    must(try_open({.name = "Tool", .overlay_only = true}));
    step();
    Overlay tab = add("tab", {.anchor = Anchor::dashboard, .mouse_input = true, .mouse_scale = {800, 600}});
    EXPECT_TRUE(shows(sees({{ahead, others_scene}})));
    EXPECT_FALSE(tab.shape());
    EXPECT_TRUE(tab.mouse_events().empty());
    steamvr::Overlay& theirs = steams("Tool.tab");
    EXPECT_EQ(theirs.name, "Tool");
    std::string title;
    while (title.size() < 200) title += "é";
    must(tab.set_tab(title, card_pixels({16, 16})));
    step();
    EXPECT_EQ(theirs.name, title.substr(0, 126));
    EXPECT_EQ(steam.connection->overlays.at(theirs.thumbnail).picture.size, (Extent{16, 16}));

    std::vector<MouseEvent> heard;
    const Subscription mouse = tab.on_mouse([&](const MouseEvent& event) { heard.push_back(event); });
    steam.dashboard_open = true;
    const vec2 spot = vec2(0.25F, 0.9F) * theirs.mouse_scale;  // From the bottom left.
    for (const vr::EVREventType type :
         {vr::VREvent_MouseMove, vr::VREvent_MouseButtonDown, vr::VREvent_MouseButtonUp, vr::VREvent_ScrollDiscrete,
          vr::VREvent_MouseButtonDown, vr::VREvent_OverlayHidden}) {
        theirs.events.push_back({.eventType = type, .data = {.mouse = {spot.x, spot.y, vr::VRMouseButton_Left}}});
        if (type == vr::VREvent_ScrollDiscrete) theirs.events.back().data.scroll = {0, -2};
    }
    step(5);
    using enum MouseEvent::Kind;
    ASSERT_TRUE(std::ranges::equal(
        heard, std::array{enter, move, button_down, button_up, button_down, scroll, button_up, leave}, {},
        &MouseEvent::kind));
    EXPECT_TRUE(close_to(heard[2].position, {200, 60}, 1e-3F));
    EXPECT_EQ(heard[2].pointer, Pointer::right_hand);
    EXPECT_FALSE(heard[3].cancelled);
    EXPECT_EQ(heard[5].scroll, -2.0F);
    EXPECT_TRUE(heard[6].cancelled);

    must(tab.set_options({}));
    EXPECT_TRUE(shows(sees({{ahead, red}})));
}

TEST(OpenVrWithOpenGl, ScenesAndOverlaysAreUprightHoweverTheyAreSent) {
    set_variable("force_gl_names_reuse", "true");  // Makes Mesa do as other drivers do.
    Program program(steam_room(), plain_opengl);
    program.open();
    const auto in_each_eye = [&](Color left, Color right, vec3 point) {
        program.step();
        const Pixels seen = program.room->look();
        const auto first = close_to(program.seen_at(seen, Eye::left, point), left, 2);
        return first ? close_to(program.seen_at(seen, Eye::right, point), right, 2) : first;
    };
    program.picture = [](const View& view) {
        return std::vector<Painter::Patch>{
            {{{0, 0}, {1, 0.4F}}, {view.eye == Eye::left, view.eye == Eye::right, 0, 1}}};
    };
    for (const StereoOptions& options : std::vector<StereoOptions>{{},
                                                                   {.layout = TargetLayout::array, .samples = 4},
                                                                   {.format = ColorFormat::half_float},
                                                                   {.resolution_scale = 0.5F},
                                                                   {.resolution_scale = 0.7F},
                                                                   {.resolution_scale = 0.9F},
                                                                   {.framing = {FrustumMode::symmetric}}}) {
        must(program.session->scene().set_options(options));
        EXPECT_TRUE(in_each_eye(red, {0, 255, 0}, {0, 3.6F, -3}));
        EXPECT_TRUE(in_each_eye(Color(0.0F), Color(0.0F), {0, 0, -3}));
    }

    Overlay overlay = must(program.session->add_overlay("card", {.width = 1, .curved = false}));
    must(overlay.show(card_pixels({64, 64})));
    const vec3 bottom_left = ahead - vec3(0.3F, 0.3F, 0);
    EXPECT_TRUE(in_each_eye({0, 0, 255}, {0, 0, 255}, bottom_left));
    must(overlay.set_options({.width = 1, .eyes = OverlayEyes::right, .curved = false}));
    EXPECT_TRUE(in_each_eye(Color(0.0F), {0, 0, 255}, bottom_left));
}

TEST(SimulatedDashboard, WhereThereIsNoneATabStandsInTheRoom) {
    Program program(simulated_room());
    must(program.try_open({.overlay_only = true}));
    Overlay tab = must(program.session->add_overlay("tab", {.anchor = Anchor::dashboard}));
    must(tab.show(filled({4, 4}, {255, 0, 0, 255})));
    EXPECT_TRUE(program.shows(program.sees({{ahead, red}})));
}

}  // namespace
}  // namespace test
