// The work of hello_xr, for frame_meter to measure: seven cubes in the room and one in each hand, which shrinks as the
// trigger is pulled. It runs until it is ended.
//
//   frame_bench [OVERLAYS [menu|hands|arms|mirror]]    with that many moving overlays that take input, and one thing
//   more
//
// The menu is under a trembling pointer. With the mirror it prints the mean CPU time of an update, in ms, and ends.

#include <cmath>
#include <string>
#include <vector>

#include <glm/ext/matrix_transform.hpp>

#include <vergence/settings_menu.hpp>
#include <vergence/vulkan.hpp>
#include <vergence/window.hpp>

#include "cube_renderer.hpp"
#include "measure.hpp"

namespace {

using namespace vergence;
using bench::must;

/// As in hello_xr, the first is held in front of the head.
void place_cubes(const Frame& frame, std::vector<glm::mat4>& cubes) {
    const auto place = [&](const Pose& pose, float size) {
        cubes.push_back(glm::scale(to_matrix(pose), glm::vec3(size)));
    };
    cubes.clear();
    if (const auto head = frame.motion(Role::head)) place(head->pose * Pose{{0, 0, -2}}, 0.25F);
    for (const float x : {-1.5F, 0.0F, 1.5F}) {
        for (const float y : {0.5F, 2.5F}) place({{x, y, -3}}, 0.25F);
    }
    for (const Hand hand : both_hands) {
        const float pull = frame.controller(role_of(hand)).trigger();
        if (const auto motion = frame.motion(role_of(hand))) place(motion->pose, 0.1F - 0.05F * pull);
    }
}

std::vector<Overlay> add_overlays(Session& session, int count) {
    const Pixels picture{{256, 256}, std::vector<std::uint8_t>(std::size_t{256} * 256 * 4, 200)};
    std::vector<Overlay> overlays;
    for (int i = 0; i < count; ++i) {
        overlays.push_back(
            must(session.add_overlay(std::to_string(i), {.width = 0.05F, .curved = false, .mouse_input = true})));
        must(overlays.back().show(picture));
    }
    return overlays;
}

void move_overlays(const Frame& frame, std::vector<Overlay>& overlays) {
    float yaw = 0.001F * static_cast<float>(frame.index() % 100);
    for (Overlay& overlay : overlays) {
        OverlayOptions options = overlay.options();
        options.pose = Pose{{0, 1.6F, 0}, from_yaw(yaw)};
        must(overlay.set_options(options));
        yaw += 0.05F;
    }
}

void tremble(Session& session, const Frame& frame, const SettingsMenu& menu) {
    const auto button = menu.place_of("seated");
    if (!button || !frame.head()) return;
    const glm::vec3 from = frame.head()->position;
    const glm::vec3 tremor(0.003F * std::sin(static_cast<float>(frame.index())));
    session.set_desktop_pointer({Ray{from, glm::normalize(*button + tremor - from)}});
}

}  // namespace

int main(int count, char** arguments) {
    constexpr RuntimeKind runtime = RuntimeKind::openxr;
    const auto device = must(vulkan::Device::create({.runtime = runtime}));
    const std::string_view extra = count > 2 ? arguments[2] : "";
    Session session = must(Session::open({.graphics = device.graphics(),
                                          .runtime = runtime,
                                          .stereo = {.layout = TargetLayout::array},
                                          .draw_hands = extra == "hands" || extra == "arms"}));
    session.set_hand_look({.arms = extra == "arms"});
    bench::CubeRenderer renderer(device);

    std::vector<Overlay> overlays = add_overlays(session, count > 1 ? std::stoi(arguments[1]) : 0);
    std::optional<SettingsMenu> menu;
    if (extra == "menu") menu.emplace(must(SettingsMenu::create(session))).set_open(true);

    std::optional<Window> mirror;
    if (extra == "mirror") mirror = must(Window::for_mirror(MirrorEyes::left));
    double mirror_time = 0;

    std::vector<glm::mat4> cubes;
    while (auto frame = session.next_frame()) {
        place_cubes(*frame, cubes);
        move_overlays(*frame, overlays);
        if (const Stereo* views = frame->stereo()) renderer.draw(*views, cubes);
        if (menu) must(menu->update(session, *frame));
        if (menu) tremble(session, *frame, *menu);
        if (mirror) {
            const double start = bench::thread_milliseconds();
            must(mirror->update(*frame));
            if (frame->index() >= 50) mirror_time += bench::thread_milliseconds() - start;
        }
        must(frame->submit());
        if (mirror && frame->index() == 249) return std::printf("%.3f\n", mirror_time / 200) < 0 ? 1 : 0;
    }
}
