// The least that puts an OpenGL program into VR: both eyes, and the user's controllers. It is in the WITH_VR blocks.

#include <exception>
#include <iostream>
#include <stdexcept>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "../data_viewer/plot.hpp"
#include "../data_viewer/window.hpp"

#ifdef WITH_VR
#include <vergence/opengl.hpp>
#include <vergence/session.hpp>
#endif

int main() try {
    Window window;
    const Plot plot;
#ifdef WITH_VR
    glfwSwapInterval(0);  // The headset sets the pace.
    auto vr = vergence::Session::open({.graphics = vergence::current_opengl_context(), .draw_hands = true});
    if (!vr) throw std::runtime_error("Cannot enter VR: " + vr.error().message);
    warn_if_failed(vr->rig().set_convention(vergence::Axes::z_up(), 1000));
    warn_if_failed(vr->rig().move({0, -1000, 0}));
#endif
    while (window.next_frame()) {
#ifdef WITH_VR
        auto frame = vr->next_frame();
        if (!frame) break;
        for (const vergence::View& view : frame->views()) {
            glBindFramebuffer(GL_FRAMEBUFFER, view.target.framebuffer);
            glViewport(0, 0, GLsizei(view.target.viewport.width), GLsizei(view.target.viewport.height));
            plot.draw(view.view_matrix, view.projection);
        }
        warn_if_failed(frame->submit());
#endif
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        const glm::vec2 size(window.size());
        glViewport(0, 0, static_cast<GLsizei>(size.x), static_cast<GLsizei>(size.y));
        plot.draw(glm::lookAt(glm::vec3(600, -1400, 1800), {0, 0, scan::base}, {0, 0, 1}),
                  glm::perspective(0.7F, size.x / size.y, 100.0F, 20'000.0F));
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
