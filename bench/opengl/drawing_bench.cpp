// What the OpenGL binding costs beside the plain call that does the same. Times are by the clock, until the GPU is
// done. It prints a line for each: the name, Vergence's figure and the plain one's.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include <vergence/opengl.hpp>
#include <vergence/session.hpp>
#include <vergence/simulator.hpp>

#include "graphics/opengl/gl_graphics.hpp"
#include "measure.hpp"
#include "session/opengl_context.hpp"

namespace {

using namespace vergence;
using bench::must;

constexpr Extent size{1024, 1024};

/// The median, in ms.
template <class Work>
double time_of(Work work) {
    std::vector<double> times;
    for (int round = 0; round < 41; ++round) {
        const double start = bench::milliseconds(CLOCK_MONOTONIC);
        work();
        glFinish();
        times.push_back(bench::milliseconds(CLOCK_MONOTONIC) - start);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

struct Target {
    Target() {
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_SRGB8_ALPHA8, size.width, size.height);
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        glClearColor(0.2F, 0.4F, 0.6F, 1.0F);
        glClear(GL_COLOR_BUFFER_BIT);
    }

    GLuint texture = 0;
    GLuint framebuffer = 0;
};

double time_to_blit(GLuint from, Extent part, const Target& to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
    const glm::ivec2 sides(part.width, part.height);
    return time_of([&] {
        glBlitFramebuffer(0, 0, sides.x, sides.y, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    });
}

long queries = 0;

template <auto Member, class... Arguments, class Returned>
void count_calls(Returned (*&function)(Arguments...)) {
    static const auto real = function;
    function = [](Arguments... arguments) {
        ++queries;
        return real(arguments...);
    };
}

void count_queries(const Graphics& graphics) {
    using detail::opengl::Functions;
    auto& gl = const_cast<Functions&>(static_cast<detail::opengl::GlGraphics&>(*graphics).gl());
    count_calls<0>(gl.GetIntegerv);
    count_calls<1>(gl.GetIntegeri_v);
    count_calls<2>(gl.GetFloatv);
    count_calls<3>(gl.GetFloati_v);
    count_calls<4>(gl.IsEnabled);
    count_calls<5>(gl.IsEnabledi);
}

}  // namespace

/// With an argument it runs on the real runtime, and only counts.
int main(int count, char** /*arguments*/) {
    const auto context = test::GlContext::create(count > 1 ? test::Api::glx : test::Api::egl);
    const Graphics graphics = current_opengl_context();
    Session session = must(
        Session::open({.graphics = graphics,
                       .simulator = count > 1 ? nullptr : must(Simulator::create({.eye_size = Extent{1400, 1400}}))}));
    const auto frame = [&] { must(session.next_frame()->submit()); };
    if (count > 1) {
        for (int round = 0; round < 30; ++round) frame();
        count_queries(graphics);
        for (int round = 0; round < 10; ++round) frame();
        std::printf("queries %ld\n", queries / 10);
        return 0;
    }

    const Target source;
    const Target target;
    const Texture picture = must(opengl::wrap(graphics, opengl::ProgramTexture{source.texture}));
    Overlay overlay = must(session.add_overlay("picture", {.antialias = false}));
    must(overlay.show(picture, AlphaKind::premultiplied));
    const double idle = time_of(frame);
    const double shown = time_of([&] {
        must(overlay.show(picture, AlphaKind::premultiplied));
        frame();
    });
    std::printf("overlay %.4f %.4f\n", shown - idle, time_to_blit(source.framebuffer, size, target));

    const Pixels pixels{size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height, 99)};
    glBindTexture(GL_TEXTURE_2D, target.texture);
    std::printf("upload %.4f %.4f\n", time_of([&] { must(overlay.show(pixels)); }), time_of([&] {
                    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                                    pixels.rgba.data());
                }));

    overlay.hide();
    const Frame last = *session.next_frame();
    const Texture screen = must(opengl::wrap(graphics, opengl::ProgramFramebuffer{target.framebuffer, size}));
    const RenderTarget& eye = last.views()[0].target;
    std::printf("mirror %.4f %.4f\n", time_of([&] { must(last.mirror(screen)); }),
                time_to_blit(eye.framebuffer, eye.size, target));
}
