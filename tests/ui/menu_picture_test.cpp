#include <thread>

#include "support/monado.hpp"
#include "ui/user.hpp"

namespace test {
namespace {

using namespace vergence;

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
