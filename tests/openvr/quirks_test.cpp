#include <atomic>
#include <filesystem>
#include <thread>

#include <gmock/gmock.h>

#include <vergence/utf8.hpp>

#include "openvr/mock/steamvr.hpp"
#include "openvr/steam_room.hpp"
#include "platform/environment.hpp"
#include "session/program.hpp"
#include "support/files.hpp"
#include "support/system.hpp"

// What SteamVR and xrizer are reported to do, a quirk at a time.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using glm::vec3;
using testing::ElementsAre;
using testing::HasSubstr;
using enum SessionEvent::Kind;

constexpr vec3 ahead(0, 1.6F, -1.25F);
constexpr Color red(255, 0, 0);

/// For sessions without graphics.
class OpenVrQuirk : public testing::Test {
public:
    OpenVrQuirk() {
        set_log_sink([this](LogLevel level, std::string_view message) {
            if (level == LogLevel::warning) warnings.emplace_back(message);
        });
    }
    ~OpenVrQuirk() override { set_log_sink({}); }

    static Session open() {
        Session session = must(Session::open({.runtime = RuntimeKind::openvr}));
        session.next_frame();
        return session;
    }

    bool trigger_works(Session& session) const {
        room->set_trigger(Hand::right, 1);
        const bool is_held = session.next_frame()->right().held(Control::trigger);
        room->set_trigger(Hand::right, 0);
        return is_held;
    }

    float seconds_of_pulses() const {
        const auto locked = steamvr::lock();
        float sum = 0;
        for (const steamvr::Pulse& pulse : steam.pulses) sum += pulse.seconds;
        return sum;
    }

    std::unique_ptr<Room> room = steam_room();
    steamvr::World& steam = steamvr::world();
    std::vector<std::string> warnings;
};

TEST_F(OpenVrQuirk, TheManifestHasOnePathAtEveryLaunchAndIsMendedIfItWasDamaged) {
    must(describe_runtime(RuntimeKind::openvr));
    const std::filesystem::path manifest = utf8_path(steam.manifest_on_record);
    EXPECT_TRUE(steam.manifest_on_record.starts_with(detail::environment_variable(state_variable)));
    std::filesystem::resize_file(manifest, 10);
    for (int launch = 0; launch < 2; ++launch) {
        Session session = open();
        EXPECT_TRUE(trigger_works(session));
    }
    EXPECT_TRUE(std::filesystem::exists(manifest));
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(OpenVrQuirk, AnotherManifestOnRecordIsOnlyAWarning) {
    open();
    const TempFolder moved;
    set_variable(state_variable, to_utf8(moved / "").c_str());
    Session session = open();
    EXPECT_TRUE(trigger_works(session));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("restart SteamVR")));
}

TEST_F(OpenVrQuirk, WithNoFolderToKeepTheManifestInATemporaryOneServes) {
    const TempFolder folder;
    set_variable(state_variable, to_utf8(folder.write("file", "")).c_str());
    Session session = open();
    EXPECT_TRUE(trigger_works(session));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("temporary folder")));
}

TEST_F(OpenVrQuirk, AManifestThatIsRefusedDuringStartUpIsOfferedAgain) {
    steam.quirks.manifest_refusals = 3;
    Session session = open();
    EXPECT_EQ(steam.manifests_refused, 3);
    EXPECT_TRUE(trigger_works(session));
}

TEST_F(OpenVrQuirk, AProgramWithoutGraphicsNeverAsksForTheCompositor) {
    steam.quirks.no_compositor_in_background = true;
    must(describe_runtime(RuntimeKind::openvr));
    Session session = open();
    room->kill_runtime();
    session.next_frame();
    room->start_runtime();
    while (!session.next_frame().value().focused()) {
    }
    EXPECT_EQ(steam.compositor_requests, 0);
}

TEST_F(OpenVrQuirk, AnIndexsGripIsPressedByForce) {
    Session session = open();
    EXPECT_TRUE(session.info().capabilities.grip_force);
    for (const auto& [travel, force, held] :
         {std::tuple(1.0F, 0.1F, false), {1.0F, 0.5F, true}, {1.0F, 0.0F, true}, {0.2F, 0.0F, false}}) {
        steam.devices[2].inputs = {{"grip/pull", {travel, 0}}, {"grip/force", {force, 0}}};
        const Controller right = session.next_frame()->right();
        EXPECT_EQ(right.held(Control::grip), held);
        EXPECT_EQ(right.grip(), travel);
        EXPECT_EQ(right.grip_force(), force);
    }
}

TEST_F(OpenVrQuirk, AVibrationGoesOnInShortPulsesWithNoFrames) {
    Session session = open();
    must(session.input().vibrate(Role::right_hand, 110ms, 0.5F, 20));
    for (int i = 0; i < 2000 && seconds_of_pulses() < 0.109F; ++i) std::this_thread::sleep_for(5ms);
    session.close();
    const auto lasts = [](float seconds) {
        return testing::FieldsAre(2, testing::FloatNear(seconds, 1e-5F), 20, 0.5F);
    };
    EXPECT_THAT(steam.pulses, ElementsAre(lasts(0.05F), lasts(0.05F), lasts(0.01F)));
}

TEST_F(OpenVrQuirk, PulsesNeverQueueUpAndAStopSendsNone) {
    steam.quirks.queues_pulses = true;
    Session session = open();
    for (int i = 0; i < 100; ++i) {
        must(session.input().vibrate(Role::right_hand, 10s));
        std::this_thread::sleep_for(1ms);
    }
    session.input().stop_vibrating(Role::right_hand);
    const Time stopped = session.now();
    std::this_thread::sleep_for(60ms);
    session.close();
    EXPECT_GE(steam.pulses.size(), 2U);
    EXPECT_LE(steam.motors_end, stopped + 20ms);
}

TEST_F(OpenVrQuirk, AControlThreadLivesThroughADeathAndAQuit) {
    Session session = open();
    std::atomic<int> poses = 0;
    const std::jthread control([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) {
            poses += session.sample(Role::left_hand, session.now()).measured ? 1 : 0;
            must(session.input().vibrate(Role::left_hand, 5ms));
        }
    });
    const auto run_until_a_pose = [&] {
        for (poses = 0; poses < 5;) ASSERT_TRUE(session.next_frame());
    };
    run_until_a_pose();
    room->kill_runtime();
    EXPECT_FALSE(session.next_frame()->focused());
    room->start_runtime();
    run_until_a_pose();
    steam.tell(vr::VREvent_Quit);
    session.next_frame();
    EXPECT_FALSE(session.locate(Role::left_hand, session.now()));
    EXPECT_GT(seconds_of_pulses(), 0.0F);
}

TEST_F(OpenVrQuirk, ASilentDeathIsFoundOut) {
    steam.quirks.dies_silently = true;
    Session session = open();
    room->kill_runtime();
    for (int i = 0; i < 1000 && warnings.empty(); ++i) session.next_frame();
    EXPECT_THAT(warnings, ElementsAre("SteamVR does not answer"));
    EXPECT_FALSE(session.next_frame()->focused());
}

TEST_F(OpenVrQuirk, PresenceNeedsAProximitySensor) {
    for (const bool has_sensor : {true, false}) {
        steam.has_proximity_sensor = has_sensor;
        Session session = open();
        EXPECT_EQ(session.info().capabilities.user_presence, has_sensor);
        for (const bool worn : {false, true}) {
            steam.worn = worn;
            EXPECT_EQ(session.next_frame()->user_present(), has_sensor ? std::optional(worn) : std::nullopt);
        }
    }
}

TEST(OpenVrSceneQuirk, XrizerIsSparedTheCallsThatItLacks) {
    Program program(quirky_steam_room());
    EXPECT_TRUE(fails_with(program.try_open({.overlay_only = true}), ErrorCode::missing_interface, "overlay programs"));
    program.open();
    EXPECT_EQ(program.session->info().name, "xrizer");
    Overlay tab = must(program.session->add_overlay("tab", {.anchor = Anchor::dashboard}));
    must(tab.show(filled({4, 4}, {255, 0, 0, 255})));
    EXPECT_TRUE(program.shows(program.sees({{ahead, red}})));
    steamvr::world().tell(vr::VREvent_Quit);
    program.run_until(exit_requested);
}

/// The validation layer tells if they are still running.
TEST(OpenVrSceneQuirk, SteamVrsCommandsAreWaitedForBeforeAQuitFreesThem) {
    Program program(steam_room());
    program.open();
    steamvr::world().tell(vr::VREvent_Quit);
    program.next();
    EXPECT_FALSE(steamvr::world().connection);
}

TEST(OpenVrSceneQuirk, APassingErrorCostsAFrameAndALastingOneTheConnection) {
    Program program(steam_room());
    steamvr::World& steam = steamvr::world();
    program.open();
    program.room->set_trigger(Hand::right, 1);
    Overlay sign = must(program.session->add_overlay("sign", {.width = 0.5F}));
    for (const char* call : {"CreateOverlay", "SetOverlay", "WaitGetPoses", "UpdateActionState", "Submit"}) {
        must(sign.show(filled({4, 4}, {255, 0, 0, 255})));
        steam.failures[call] = 1;
        for (int i = 0; i < 2; ++i) {
            program.step();
            EXPECT_TRUE(program.session->input().right().held(Control::trigger)) << call;
            EXPECT_TRUE(!steam.connection->overlays.empty() || call == std::string_view("CreateOverlay")) << call;
        }
        EXPECT_LE(steam.failures[call], 0) << call;
        EXPECT_TRUE(program.sees({{ahead, red}})(program.room->look())) << call;
    }
    EXPECT_EQ(program.count(focus_lost) + program.count(runtime_lost), 0);

    steam.failures["Submit"] = 1000;
    program.run_until(runtime_lost);
}

TEST(OpenVrSceneQuirk, AnArrayIsCopiedForEachEyeAndARefusedFormatIsReplaced) {
    Program program(steam_room());
    steamvr::World& steam = steamvr::world();
    program.picture = [](const View& view) {
        return std::vector<Painter::Patch>{{{}, {view.eye == Eye::left, view.eye == Eye::right, 0, 1}}};
    };
    program.open({.stereo = {.layout = TargetLayout::array, .format = ColorFormat::half_float}});
    for (const auto format : {steamvr::Picture::Format::rgba16_float, steamvr::Picture::Format::rgba8}) {
        program.step(2);
        EXPECT_EQ(steam.connection->scene[1].format, format);
        EXPECT_NE(steam.connection->scene[0].source, steam.connection->scene[1].source);
        EXPECT_TRUE(close_to(program.seen_at(program.room->look(), Eye::left, ahead), red, 1));
        EXPECT_TRUE(close_to(program.seen_at(program.room->look(), Eye::right, ahead), {0, 255, 0}, 1));
        steam.quirks.refuses_half_floats = true;
    }
}

TEST(OpenVrSceneQuirk, ThePoseThatWasDrawnWithIsTheOneSubmitted) {
    Program program(steam_room());
    program.open();
    for (const bool refreshes : {false, true}) {
        const Pose early{{0, 1.6F, 0}};
        const Pose late{{0.1F, 1.7F, 0}, from_yaw(0.3F)};
        program.room->move(Role::head, {early});
        Frame frame = program.next();
        program.room->move(Role::head, {late});
        if (refreshes) must(frame.refresh_views());
        program.draw(frame);
        must(frame.submit());
        for (int column = 0; column < 4; ++column) {
            EXPECT_TRUE(close_to(steamvr::world().connection->scene_head[column],
                                 to_matrix(refreshes ? late : early)[column], 1e-4F));
        }
    }
}

TEST(OpenVrSceneQuirk, AnOpenGlOverlayKeepsItsSizeAtAnyDistanceAndWithAnyPicture) {
    Program program(steam_room(), plain_opengl);
    const auto& overlays = (program.open(), steamvr::world().connection->overlays);
    program.picture = [](const View&) { return std::vector<Painter::Patch>{{{}, {0, 0, 0, 1}}}; };
    Overlay card = must(program.session->add_overlay("card", {.width = 1, .curved = false}));
    const auto looks_right = [&] {
        return program.shows(program.sees({{ahead + vec3(-0.3F, 0.3F, 0), red},
                                           {ahead + vec3(0.4F, -0.4F, 0), {255, 255, 0}},
                                           {ahead + vec3(0, 0.6F, 0), Color(0.0F)}}));
    };
    must(card.show(card_pixels({401, 401})));  // Far more than the display can show, so it is halved.
    EXPECT_TRUE(looks_right());
    const vr::VROverlayHandle_t first = overlays.begin()->first;
    EXPECT_LT(overlays.at(first).bounds.uMax, 0.51F);

    must(card.set_options({.width = 1, .curved = false, .antialias = false}));
    EXPECT_TRUE(looks_right());
    EXPECT_EQ(overlays.at(first).bounds.uMax, 1.0F);
    must(card.show(card_pixels({64, 64})));
    EXPECT_TRUE(looks_right());
    EXPECT_EQ(overlays.at(first).picture.size, (Extent{401, 401}));

    must(card.show(card_pixels({500, 500})));
    EXPECT_TRUE(looks_right());
    EXPECT_FALSE(overlays.contains(first));
}

}  // namespace
}  // namespace test
