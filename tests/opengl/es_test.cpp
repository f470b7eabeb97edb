#include <cstdlib>

#include <gmock/gmock.h>

#include <vergence/opengl.hpp>

#include "session/opengl_context.hpp"
#include "session/program.hpp"

// What differs between the versions of OpenGL ES. The contract suite has only the newest, with all of its extensions.
namespace test {
namespace {

using namespace vergence;

struct Driver {
    const char* version;
    bool has_extensions;
    std::unique_ptr<Room> (*room)();
};

class OpenGlEs : public testing::TestWithParam<Driver> {
public:
    OpenGlEs() {
        setenv("MESA_GLES_VERSION_OVERRIDE", GetParam().version, 1);
        if (GetParam().has_extensions) return;
        std::string without =
            "-GL_EXT_clip_control -GL_EXT_clip_cull_distance -GL_EXT_depth_clamp "
            "-GL_EXT_sRGB_write_control -GL_OES_texture_view -GL_OES_viewport_array";
        if (GetParam().version != std::string_view("3.2")) without += " -GL_OES_draw_buffers_indexed";
        setenv("MESA_EXTENSION_OVERRIDE", without.c_str(), 1);
    }
};

std::string name_of(const testing::TestParamInfo<Driver>& info) {
    return std::string{info.param.version[0], info.param.version[2]} + (info.param.has_extensions ? "" : "Plain");
}

INSTANTIATE_TEST_SUITE_P(Simulator, OpenGlEs,
                         testing::Values(Driver{"3.0", false, simulated_room}, Driver{"3.1", true, simulated_room},
                                         Driver{"3.2", true, simulated_room}),
                         name_of);
// With Mesa, Monado cannot share its images with a context older than 3.2.
INSTANTIATE_TEST_SUITE_P(Monado, OpenGlEs, testing::Values(Driver{"3.2", false, monado_room}), name_of);

TEST_P(OpenGlEs, ShowsAndMirrorsEveryKindOfTargetFromAHostileState) {
    Program program(GetParam().room(), Api::gles);
    ASSERT_THAT(reinterpret_cast<const char*>(glGetString(GL_VERSION)),
                testing::StartsWith(std::string("OpenGL ES ") + GetParam().version));
    ASSERT_EQ(gl_has(99, "GL_OES_texture_view"), GetParam().has_extensions);
    program.open();
    for (const StereoOptions& options : std::vector<StereoOptions>{
             {.layout = TargetLayout::array, .depth = DepthTarget::submitted, .samples = 4, .stencil = true},
             {.encoding = ColorEncoding::encoded, .depth = DepthTarget::submitted, .samples = 4},
             {.format = ColorFormat::half_float, .depth = DepthTarget::none}}) {
        must(program.session->scene().set_options(options));
        program.picture = [](const View&) { return card({0, 0, 0, 1}); };
        ASSERT_TRUE(
            program.shows([](const Pixels& seen) { return close_to(color_at(seen, {0.25F, 0.5F}), Color(0.0F)); }));
        const bool is_encoded = options.encoding == ColorEncoding::encoded;
        program.picture = [&](const View&) {
            return card(is_encoded ? glm::vec4(glm::vec3(128.0F / 255), 1) : mid_grey);
        };
        EXPECT_TRUE(program.shows(is_stereo_card));

        const Frame frame = program.next();
        program.draw(frame);
        for (const auto format : {Painter::Format::srgb, Painter::Format::plain}) {
            EXPECT_TRUE(is_stereo_card(program.painter.capture(
                format, {128, 64}, [&](const Texture& image) { must(frame.mirror(image, MirrorEyes::both)); })));
        }
    }
}

TEST_P(OpenGlEs, TestsDepthAndStencilAveragesSamplesAsLightAndMirrorsIntoAnSrgbFramebuffer) {
    const auto room = GetParam().room();
    const auto context = GlContext::create(Api::gles);
    SessionOptions options{.graphics = current_opengl_context(), .stereo = {.samples = 4, .stencil = true}};
    room->choose(options);
    Session session = must(Session::open(options));
    Frame frame = session.next_frame().value();
    while (frame.views().empty()) frame = session.next_frame().value();

    const GLuint shaders = link_program(
        "uniform vec4 fill; void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID & 2, 0, 1) * "
        "vec4(8, 4, 0, 1) + vec4(-2, -2, fill.a, 0); }",
        "uniform vec4 fill; out vec4 result; void main() { result = vec4(fill.rgb, 1); }");
    const auto fill = [&](glm::vec3 color, float depth, GLint stencil) {
        glStencilFunc(GL_EQUAL, stencil, 0xFF);
        glUniform4f(glGetUniformLocation(shaders, "fill"), color.r, color.g, color.b, depth);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    };
    const RenderTarget& target = frame.views()[0].target;
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glViewport(0, 0, static_cast<GLsizei>(target.size.width), static_cast<GLsizei>(target.size.height));
    glUseProgram(shaders);
    glClearStencil(7);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    fill({0, 0, 0}, 0.5F, 7);
    fill({1, 0, 0}, 0.7F, 7);  // Too far.
    fill({0, 0, 1}, 0.3F, 8);  // Stencilled out.
    glEnable(GL_SAMPLE_COVERAGE);
    glSampleCoverage(0.5F, GL_FALSE);
    fill({0, 1, 0}, 0.1F, 7);
    EXPECT_EQ(opengl::native(target.msaa_color).target, gl_has(32) ? GL_TEXTURE_2D_MULTISAMPLE : GL_RENDERBUFFER);

    GLuint texture = 0;
    GLuint framebuffer = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_SRGB8_ALPHA8, 8, 8);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    must(frame.mirror(must(opengl::wrap(options.graphics, opengl::ProgramFramebuffer{framebuffer, {8, 8}}))));
    glm::u8vec4 seen(0);
    glReadPixels(4, 4, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &seen);
    EXPECT_TRUE(close_to(Color(seen), {0, 188, 0}, 1.8F));

    const auto unsized = opengl::wrap(options.graphics, opengl::ProgramTexture{texture});
    EXPECT_TRUE(gl_has(31) ? unsized.has_value() : fails_with(unsized, ErrorCode::invalid_argument, "::size"));
    must(frame.submit());
}

}  // namespace
}  // namespace test
