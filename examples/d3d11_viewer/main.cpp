// An ordinary Direct3D 11 program that shows a bar chart. All that puts it into VR is in the blocks marked WITH_VR.
// Drag to turn the chart. The up and down keys move the level above which bars are orange.

#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "chart.hpp"
#include "window.hpp"

#ifdef WITH_VR
#include <vergence/d3d11.hpp>
#include <vergence/session.hpp>
#endif

namespace {

/// `angles` are the camera's heading and pitch, as it circles the chart.
void draw_on_desktop(const Window& window, glm::vec2 angles, Chart& chart) {
    const glm::vec2 size(window.size);
    const glm::vec3 centre(0, Chart::table_height, 0);
    const glm::vec2 around = std::cos(angles.y) * glm::vec2(std::sin(angles.x), std::cos(angles.x));
    const glm::vec3 eye = centre + 2.0F * glm::vec3(around.x, std::sin(angles.y), around.y);
    chart.draw(window.color.Get(), window.depth.Get(), {0, 0, size.x, size.y, 0, 1},
               glm::perspectiveRH_ZO(0.7F, size.x / size.y, 0.1F, 20.0F) * glm::lookAt(eye, centre, {0, 1, 0}));
}

#ifdef WITH_VR
vergence::Result<vergence::Session> enter_vr(const vergence::Graphics& graphics) {
    auto opened = vergence::Session::open({.graphics = graphics, .stereo = {.samples = 4}, .draw_hands = true});
    if (opened) warn_if_failed(opened->rig().move({0, 0, 1.2F}));
    return opened;
}

void draw_in_vr(const vergence::Frame& frame, vergence::Input& input, Chart& chart) {
    for (const vergence::Hand hand : vergence::both_hands) {
        const auto aim = frame.aim(hand);
        if (!aim) continue;
        const glm::vec3 tip = chart.markers.emplace_back(aim->origin + 0.1F * aim->direction);
        if (frame.controller(role_of(hand)).held(vergence::Control::trigger)) chart.level = tip.y;
        if (Chart::contains(tip)) input.vibrate(role_of(hand), std::chrono::milliseconds(20), 0.5F);
    }
    for (const vergence::View& view : frame.views()) {
        const auto [color, depth, viewport] = vergence::d3d11::native(view.target);
        chart.draw(color, depth, viewport, view.projection * view.view_matrix);
    }
}
#endif

void run() {
    ComPtr<IDXGIAdapter1> adapter;
#ifdef WITH_VR
    adapter = vergence::direct3d::headset_adapter().value_or(nullptr);
#endif
    Window window(adapter.Get());
    Chart chart(window);
    glm::vec2 angles(0.4F, 0.6F);
#ifdef WITH_VR
    const auto graphics = vergence::d3d11::adopt(window.device.Get());
    std::optional<vergence::Session> vr;
    auto opened = graphics.and_then(enter_vr).map([&](vergence::Session session) { vr = std::move(session); });
    if (!opened) window.report("Cannot enter VR: " + opened.error().message);
#endif
    while (window.next_frame()) {
        chart.markers.clear();
        if (window.pressed(VK_UP)) chart.level += 0.02F;
        if (window.pressed(VK_DOWN)) chart.level -= 0.02F;
#ifdef WITH_VR
        auto frame = vr ? vr->next_frame() : std::nullopt;
        window.vsync = !frame;   // The headset sets the pace.
        if (!frame) vr.reset();  // The user may have quit from the system's menu.
        if (frame) {
            draw_in_vr(*frame, vr->input(), chart);
            if (const auto mirror = vergence::d3d11::wrap(*graphics, window.back_buffer.Get()))
                warn_if_failed(frame->mirror(*mirror));
            if (const auto sent = frame->submit(); !sent) window.report(sent.error().message);
            if (!frame->views().empty()) continue;
        }
#endif
        angles = {angles.x - 0.005F * window.drag.x, std::clamp(angles.y + 0.005F * window.drag.y, 0.05F, 1.5F)};
        draw_on_desktop(window, angles, chart);
    }
}

}  // namespace

int main() {
    try {
        run();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
