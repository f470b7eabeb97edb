// An ordinary OpenGL data viewer, Z-up and in millimetres. All that puts it into VR is in the blocks marked WITH_VR.

#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_projection.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "plot.hpp"
#include "window.hpp"

#ifdef WITH_VR
#include <vergence/opengl.hpp>
#include <vergence/vergence.hpp>
#endif

namespace {

/// A camera that circles the model.
struct Orbit {
    float heading = 0.42F;
    float pitch = 0.52F;
    float distance = 1750.0F;

    void follow(const Window& window) {
        heading -= 2.0F * window.drag.x;
        pitch = std::clamp(pitch - window.drag.y, 0.05F, 1.5F);
        distance = std::clamp(distance * std::pow(0.9F, window.wheel), 800.0F, 5000.0F);
    }

    glm::vec3 eye() const {
        const glm::vec2 around(std::sin(heading), -std::cos(heading));
        return centre + distance * glm::vec3(std::cos(pitch) * around, std::sin(pitch));
    }

    static constexpr glm::vec3 centre{0, 0, scan::base};
};

void draw_on_desktop(const Window& window, const Orbit& orbit, Plot& plot) {
    const glm::vec2 size(window.size());
    const glm::mat4 view = glm::lookAt(orbit.eye(), Orbit::centre, {0, 0, 1});
    const glm::mat4 projection = glm::perspective(0.7F, size.x / size.y, 100.0F, 20'000.0F);

    const glm::vec3 under_cursor = glm::unProject({window.cursor, 0.5F}, view, projection, glm::vec4(-1, -1, 2, 2));
    if (const auto hit = scan::hit(orbit.eye(), glm::normalize(under_cursor - orbit.eye()))) {
        plot.probes.push_back({*hit, {0, 0, -1}});
        if (window.held(GLFW_MOUSE_BUTTON_RIGHT)) plot.level = hit->z;
    }
    glViewport(0, 0, static_cast<GLsizei>(size.x), static_cast<GLsizei>(size.y));
    plot.draw(view, projection);
}

#ifdef WITH_VR
void toggle_vr(std::optional<vergence::Session>& vr, const vergence::Graphics& graphics, Window& window) {
    if (vr) return vr.reset();
    auto opened = vergence::Session::open({.graphics = graphics, .stereo = {.samples = 4}, .draw_hands = true});
    if (!opened) return window.report("Cannot enter VR: " + opened.error().message);
    warn_if_failed(vr.emplace(std::move(*opened)).rig().set_convention(vergence::Axes::z_up(), 1000));
    warn_if_failed(vr->rig().move({0, -1000, 0}));
}

void draw_in_vr(const vergence::Frame& frame, vergence::Input& input, Plot& plot) {
    for (const vergence::Hand hand : vergence::both_hands)
        if (const auto aim = frame.aim(hand)) {
            const Probe& probe = plot.probes.emplace_back(Probe{aim->origin + 120.0F * aim->direction, aim->direction});
            if (frame.controller(role_of(hand)).held(vergence::Control::trigger)) plot.level = probe.tip.z;
            if (scan::depth_of(probe.tip) > 0) input.vibrate(role_of(hand), std::chrono::milliseconds(20), 0.5F);
        }
    for (const vergence::View& view : frame.views()) {
        glBindFramebuffer(GL_FRAMEBUFFER, view.target.framebuffer);
        glViewport(0, 0, GLsizei(view.target.viewport.width), GLsizei(view.target.viewport.height));
        plot.draw(view.view_matrix, view.projection);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}
#endif

void run() {
    Window window;
    window.help = "drag turns, wheel zooms, right button picks a contour";
    Plot plot;
    Orbit orbit;
#ifdef WITH_VR
    window.help += ", V enters and leaves VR";
    const vergence::Graphics graphics = vergence::current_opengl_context();
    std::optional<vergence::Session> vr;
    auto moving = vergence::Interaction::create(vergence::level_floor({0, 0, 1}), {.stick_teleport = true}).value();
    vergence::Subscription driving;
#endif
    while (window.next_frame()) {
        plot.probes.clear();
#ifdef WITH_VR
        if (window.pressed(GLFW_KEY_V)) toggle_vr(vr, graphics, window);
        if (window.pressed(GLFW_KEY_V) && vr) driving = vr->drive(moving);
        glfwSwapInterval(vr ? 0 : 1);  // The headset sets the pace.
        auto frame = vr ? vr->next_frame() : std::nullopt;
        if (!frame) vr.reset();  // The user may have quit from the system's menu.
        if (frame) {
            draw_in_vr(*frame, vr->input(), plot);
            const vergence::opengl::ProgramFramebuffer screen{0, {window.size().x, window.size().y}};
            if (const auto mirror = vergence::opengl::wrap(graphics, screen)) warn_if_failed(frame->mirror(*mirror));
            if (const auto sent = frame->submit(); !sent) window.report(sent.error().message);
            if (!frame->views().empty()) continue;
        }
#endif
        orbit.follow(window);
        draw_on_desktop(window, orbit, plot);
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
