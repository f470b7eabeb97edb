#include <vergence/opengl.hpp>

#include "session/opengl_context.hpp"
#include "session/program.hpp"
#include "support/system.hpp"

// What a program's OpenGL context gets, and keeps.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;

class OpenGlTargets : public testing::TestWithParam<Pairing> {
public:
    void open(const StereoOptions& stereo) {
        SessionOptions options{.graphics = current_opengl_context(), .stereo = stereo};
        room->choose(options);
        session.reset();
        session = must(Session::open(options));
    }

    /// With the left eye's framebuffer bound.
    Frame next_frame() {
        while (true) {
            Frame frame = session->next_frame().value();
            if (frame.views().empty()) continue;
            glBindFramebuffer(GL_FRAMEBUFFER, frame.views().front().target.framebuffer);
            return frame;
        }
    }

    std::unique_ptr<Room> room = GetParam().room();
    std::unique_ptr<GlContext> context = GlContext::create(GetParam().api);
    std::optional<Session> session;
};
INSTANTIATE_TEST_SUITE_P(Simulator, OpenGlTargets, testing::Values(Pairing{simulated_room, plain_opengl}));
INSTANTIATE_TEST_SUITE_P(Monado, OpenGlTargets,
                         testing::Values(Pairing{monado_room, plain_opengl == Api::egl ? Api::glx : plain_opengl}));

TEST_P(OpenGlTargets, HaveAStencilOnRequestAndStoreEncodedColourAsItIs) {
    for (const DepthTarget depth : {DepthTarget::provided, DepthTarget::submitted}) {
        open({.encoding = ColorEncoding::encoded, .depth = depth, .stencil = true});
        Frame frame = next_frame();
        glEnable(GL_FRAMEBUFFER_SRGB);
        glClearColor(0.4F, 0.4F, 0.4F, 1.0F);
        glClearStencil(77);
        glClear(GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glm::u8vec4 color(0);
        GLint stencil = 0;
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &color);
        glReadPixels(0, 0, 1, 1, GL_STENCIL_INDEX, GL_INT, &stencil);
        EXPECT_EQ(color.r, 102);
        EXPECT_EQ(stencil, 77);
        EXPECT_TRUE(frame.submit());
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
}

TEST(OpenGl, KeepsADeletedProgramAndItsSubroutines) {
    const auto context = GlContext::create(plain_opengl);
    const GLuint program = link_program("void main() { gl_Position = vec4(0); }", R"(
        #extension GL_ARB_shader_subroutine : require
        subroutine vec4 Paint();
        subroutine(Paint) vec4 red() { return vec4(1, 0, 0, 1); }
        subroutine(Paint) vec4 green() { return vec4(0, 1, 0, 1); }
        subroutine uniform Paint paint;
        out vec4 result;
        void main() { result = paint(); })");
    glUseProgram(program);
    glDeleteProgram(program);
    for (const GLuint chosen : {0, 1}) {
        glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, 1, &chosen);
        must(Session::open({.graphics = current_opengl_context(), .runtime = RuntimeKind::simulator}));  // It draws.
        GLint current = 0;
        GLuint kept = 2;
        glGetIntegerv(GL_CURRENT_PROGRAM, &current);
        glGetUniformSubroutineuiv(GL_FRAGMENT_SHADER, 0, &kept);
        EXPECT_EQ(current, static_cast<GLint>(program));
        EXPECT_EQ(kept, chosen);
    }
    glUseProgram(0);
    EXPECT_FALSE(glIsProgram(program));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST(OpenGl, RefusesACubeMapAndLeavesNoError) {
    for (const char* version : {"4.5COMPAT", "3.3COMPAT"}) {
        set_variable("MESA_GL_VERSION_OVERRIDE", version);
        const auto context = GlContext::create(plain_opengl);
        GLuint cube = 0;
        glGenTextures(1, &cube);
        glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
        EXPECT_TRUE(fails_with(opengl::wrap(current_opengl_context(), opengl::ProgramTexture{cube}),
                               ErrorCode::invalid_argument, "GL_TEXTURE_2D"));
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
}

}  // namespace
}  // namespace test
