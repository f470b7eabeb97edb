#include <atomic>
#include <csignal>
#include <sstream>
#include <thread>

#include <gmock/gmock.h>
#include <malloc.h>
#include <nlohmann/json.hpp>

#include <vergence/settings_menu.hpp>
#include <vergence/simulator.hpp>

#include "gpu_objects.hpp"
#include "support/command.hpp"
#include "support/expect.hpp"
#include "support/monado.hpp"
#include "support/pictures.hpp"
#include "viewer/scene_switcher.hpp"
#include "viewer_fixture.hpp"

// AddressSanitizer's, where it has replaced the heap.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace test {
namespace {

using namespace vergence;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Viewer, GoesRoundAndRoundAndIgnoresAPressOnTheWay) {
    const Arguments round{first, second, wall("blue.gltf", blue), "--start", "0,0,0"};
    const std::string script =
        hand_behind + tap(2) + tap(5) + tap(10) + tap(20) + tap(40) + tap(58, "button_one", "left");

    const Run once = view(round, script, 20);
    EXPECT_THAT(once.events,
                ElementsAre(R"({"frame": 3, "transition": "started"})", R"({"frame": 3, "transition": "fade_out"})",
                            R"({"frame": 9, "transition": "fade_in"})",
                            R"({"frame": 14, "transition": "finished", "result": "ok"})"));
    EXPECT_EQ(once.picture.rgba, at_rest(second).rgba);
    EXPECT_GT(share(view(round, script, 40).picture, blue), 0.02F);

    const Run thrice = view(round, script, 62);
    EXPECT_EQ(thrice.events.size(), 12U);
    EXPECT_GT(share(thrice.picture, red), 0.02F);
    EXPECT_EQ(thrice.outcome.err, "");
}

TEST_F(Viewer, ShowsTheBackdropBetweenScenes) {
    const Run between = view({first, second, "--start", "0,0,0"}, hand_behind + tap(2), 9);
    EXPECT_EQ(between.stats["draws"], 0);
    EXPECT_EQ(share(between.picture, red) + share(between.picture, green), 0.0F);
    const Pixels eye = eye_of(between.picture, Eye::left);
    EXPECT_GT(color_at(eye, {0.2F, 0.42F}).b, color_at(eye, {0.2F, 0.6F}).b + 20) << "a sky over a dark floor";
}

TEST_F(Viewer, LoadsItsOnlySceneAgainAndWarnsEachTime) {
    const Json texture_is_missing = Json::parse(R"({"images": [{"uri": "gone.png"}], "textures": [{"source": 0}],
        "materials": [{"emissiveTexture": {"index": 0}}]})");
    const std::string scene = wall("odd.gltf", red, texture_is_missing);
    const std::string warnings = view({scene}, "", 1).outcome.err;
    EXPECT_THAT(warnings, StartsWith(scene + ": "));
    EXPECT_EQ(view({scene}, hand_behind + tap(2), 20).outcome.err, warnings + warnings);
}

TEST_F(Viewer, ABadLaterSceneFailsOnlyItsTransitionAndIsPassedBy) {
    const std::string bad = folder.write("bad.gltf", "{");
    const Arguments round{first, bad, second, "--start", "0,0,0"};
    const std::string script = hand_behind + tap(2) + tap(100);

    const Run failed = view(round, script, 100);
    ASSERT_EQ(failed.events.size(), 4U);
    EXPECT_THAT(failed.events.back(), HasSubstr(R"("transition": "finished", "result": "failed")"));
    EXPECT_THAT(failed.outcome.err, StartsWith(bad + ":"));
    EXPECT_EQ(std::ranges::count(failed.outcome.err, '\n'), 1);
    EXPECT_EQ(failed.picture.rgba, at_rest(first).rgba);
    EXPECT_EQ(view(round, script, 120).picture.rgba, at_rest(second).rgba);
}

TEST_F(Viewer, ARuntimeLostOnTheWayGivesOneResultAndAPicture) {
    for (const int lost_at : {4, 8, 11}) {
        const std::string script =
            hand_behind + tap(2) + line(lost_at, {{"running", false}}) + line(20, {{"running", true}});
        const Run run = view({first, second, "--start", "0,0,0"}, script, 60);
        ASSERT_EQ(run.events.size(), 4U) << lost_at;
        EXPECT_THAT(run.events.back(), HasSubstr(R"("transition": "finished", "result": "ok")"));
        EXPECT_EQ(run.picture.rgba, at_rest(second).rgba) << lost_at;
    }
}

TEST_F(Viewer, ARecordingReplaysToTheSamePictureInMidTransition) {
    const Run live = view({first, second, "--record", folder / "run"}, hand_behind + tap(2), 12);
    const Run replay = view({first, second}, read_file(folder / "run"), 12);
    EXPECT_EQ(live.events.size(), 3U);
    EXPECT_EQ(replay.events, live.events);
    EXPECT_EQ(replay.picture.rgba, live.picture.rgba);
}

TEST_F(Viewer, ASceneIsEnteredWhereTheUserLastRecentered) {
    const std::string moves = line(1, {{"head", {{"position", {1.2, 1.1, 0.8}}, {"orientation", {0, 1, 0, 0}}}}}) +
                              line(2, {{"recenter", true}}) + line(3, {{"right", {{"position", {0, -5, -5}}}}});
    const Pixels expected =
        view({second}, line(0, {{"head", {{"position", {0, 1.1, 0}}}}, {"recenter", true}}), 2).picture;
    EXPECT_GT(share(expected, green), 0.01F);
    EXPECT_LT(mean_difference(view({first, second}, moves + tap(4), 20).picture, expected), 0.3F);
}

TEST_F(Viewer, AFirstSceneThatIsReadInAMomentFadesInWithNoLoadingScreen) {
    const Outcome outcome =
        run({"view", first, "--start", "0,0,0", "--eye-size", "32x32", "--frames", "60", "--events", folder / "events",
             "--screenshot", folder / "shot.png", "--settings", folder / "settings.json"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_GT(share(load_png(folder / "shot.png"), red), 0.01F);
    EXPECT_THAT(read_file(folder / "events"), testing::Not(HasSubstr("transition")));
}

TEST_F(Viewer, UnlessHeadlessAnyOtherFirstLoadIsATransition) {
    Process viewer(command({"view", "--runtime", "sim", "--eye-size", "32x32", "--frames", "1000000", "--events",
                            folder.write("events", ""), "--settings", folder / "settings.json"}));
    EXPECT_TRUE(
        eventually([&] { return read_file(folder / "events").find(R"("result": "ok")") != std::string::npos; }));
    EXPECT_EQ(viewer.stop(SIGINT).status, 0);
}

TEST_F(Viewer, OnMonadoButtonAChangesTheScene) {
    monado::Remote remote;
    Process viewer(command({"view", first, second, "--start", "0,0,0", "--runtime", "openxr", "--headless"}));
    ASSERT_TRUE(eventually([] { return share(monado::screenshot(), red) > 0.02F; }));
    remote.state.hands.right.a.click = true;
    remote.send();
    EXPECT_TRUE(eventually([] { return share(monado::screenshot(), green) > 0.02F; }));
    EXPECT_EQ(viewer.stop(SIGINT).status, 0);
}

class Menu : public Viewer {
public:
    /// A script that opens the menu, clicks each item by laser, and closes it. It ends before `frames`.
    std::string clicks(std::initializer_list<std::pair<const char*, float>> items) {
        Fixture fixture;
        SettingsMenu menu = must(SettingsMenu::create(fixture.session));
        menu.set_open(true);
        for (int i = 0; i < 4; ++i) must(menu.update(fixture.session, fixture.session.next_frame().value()));

        std::string script = hand_behind + tap(1, "button_two");
        int frame = 5;
        for (const auto& [item, along] : items) {
            const glm::vec3 at = menu.place_of(item, along).value();
            script += line(frame, {{"right", {{"position", {at.x, at.y, at.z + 0.4F}}}}}) +
                      line(frame + 2, {{"right", {{"trigger", 1}}}}) + line(frame + 4, {{"right", {{"trigger", 0}}}});
            frame += 7;
        }
        frames = frame + 5;
        return script + line(frame, {{"right", {{"position", {0, 1, 1}}}}}) + tap(frame + 1, "button_two");
    }

    Run with_settings(const std::string& script, Arguments more = {}) const {
        more.insert(more.end(), {first, "--start", "0,0,0", "--settings", file});
        return view(more, script, frames);
    }

    std::string file = folder / "settings.json";
    int frames = 3;
};

TEST_F(Menu, ChangesTheWorldScaleForGood) {
    const Run changed = with_settings(clicks({{"world_scale", 0.7F}}));
    EXPECT_THAT(changed.events, ElementsAre(R"({"frame": 1, "menu": "opened"})", R"({"frame": 13, "menu": "closed"})"));
    const float scale = load_settings(file).world_scale;
    ASSERT_GT(scale, 1.2F);

    // The giant's feet stay on the floor, so the wall lies below their eyes.
    const auto middle = [](const Pixels& picture) {
        return centroid_of(eye_of(picture, Eye::left), [](Color pixel) { return pixel == red; }).value();
    };
    EXPECT_GT(middle(changed.picture).y, middle(at_rest(first)).y + 3);
    EXPECT_LT(mean_difference(with_settings("").picture, changed.picture), 0.1F);
}

TEST_F(Menu, ChangesTheQualityForGood) {
    const Run changed = with_settings(clicks({{"scene_quality", 0.9F}}));
    EXPECT_GT(changed.stats["render_size"][0], 150);
    EXPECT_EQ(with_settings("").stats["render_size"], changed.stats["render_size"]);
}

TEST_F(Menu, HeadlessRealTimesReachTheStatsAndNeverThePicture) {
    // No GPU keeps up with this rate.
    const std::string script = R"({"version": 1, "refresh_hz": 1000})"
                               "\n" +
                               hand_behind + tap(1, "button_two");
    const Arguments arguments{first, "--start", "0,0,0", "--adaptive", "--scale", "200"};
    const Run run = view(arguments, script, 8);
    EXPECT_EQ(run.picture.rgba, view(arguments, script, 8).picture.rgba);
    EXPECT_EQ(run.stats["viewport"], run.stats["render_size"]);
    EXPECT_EQ(run.stats["missed_frames"], 0);
    for (const char* times : {"cpu_ms", "gpu_ms"}) {
        EXPECT_GT(run.stats[times]["mean"], 0.0) << times;
        EXPECT_GE(run.stats[times]["worst"], run.stats[times]["mean"]) << times;
    }
}

TEST_F(Menu, ChangesToWireframeForGood) {
    const Run changed = with_settings(clicks({{"wireframe", 0.5F}}));
    EXPECT_LT(share(changed.picture, red), share(at_rest(first), red) / 2);
    EXPECT_EQ(changed.picture.rgba, view({first, "--start", "0,0,0", "--wireframe"}, "", 1).picture.rgba);
    EXPECT_EQ(with_settings("").picture.rgba, changed.picture.rgba);
}

TEST_F(Menu, ChangesToSeatedForGood) {
    const auto sit_down = [](int frame) {
        return line(frame, {{"head", {{"position", {0, 1.0, 0}}}}}) + line(frame, {{"recenter", true}});
    };
    const Pixels upright = at_rest(first);
    EXPECT_GT(mean_difference(with_settings(sit_down(0)).picture, upright), 1.0F) << "standing, the eyes sink";

    std::string script = clicks({{"seated", 0.5F}});
    script += sit_down(frames - 2);
    EXPECT_LT(mean_difference(with_settings(script).picture, upright), 0.1F);
    EXPECT_LT(mean_difference(with_settings(sit_down(0)).picture, upright), 0.1F);
}

TEST_F(Menu, AScaledUserStandsAtTheScenesPlaceFromAnywhereInTheRoom) {
    must(save_settings(file, {.world_scale = 1.2F}));
    const auto from = [&](float x) {
        const Json there{{"head", {{"position", {x, 1.6, 0}}}}, {"recenter", true}};
        return view({first, "--settings", file}, line(0, there), 3).picture;
    };
    const Pixels middle = from(0);
    EXPECT_GT(share(middle, red), 0.01F);
    EXPECT_LT(mean_difference(from(2), middle), 0.05F);
}

TEST_F(Menu, ItsScaleOutlastsATransition) {
    must(save_settings(file, {.world_scale = 1.5F}));
    const Pixels before = with_settings("").picture;
    frames = 20;
    EXPECT_EQ(with_settings(hand_behind + tap(2)).picture.rgba, before.rgba);
    EXPECT_GT(mean_difference(before, at_rest(first)), 1.0F);
}

TEST_F(Menu, OptionsWinForOneRunAndAreNotSaved) {
    must(save_settings(file, {.scene_quality = 0.5F}));
    const Run run = with_settings(clicks({{"seated", 0.5F}}), {"--scale", "150", "--wireframe"});
    EXPECT_EQ(run.stats["render_size"], Json({144, 144}));
    EXPECT_LT(share(run.picture, red), share(at_rest(first), red) / 2);
    EXPECT_EQ(load_settings(file), (Settings{.scene_quality = 0.5F, .seated = true}));
}

TEST_F(Menu, HeadlessTheUsersOwnSettingsAreLeftAlone) {
    setenv("XDG_CONFIG_HOME", (folder / "config").c_str(), 1);
    const Settings own{.scene_quality = 0.5F};
    must(save_settings(default_settings_file(), own));
    const std::string script = clicks({{"wireframe", 0.5F}});
    EXPECT_EQ(view({first}, script, frames).stats["render_size"], Json({96, 96}));
    EXPECT_EQ(load_settings(default_settings_file()), own);

    run({"view", first, "--runtime", "sim", "--eye-size", "96x96", "--frames", "1", "--stats", folder / "stats"});
    EXPECT_EQ(Json::parse(read_file(folder / "stats"))["render_size"], Json({48, 48}));
}

TEST_F(Menu, ADamagedFileGivesAWarningAndTheDefaultsAndIsKept) {
    const std::string damaged = R"({"version": 1, "wireframe": tr)";
    file = folder.write("kept/settings.json", damaged);
    const Run run = with_settings("");
    EXPECT_THAT(run.outcome.err, StartsWith(file + ":"));
    EXPECT_EQ(std::ranges::count(run.outcome.err, '\n'), 1);
    EXPECT_EQ(run.picture.rgba, at_rest(first).rgba);

    std::vector<std::string> kept;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "kept")) kept.push_back(read_file(entry));
    EXPECT_THAT(kept, testing::Contains(damaged));
}

std::size_t heap_bytes() {
    if (__sanitizer_get_current_allocated_bytes != nullptr) return __sanitizer_get_current_allocated_bytes();
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

class Leaks : public Viewer, public Fixture {
public:
    Leaks() { must(scenes.jump_to_next()); }

    /// The screenshot waits for the GPU, so that as much is in flight at one time as at another.
    void frame() {
        Frame frame = session.next_frame().value();
        if (frame.stereo() != nullptr) {
            must(renderer.draw(*frame.stereo(), std::array{viewer::Placed{&scenes.current()->model}}));
        }
        must(frame.submit());
        must(simulator->screenshot());
    }

    /// A dropped image gets a fence in one frame, and is freed in the first frame after the GPU has passed that.
    int settled_objects() {
        for (int i = 0; i < 3; ++i) {
            must(session.next_frame().value().submit());
            vkDeviceWaitIdle(device.handles().device);
        }
        return live_gpu_objects();
    }

    /// Mesa's software driver adds half a megabyte to a bounded pool now and then, when its threads happen to overlap.
    /// A leak shows in every round of fifty, so one level round is proof that there is none.
    void expect_none_in_fifty(const std::function<void()>& change) {
        constexpr std::size_t drivers_own_bytes = 50'000;
        for (int i = 0; i < 50; ++i) change();  // Until the pools of command buffers have grown to their size.
        const int objects = settled_objects();
        std::vector<std::size_t> bytes{heap_bytes()};
        do {
            for (int i = 0; i < 50; ++i) change();
            // Scenes are freed on another thread, so the count may take a moment to come down.
            ASSERT_TRUE(eventually([&] { return settled_objects() <= objects; }))
                << live_gpu_objects() << " after " << objects;
            if (heap_bytes() < bytes.back() + drivers_own_bytes) return;
            bytes.push_back(heap_bytes());
        } while (bytes.size() <= 5);
        ADD_FAILURE() << "the heap grew in every round: " << testing::PrintToString(bytes);
    }

    int swaps = 0;
    viewer::Renderer renderer = must(viewer::Renderer::create(device));
    viewer::SceneSwitcher scenes{session.transitions(),
                                 renderer,
                                 viewer::scene_sources(std::array<std::filesystem::path, 2>{first, second}),
                                 {.swapped = [this](const viewer::UploadedScene&) { ++swaps; }}};
};

TEST_F(Leaks, WouldBeSeen) {
    const int objects = live_gpu_objects();
    const std::size_t bytes = heap_bytes();
    const viewer::Scene scene = must(viewer::load_gltf(first)).scene;
    std::vector<viewer::Model> kept(50);
    for (viewer::Model& model : kept) model = must(renderer.upload(scene));
    EXPECT_GT(live_gpu_objects(), objects + 50);
    EXPECT_GT(heap_bytes(), bytes + 50'000);
}

TEST_F(Leaks, NoneInFiftyTransitions) {
    expect_none_in_fifty([this] {
        must(scenes.go_to_next());
        while (session.transitions().state() != TransitionState::idle) frame();
    });
    EXPECT_GT(swaps, 50);
}

TEST_F(Leaks, NoneInFiftyQualityChanges) {
    expect_none_in_fifty([this] {
        StereoOptions options = session.scene().options();
        options.resolution_scale = options.resolution_scale == 1.0F ? 1.5F : 1.0F;
        must(session.scene().set_options(options));
        frame();
    });
}

TEST_F(Leaks, LeavingStopsALoadThatWouldNeverEnd) {
    std::atomic<bool> reading = false;
    const auto endless = [&](const viewer::LoadProgress& progress) -> Result<viewer::LoadedScene> {
        for (reading = true; progress(0.5F);) std::this_thread::yield();
        reading = false;
        return fail(ErrorCode::bad_file, "stopped");
    };
    {
        viewer::SceneSwitcher others(session.transitions(), renderer, {{"Endless", endless}}, {});
        must(others.go_to_next());
        ASSERT_TRUE(eventually([&] { return reading.load(); }));
    }
    EXPECT_FALSE(reading);
}

}  // namespace
}  // namespace test
