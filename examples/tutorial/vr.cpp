#include <iostream>

#include <vergence/opengl.hpp>
#include <vergence/settings_menu.hpp>
#include <vergence/vergence.hpp>

#include "lamp.hpp"
#include "scene.hpp"

int report(const vergence::Error& error) {
    std::cerr << error.message << '\n';
    return 1;
}

int main() {
    GLFWwindow* window = open_window();
    if (!window) return 1;
    glfwSwapInterval(0);  // The headset sets the pace.

    vergence::SessionOptions options{.name = "Tutorial", .graphics = vergence::current_opengl_context()};
    options.stereo = {.encoding = vergence::ColorEncoding::encoded, .samples = 4};
    options.draw_hands = true;
    auto session = vergence::Session::open(options);
    if (!session) return report(session.error());

    auto moving = vergence::Interaction::create(vergence::level_floor(), {.stick_teleport = true});
    if (!moving) return report(moving.error());
    const auto driving = session->drive(*moving);

    auto menu = vergence::SettingsMenu::create(*session, {.file = vergence::default_settings_file("tutorial")});
    if (!menu) return report(menu.error());

    bool lamp_on = false;
    while (auto frame = session->next_frame()) {
        update_lamp(lamp_on, *frame, session->input());
        warn_if_failed(menu->update(*session, *frame));
        glPolygonMode(GL_FRONT_AND_BACK, menu->settings().wireframe ? GL_LINE : GL_FILL);

        for (const vergence::View& view : frame->views()) {
            glBindFramebuffer(GL_FRAMEBUFFER, view.target.framebuffer);
            glViewport(0, 0, GLsizei(view.target.viewport.width), GLsizei(view.target.viewport.height));
            draw_scene(view.view_matrix, view.projection, lamp_on);
        }
        const vergence::opengl::ProgramFramebuffer screen{0, {640, 400}};
        if (const auto mirror = wrap(options.graphics, screen)) warn_if_failed(frame->mirror(*mirror));
        warn_if_failed(frame->submit());

        glfwSwapBuffers(window);
        glfwPollEvents();
        if (glfwWindowShouldClose(window)) session->request_exit();
    }
}
