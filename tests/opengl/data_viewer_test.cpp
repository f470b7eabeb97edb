#include <gmock/gmock.h>

#include "session/room.hpp"
#include "support/command.hpp"
#include "support/monado.hpp"
#include "support/pictures.hpp"

namespace test {
namespace {

using namespace vergence;
using testing::HasSubstr;

bool is_sea(Color color) { return color.b > 130 && color.r < 60; }
bool is_probe_tip(Color color) { return color.r > 110 && color.g < 75 && color.b < 65; }
bool is_picked_contour(Color color) { return color.r > 250 && color.b > 250; }

/// The example, in a small window beside Monado's.
class DataViewer : public testing::Test {
public:
    void start(const std::string& runtime) {
        viewer.emplace(Arguments{"env", "VERGENCE_RUNTIME=" + runtime, example("data_viewer", DATA_VIEWER)});
        on_window({"windowmove", "960", "0", "windowsize", "240", "160", "mousemove", "965", "5"});
        ASSERT_TRUE(eventually([&] { return shows_desktop_view(); }));
    }

    static std::string on_window(Arguments actions) {
        actions.insert(actions.begin(), {"xdotool", "search", "--sync", "--name", "Data viewer [|]"});
        return Process(actions).wait().out;
    }

    static void press(const std::string& key) { Process({"xdotool", "key", key}).wait(); }

    /// How far down the window the model's low ground is, 0 to 1.
    float sea_level() const {
        Process({"import", "-silent", "-window", "root", "-crop", "240x160+960+0", folder / "window.png"}).wait();
        return centroid_of(load_png(folder / "window.png"), is_sea).value_or(glm::vec2(0.0F)).y / 160;
    }

    bool shows_desktop_view() const { return std::abs(sea_level() - 0.5F) < 0.1F; }
    bool shows_mirror() const { return sea_level() > 0.75F; }

    Outcome quit() {
        press("Escape");
        return viewer->wait();
    }

    TempFolder folder;
    std::optional<Process> viewer;
};

TEST_F(DataViewer, CarriesOnAsADesktopProgramWithNoRuntime) {
    start("auto");
    press("v");
    EXPECT_TRUE(eventually([] { return on_window({"getwindowname"}).find("Cannot enter VR") != std::string::npos; }));
    EXPECT_TRUE(shows_desktop_view());
    const Outcome outcome = quit();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("Cannot enter VR: .*runtime"));
}

TEST_F(DataViewer, GoesFromTheDesktopIntoTheSimulatorAndBack) {
    start("sim");
    press("v");
    EXPECT_TRUE(eventually([&] { return shows_mirror(); }));
    press("v");
    EXPECT_TRUE(eventually([&] { return shows_desktop_view(); }));
    EXPECT_EQ(quit().status, 0);
}

TEST_F(DataViewer, HasStereoBothHandsAndHapticsOnMonado) {
    const auto room = monado_room();
    start("openxr");
    press("v");

    // A probe's red cone has its middle about 100 mm along the hand's aim.
    constexpr float away = 0.4F;
    const float pixels_per_metre = static_cast<float>(monado::eye_size.width) / monado::frustum().width() / away;
    for (const Hand hand : both_hands) {
        const float side = hand == Hand::left ? -1.0F : 1.0F;
        for (const Hand each : both_hands) room->set_connected(each, each == hand);
        room->move(role_of(hand), {{{0.2F * side, 1.6F, -away}, from_yaw(side * glm::radians(90.0F))}});
        EXPECT_TRUE(eventually([&] {
            const Pixels seen = room->look();
            const auto is_in_place = [&](Eye eye, float from) {
                const auto tip = centroid_of(eye_of(seen, eye), is_probe_tip);
                return tip && std::abs(tip->x - (240 + (0.1F * side - from) * pixels_per_metre)) < 5;
            };
            return is_in_place(Eye::left, -0.0315F) && is_in_place(Eye::right, 0.0315F);
        }));
    }

    EXPECT_GT(share_of(room->look(), is_picked_contour), 0.0F);
    room->set_trigger(Hand::right, 1);  // High above the model, where there is no contour.
    EXPECT_TRUE(eventually([&] { return share_of(room->look(), is_picked_contour) == 0.0F; }));

    EXPECT_THAT(viewer->out(), testing::Not(HasSubstr("vibrates")));
    room->move(Role::right_hand, {{{0, 0.92F, -0.7F}}});
    EXPECT_TRUE(eventually([&] { return viewer->out().find("vibrates") != std::string::npos; }));
    EXPECT_TRUE(shows_mirror());
    EXPECT_EQ(quit().status, 0);
}

/// The examples as they are now, which those of the last release are not.
class MonadoExample : public testing::Test {
public:
    MonadoExample() {
        monado::require();
        remote.emplace();
        remote->state.head = Pose{{0, 1.6F, 0}};
        for (const Hand hand : both_hands) remote->state.hands[hand].active = false;
        remote->send();
    }

    void start(const char* program) {
        process.emplace(Arguments{"env", "VERGENCE_RUNTIME=openxr", program});
        DataViewer::on_window({"windowmove", "960", "0", "windowsize", "240", "160", "mousemove", "965", "5"});
    }

    /// In front of the sky, where nothing else is grey.
    void expect_a_controller() {
        EXPECT_TRUE(eventually([] { return share_of(monado::screenshot(), is_sea) > 0.0F; }));
        const auto has_grey_above = [] {
            const auto is_grey = [](Color color) { return color.r > 120 && std::abs(color.r - color.b) < 6; };
            return share_of(crop(monado::screenshot(), {0, 0, {480, 240}}), is_grey) > 0.002F;
        };
        EXPECT_FALSE(has_grey_above());
        remote->state.hands.right.active = true;
        remote->state.hands.right.pose = Pose{{0, 1.7F, -0.3F}, glm::angleAxis(1.57F, glm::vec3(1, 0, 0))};
        remote->send();
        EXPECT_TRUE(eventually(has_grey_above));
    }

    std::optional<monado::Remote> remote;
    std::optional<Process> process;
};

TEST_F(MonadoExample, TheLeastVrShowsAController) {
    start(LEAST_VR);
    expect_a_controller();
}

TEST_F(MonadoExample, TheDataViewerShowsAControllerAndTeleportsPastTheModel) {
    start(DATA_VIEWER);
    DataViewer::press("v");
    expect_a_controller();

    monado::WireController& hand = remote->state.hands.right;
    hand.pose = Pose{{0.2F, 1.4F, -0.3F}};
    EXPECT_TRUE(eventually([&] {
        hand.stick.y = 1 - hand.stick.y;
        remote->send();
        return share_of(monado::screenshot(), is_sea) == 0.0F && hand.stick.y == 0;
    }));
}

}  // namespace
}  // namespace test
