// Prints the microseconds of CPU that keeping an OpenGL program's state takes, around one call to a runtime.

#include <ctime>
#include <iostream>

#include <vergence/opengl.hpp>

#include "graphics/graphics_device.hpp"
#include "session/opengl_context.hpp"

int main() {
    constexpr int rounds = 50'000;
    const auto context = test::GlContext::create(test::Api::egl);
    const vergence::Graphics graphics = vergence::current_opengl_context();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);

    const std::clock_t start = std::clock();
    for (int round = 0; round < rounds; ++round) {
        const vergence::detail::GraphicsGuard guard(graphics.get());
    }
    std::cout << 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / rounds << '\n';
}
