#include <vergence/settings_menu.hpp>

#include "viewer_fixture.hpp"

namespace test {
namespace {

using namespace vergence;
using testing::HasSubstr;

class Exhibit : public Viewer {
public:
    /// A floor of 8 m with a red wall on it, all within one node that has these properties.
    std::string room(const std::string& name, Json root) const {
        root["children"] = {1, 2};
        const Json nodes{root,
                         {{"mesh", 0}, {"translation", {0.3, 1, -2}}},
                         {{"mesh", 0}, {"rotation", {-0.7071068, 0, 0, 0.7071068}}, {"scale", {4, 4, 4}}}};
        return wall(name, red, {{"nodes", nodes}});
    }

    /// The red wall slides 2 m to the right in each 2 s. A second clip lifts it instead.
    std::string sliding() const {
        const std::array<float, 14> keys{0, 2, 0, 1.6F, -4, 2, 1.6F, -4, 0, 1.6F, -4, 0, 3.6F, -4};
        folder.write("keys.bin", {reinterpret_cast<const char*>(keys.data()), sizeof keys});
        Json scene = Json::parse(read_file(first));
        scene["buffers"].push_back({{"uri", "keys.bin"}, {"byteLength", sizeof keys}});
        scene["bufferViews"].push_back({{"buffer", 1}, {"byteLength", sizeof keys}});
        for (const int offset : {0, 8, 32}) {
            scene["accessors"].push_back({{"bufferView", 1},
                                          {"byteOffset", offset},
                                          {"componentType", 5126},
                                          {"count", 2},
                                          {"type", offset == 0 ? "SCALAR" : "VEC3"}});
        }
        for (const int output : {2, 3}) {
            scene["animations"].push_back(
                {{"samplers", {{{"input", 1}, {"output", output}}}},
                 {"channels", {{{"sampler", 0}, {"target", {{"node", 0}, {"path", "translation"}}}}}}});
        }
        return folder.write("sliding.gltf", scene.dump());
    }

    /// Opens the menu, clicks the More page and then that item, and closes it, within 24 frames.
    static std::string click(const char* item) {
        Fixture fixture;
        std::string script = hand_behind + tap(1, "button_two");
        int frame = 5;
        for (const auto& [page, name] : {std::pair{MenuPage::display, "program_page"}, {MenuPage::program, item}}) {
            SettingsMenu menu = must(SettingsMenu::create(fixture.session, {.first_page = page}));
            for (const char* own : {"drag_world", "hints", "next", "size", "units", "pause", "animation"})
                must(menu.add({.name = own, .label = own}));
            menu.set_open(true);
            for (int i = 0; i < 4; ++i) must(menu.update(fixture.session, fixture.session.next_frame().value()));
            const glm::vec3 at = menu.place_of(name).value();
            script += line(frame, {{"right", {{"position", {at.x, at.y, at.z + 0.4F}}}}}) +
                      line(frame + 2, {{"right", {{"trigger", 1}}}}) + line(frame + 4, {{"right", {{"trigger", 0}}}});
            frame += 7;
        }
        return script + line(frame, {{"right", {{"position", {0, 1, 1}}}}}) + tap(frame + 1, "button_two");
    }

    static glm::vec2 middle(const Run& run) {
        return centroid_of(eye_of(run.picture, Eye::left), [](Color pixel) { return pixel == red; }).value();
    }
};

std::string hand(int frame, const char* side, glm::vec3 at, float grip) {
    return line(frame, {{side, {{"position", {at.x, at.y, at.z}}, {"grip", grip}}}});
}

TEST_F(Exhibit, FarFromTheOriginASceneLooksAsItDoesThere) {
    const std::string home = room("home.gltf", Json::object());
    const std::string away = room("away.gltf", {{"translation", {1842022.25, 10, -5173301.5}}});
    EXPECT_LT(mean_difference(view({away}, "", 1).picture, view({home}, "", 1).picture), 0.1F);
    EXPECT_LT(mean_difference(view({away, "--start", "1842022.25,10,-5173301.5"}, "", 1).picture, at_rest(home)), 0.1F);
}

TEST_F(Exhibit, CentimetresAreNoticedAndPutRightByAnOptionOrTheMenu) {
    const Pixels right = view({room("m.gltf", Json::object())}, "", 1).picture;
    const std::string huge = room("cm.gltf", {{"scale", {100, 100, 100}}});
    const Run wrong = view({huge}, "", 1);
    EXPECT_THAT(wrong.outcome.err, HasSubstr("--units cm"));
    EXPECT_GT(mean_difference(wrong.picture, right), 5.0F);
    const Run told = view({huge, "--units", "CM"}, "", 1);
    EXPECT_EQ(told.outcome.err, "");
    EXPECT_LT(mean_difference(told.picture, right), 0.1F);
    const std::string menu = click("units");
    EXPECT_LT(mean_difference(view({huge}, menu + tap(45, "button_two") + tap(48, "button_two"), 60).picture, right),
              0.5F);
}

TEST_F(Exhibit, AModelStandsOverAFloorAndIsCarriedAndScaledByTheHands) {
    const Run still = view({first}, "", 1);
    EXPECT_GT(still.stats["triangles"], 100);
    const std::string away = hand(8, "left", {0, 1, 1}, 0) + hand(8, "right", {0, 1, 1}, 0);
    const std::string take = hand(0, "right", {0.1F, 1.45F, -1.1F}, 0) + hand(0, "left", {-0.1F, 1.45F, -1.1F}, 0) +
                             hand(2, "right", {0.1F, 1.45F, -1.1F}, 1);

    const Run carried =
        view({first},
             take + hand(4, "right", {0.6F, 1.45F, -1.1F}, 1) + hand(6, "right", {0.6F, 1.45F, -1.1F}, 0) + away, 10);
    EXPECT_GT(middle(carried).x, middle(still).x + 10);
    EXPECT_THAT(read_file(folder / "events"),
                HasSubstr(R"("interaction": "grabbed", "by": "right", "object": "model")"));

    const auto both = [](int frame, float x, float grip) {
        return hand(frame, "left", {-x, 1.45F, -1.1F}, grip) + hand(frame, "right", {x, 1.45F, -1.1F}, grip);
    };
    const Run scaled = view({first}, take + both(3, 0.1F, 1) + both(4, 0.05F, 1) + both(6, 0.05F, 0) + away, 10);
    EXPECT_NEAR(share(scaled.picture, red) / share(still.picture, red), 0.28F, 0.06F);
}

TEST_F(Exhibit, BothTriggersSwitchBetweenModelAndLifeSize) {
    const auto pull = [](int frame) {
        const auto both = [](int trigger) {
            const Json state{{"position", {0, 1, 1}}, {"trigger", trigger}};
            return Json{{"left", state}, {"right", state}};
        };
        return line(frame - 1, both(0)) + line(frame, both(1)) + line(frame + 1, both(0));
    };
    for (const std::string& scene : {first, room("room.gltf", Json::object())}) {
        const Pixels before = view({scene}, "", 1).picture;
        const Pixels switched = view({scene}, pull(2), 9).picture;
        EXPECT_GT(share(switched, red), 0.002F) << scene;
        const std::string turn = line(0, {{"head", {{"position", {0, 1.6, 0}}}}}) +
                                 line(1, {{"head", {{"position", {1, 1.6, -3}}, {"orientation", {0, 1, 0, 0}}}}});
        EXPECT_LT(mean_difference(view({scene}, turn + pull(3), 10).picture, switched), 1.0F) << scene;
        EXPECT_GT(mean_difference(switched, before), 5.0F) << scene;
        EXPECT_LT(mean_difference(view({scene}, pull(2) + pull(8), 15).picture, before), 0.1F) << scene;
    }
}

TEST_F(Exhibit, AnAnimationFollowsTheSteppedClockAndTheMenuPausesAndChoosesIt) {
    const Arguments scene{sliding(), "--start", "0,0,0"};
    EXPECT_EQ(view(scene, "", 1).picture.rgba, at_rest(first).rgba);
    const std::string halfway = wall("halfway.gltf", red, {{"nodes", {{{"mesh", 0}, {"translation", {1, 1.6, -4}}}}}});
    EXPECT_LT(mean_difference(view(scene, "", 31).picture, at_rest(halfway)), 0.1F);

    const std::string pause = click("pause");
    EXPECT_EQ(middle(view(scene, pause, 30)), middle(view(scene, pause, 35)));
    const Run lifted = view(scene, click("animation"), 30);
    EXPECT_NEAR(middle(lifted).x, middle(view(scene, "", 1)).x, 0.6F);
    EXPECT_LT(middle(lifted).y, middle(view(scene, "", 1)).y - 5);
}

TEST_F(Exhibit, TheLeftHandAndTheMenuChangeScenesToo) {
    const std::string menu = click("next") + tap(45, "button_two") + tap(48, "button_two");
    EXPECT_GT(share(view({first, second, "--start", "0,0,0"}, menu, 50).picture, green), 0.01F);
    const std::string script = line(0, {{"left", {{"position", {0, 1, 1}}}}}) + tap(2, "button_one", "left");
    EXPECT_GT(share(view({first, second, "--start", "0,0,0"}, script, 30).picture, green), 0.01F);
}

}  // namespace
}  // namespace test
