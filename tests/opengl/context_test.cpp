#include <cstdlib>
#include <future>
#include <map>

#include <gmock/gmock.h>

#include <vergence/opengl.hpp>
#include <vergence/simulator.hpp>

#include "openxr/spy.hpp"
#include "session/opengl_state.hpp"
#include "session/program.hpp"

// The program's context: which ones will do, which thread has it, and what is left of its state.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;

Result<Session> open_simulated(const Graphics& graphics) {
    return Session::open({.graphics = graphics, .simulator = must(Simulator::create({.eye_size = Extent{32, 32}}))});
}

TEST(OpenGl, NeedsACurrentContext) {
    const Graphics too_early = current_opengl_context();
    EXPECT_TRUE(fails_with(open_simulated(too_early), ErrorCode::call_order, "no OpenGL context was current"));

    const auto context = GlContext::create(Api::egl);
    const Graphics graphics = current_opengl_context();
    EXPECT_FALSE(open_simulated(too_early));
    EXPECT_TRUE(open_simulated(graphics));
    context->release();
    EXPECT_TRUE(fails_with(open_simulated(current_opengl_context()), ErrorCode::call_order, "no OpenGL context"));
    EXPECT_TRUE(fails_with(open_simulated(graphics), ErrorCode::call_order, "not current on this thread"));
    const auto another = GlContext::create(Api::egl);
    EXPECT_TRUE(fails_with(open_simulated(graphics), ErrorCode::call_order, "not current on this thread"));
}

TEST(OpenGl, RefusesAnOldContext) {
    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
    setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 1);
    const auto old = GlContext::create(Api::egl);
    EXPECT_TRUE(fails_with(open_simulated(current_opengl_context()), ErrorCode::missing_interface, "is \"2.1 "));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    const auto embedded = GlContext::create(Api::gles);
    EXPECT_TRUE(
        fails_with(open_simulated(current_opengl_context()), ErrorCode::missing_interface, "is \"OpenGL ES 2.0"));
}

TEST(OpenGl, AsksNothingOfAPlain33ContextThatItLacks) {
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3COMPAT", 1);
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_clip_control -GL_ARB_viewport_array -GL_ARB_draw_buffers_blend", 1);
    const auto context = GlContext::create(Api::egl);
    ASSERT_THAT(reinterpret_cast<const char*>(glGetString(GL_VERSION)), testing::StartsWith("3.3"));
    glEnable(GL_SCISSOR_TEST);
    glScissor(1, 2, 3, 4);
    glViewport(5, 6, 7, 8);
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
    glBlendEquation(GL_MIN);

    const auto simulator = must(Simulator::create({.eye_size = Extent{32, 32}}));
    Session session = must(Session::open({.graphics = current_opengl_context(), .simulator = simulator}));
    must(session.transitions().fade_to({0, 1, 0, 1}, 0s));
    must(session.next_frame().value().submit());
    EXPECT_EQ(color_at(must(simulator->screenshot()), {0.25F, 0.5F}), Color(0, 255, 0));

    const auto state = [](GLenum name) {
        glm::ivec4 value(0);
        glGetIntegerv(name, &value.x);
        return value;
    };
    EXPECT_EQ(state(GL_SCISSOR_TEST).x, GL_TRUE);
    EXPECT_EQ(state(GL_SCISSOR_BOX), glm::ivec4(1, 2, 3, 4));
    EXPECT_EQ(state(GL_VIEWPORT), glm::ivec4(5, 6, 7, 8));
    EXPECT_EQ(state(GL_BLEND_SRC_RGB).x, GL_DST_COLOR);
    EXPECT_EQ(state(GL_BLEND_EQUATION_RGB).x, GL_MIN);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST(OpenGl, LeavesTheProgramItsErrorAndNoObjects) {
    const auto context = GlContext::create(Api::egl);
    glEnable(0);
    {
        Session session = must(open_simulated(current_opengl_context()));
        Overlay overlay = must(session.add_overlay("card"));
        must(overlay.show(card_pixels({8, 8})));
        for (const std::uint32_t samples : {1, 4, 1}) {
            must(session.scene().set_options({.samples = samples}));
            Frame frame = session.next_frame().value();
            glBindFramebuffer(GL_FRAMEBUFFER, frame.views()[0].target.framebuffer);  // It is gone by the next frame.
            must(frame.submit());
        }
        std::async(std::launch::async, [&] { overlay.hide(); }).get();
    }
    EXPECT_EQ(glGetError(), GLenum{GL_INVALID_ENUM});
    for (GLuint name = 1; name < 100; ++name) {
        for (const auto exists :
             {glIsTexture, glIsFramebuffer, glIsBuffer, glIsProgram, glIsShader, glIsSampler, glIsVertexArray})
            EXPECT_EQ(exists(name), GL_FALSE) << name;
    }
}

class OpenGlThreads : public Contract {};

INSTANTIATE_TEST_SUITE_P(SimulatorEgl, OpenGlThreads, testing::Values(Pairing{simulated_room, Api::egl}));
INSTANTIATE_TEST_SUITE_P(MonadoGlx, OpenGlThreads, testing::Values(Pairing{monado_room, Api::glx}));

TEST_P(OpenGlThreads, AThreadWithoutTheContextGetsErrorsAndBreaksNothing) {
    const auto elsewhere = [](const std::function<void()>& work) { std::async(std::launch::async, work).get(); };
    const auto is_refused = [](const Result<>& result) {
        return fails_with(result, ErrorCode::call_order, "not current on this thread");
    };
    open();
    Overlay overlay = must(session->add_overlay("card"));
    {
        Frame submitted = next();
        elsewhere([&] {
            EXPECT_TRUE(is_refused(overlay.show(card_pixels({8, 8}))));
            EXPECT_TRUE(is_refused(submitted.submit()));
            Frame empty = next();
            EXPECT_TRUE(empty.views().empty());
            EXPECT_TRUE(is_refused(empty.submit()));
        });
        Frame dropped = next();
        EXPECT_FALSE(dropped.views().empty());
        elsewhere([&] { const Frame taken = std::move(dropped); });
    }
    EXPECT_TRUE(shows(is_stereo_card));

    elsewhere([&] { session.reset(); });
    open();
    step();
}

class MeddlingMonado : public testing::TestWithParam<Api> {
    void TearDown() override { Spy::reset(); }
};

INSTANTIATE_TEST_SUITE_P(Glx, MeddlingMonado, testing::Values(Api::glx));
INSTANTIATE_TEST_SUITE_P(Egl, MeddlingMonado, testing::Values(Api::egl));

// The painter checks the context and its state each time that it paints or captures.
TEST_P(MeddlingMonado, ChangesNeitherTheProgramsContextNorItsState) {
    // Debian 12's OpenXR validation layer does not know the EGL binding, and refuses it.
    if (GetParam() == Api::egl) unsetenv("XR_ENABLE_API_LAYERS");
    const auto runtimes_own = GlContext::create(GetParam());
    Program program(monado_room(), GetParam());
    const HostileState state;
    std::map<std::string_view, int> calls;
    const auto meddling_after = [&](std::string_view call) {
        return [&, call](auto real, auto... arguments) {
            const XrResult result = real(arguments...);
            state.tame();
            ++calls[call] % 2 == 1 ? runtimes_own->make_current() : runtimes_own->release();
            return result;
        };
    };
    // Each call that may use the context.
    REPLACE_XR(xrCreateSession, meddling_after("xrCreateSession"));
    REPLACE_XR(xrCreateSwapchain, meddling_after("xrCreateSwapchain"));
    REPLACE_XR(xrEnumerateSwapchainImages, meddling_after("xrEnumerateSwapchainImages"));
    REPLACE_XR(xrBeginFrame, meddling_after("xrBeginFrame"));
    REPLACE_XR(xrAcquireSwapchainImage, meddling_after("xrAcquireSwapchainImage"));
    REPLACE_XR(xrWaitSwapchainImage, meddling_after("xrWaitSwapchainImage"));
    REPLACE_XR(xrReleaseSwapchainImage, meddling_after("xrReleaseSwapchainImage"));
    REPLACE_XR(xrEndFrame, meddling_after("xrEndFrame"));
    REPLACE_XR(xrDestroySwapchain, meddling_after("xrDestroySwapchain"));
    REPLACE_XR(xrDestroySession, meddling_after("xrDestroySession"));
    REPLACE_XR(xrDestroyInstance, meddling_after("xrDestroyInstance"));

    program.open({.stereo = {.depth = DepthTarget::submitted}});
    EXPECT_TRUE(program.shows(is_stereo_card));
    Overlay overlay =
        must(program.session->add_overlay("card", {.width = 1.0F, .curved = false, .high_quality = false}));
    must(overlay.show(card_pixels({64, 64})));
    program.picture = [](const View&) { return std::vector<Painter::Patch>{}; };
    EXPECT_TRUE(
        program.shows(program.sees({{{-0.3F, 1.9F, -1.25F}, {255, 0, 0}}, {{0.3F, 1.3F, -1.25F}, {255, 255, 0}}})));

    program.session.reset();
    program.painter.capture(Painter::Format::plain, {1, 1}, [](const Texture&) {});
    EXPECT_EQ(calls.size(), 11U);
}

}  // namespace
}  // namespace test
