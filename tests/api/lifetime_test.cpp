#include <future>

#include <gmock/gmock.h>

#include <vergence/opengl.hpp>

#include "api/simulated.hpp"
#include "session/opengl_context.hpp"
#include "support/command.hpp"

// Closing, moving and keeping things in any order.
namespace test {
namespace {

static_assert(!std::is_copy_constructible_v<SceneLayer> && !std::is_move_constructible_v<SceneLayer>);

void expect_closed(Session& session) {
    EXPECT_FALSE(session.is_open());
    EXPECT_FALSE(session.connected());
    EXPECT_FALSE(session.next_frame());
    EXPECT_FALSE(session.locate(Role::head, session.now()));
    EXPECT_TRUE(session.play_area().empty());
    EXPECT_TRUE(fails_with(session.add_overlay("late"), ErrorCode::call_order, "closed"));
    EXPECT_TRUE(fails_with(session.add_scene({}), ErrorCode::call_order, "closed"));
    EXPECT_TRUE(fails_with(session.start_recording("late.jsonl"), ErrorCode::call_order, "closed"));
    EXPECT_TRUE(fails_with(session.transitions().start({}), ErrorCode::call_order, "closed"));
    EXPECT_TRUE(fails_with(session.transitions().fade_to({}, 0s), ErrorCode::call_order, "closed"));
    EXPECT_TRUE(fails_with(session.set_adaptive_resolution({}), ErrorCode::call_order, "closed"));
    EXPECT_TRUE(session.input().vibrate(Role::right_hand, 1s));
    EXPECT_TRUE(session.rig().move({1, 0, 0}));
    session.close();
}

// NOLINTBEGIN(bugprone-use-after-move): that is what is tried.
TEST(Lifetime, WhatWasMovedFromIsHarmless) {
    Session first = must(Session::open({.simulator = small_simulator()}));
    Frame frame = first.next_frame().value();
    Session second = std::move(first);
    expect_closed(first);

    Frame taken = std::move(frame);
    EXPECT_TRUE(frame.devices().empty() && frame.views().empty() && !frame.head() && !frame.graphics());
    EXPECT_FALSE(frame.right().connected());
    EXPECT_TRUE(fails_with(frame.submit(), ErrorCode::call_order, "moved"));
    EXPECT_TRUE(taken.submit());

    const Input input = std::move(second.input());
    run_frames(second, 1);
    EXPECT_TRUE(second.input().events().empty());
}

TEST(Lifetime, ADrivenInteractionIsFollowedThroughMoves) {
    const auto user = small_simulator();
    Session session = must(Session::open({.simulator = user}));
    must(user->move(Role::right_hand, Pose{}));
    const auto touching = [](ObjectId id) {
        return must(Interaction::create({.overlap = [id](glm::vec3, float) { return Contact{id}; }}));
    };
    Interaction made = touching(1);
    const auto driving = session.drive(made);
    Interaction kept = std::move(made);
    run_frames(session, 2);
    EXPECT_EQ(kept.touched(Hand::right), 1U);
    EXPECT_EQ(made.touched(Hand::right), 0U);

    kept = touching(2);
    run_frames(session, 1);
    EXPECT_EQ(kept.touched(Hand::right), 2U);
}
// NOLINTEND(bugprone-use-after-move)

TEST(Lifetime, AClosedSessionAndItsOverlaysSaySoAndHoldNoGraphics) {
    const vulkan::Device device = simulator_device();
    const auto holders = device.graphics().use_count();
    Session session = must(Session::open({.graphics = device.graphics(), .simulator = small_simulator()}));
    Overlay map = must(session.add_overlay("map"));
    must(map.show(card_pixels({8, 8})));
    Frame kept = session.next_frame().value();
    must(kept.submit());
    session.close();

    expect_closed(session);
    EXPECT_TRUE(fails_with(map.show(card_pixels({8, 8})), ErrorCode::call_order, "closed"));
    EXPECT_TRUE(fails_with(map.set_options({}), ErrorCode::call_order, "closed"));
    EXPECT_TRUE(fails_with(map.set_tab("Map"), ErrorCode::call_order, "closed"));
    EXPECT_FALSE(map.shape());
    EXPECT_EQ(device.graphics().use_count(), holders);
}

void expect_eight_frames_in_turn(const Graphics& graphics) {
    Session session = must(Session::open({.graphics = graphics, .simulator = small_simulator()}));
    std::optional<Frame> frame;
    for (int i = 0; i < 8; ++i) frame = session.next_frame();
    EXPECT_EQ(frame->index(), 7U);
    EXPECT_EQ(frame->views().empty(), !graphics);

    const Frame later = session.next_frame().value();
    EXPECT_TRUE(frame->views().empty());
    EXPECT_EQ(fails_with(frame->submit(), ErrorCode::call_order, "when the next was asked for"), graphics != nullptr);
}

TEST(Lifetime, TheFrameBeforeEndsAtOnceWhereNoOtherThreadCanBeDrawingIt) {
    expect_eight_frames_in_turn(nullptr);
    const vulkan::Device device = simulator_device();
    expect_eight_frames_in_turn(must(vulkan::adopt(device.handles())));
    const auto context = GlContext::create(Api::egl);
    expect_eight_frames_in_turn(current_opengl_context());
}

TEST(Lifetime, AnyOfTheUpperSceneLayersCanBeRemoved) {
    Program program(simulated_room());
    program.open();
    Session& session = *program.session;
    for (int round = 0; round < 3; ++round) {
        SceneLayer* const lower = must(session.add_scene({}));
        SceneLayer* const upper = must(session.add_scene({.resolution_scale = 0.5F}));
        program.step();
        must(session.remove_scene(lower));
        EXPECT_TRUE(fails_with(session.remove_scene(lower), ErrorCode::invalid_argument, "not one of"));
        {
            const Frame frame = program.next();
            EXPECT_TRUE(frame.stereo() && frame.stereo(*upper) && !frame.stereo(*lower));
        }
        must(session.remove_scene(upper));
    }
    EXPECT_TRUE(fails_with(session.remove_scene(&session.scene()), ErrorCode::invalid_argument, "bottom"));
    EXPECT_TRUE(program.shows(is_stereo_card));
}

class Closing : public Contract {};
INSTANTIATE_TEST_SUITE_P(Simulator, Closing, testing::Values(Pairing{simulated_room}));
INSTANTIATE_TEST_SUITE_P(Monado, Closing, testing::Values(Pairing{monado_room}));

TEST_P(Closing, AFrameThatOutlivesItsSessionCanBeDrawnAndBlocksNoOther) {
    open();
    Frame drawn = next();
    session->close();
    draw(drawn);
    EXPECT_TRUE(drawn.submit());

    open();
    Frame forgotten = next();
    session.reset();
    open();
    EXPECT_TRUE(forgotten.views().empty());
    EXPECT_TRUE(shows(is_stereo_card));
}

class ContextFirst : public testing::TestWithParam<Pairing> {};
INSTANTIATE_TEST_SUITE_P(SimulatorEgl, ContextFirst, testing::Values(Pairing{simulated_room, Api::egl}));
INSTANTIATE_TEST_SUITE_P(MonadoGlx, ContextFirst, testing::Values(Pairing{monado_room, Api::glx}));

// With GLX the display is closed too, as glfwTerminate does.
TEST_P(ContextFirst, VrCanBeEnteredAgainInANewContext) {
    const auto room = GetParam().room();
    SessionOptions options;
    room->choose(options);
    std::optional<Session> session;
    for (const bool closed_in_new_context : {false, true, false}) {
        const auto context = GlContext::create(GetParam().api);
        std::array<GLuint, 16> textures{};
        glGenTextures(textures.size(), textures.data());
        for (const GLuint texture : textures) glBindTexture(GL_TEXTURE_2D, texture);
        session.reset();
        for (const GLuint texture : textures) EXPECT_TRUE(glIsTexture(texture));
        if (closed_in_new_context) glDeleteTextures(textures.size(), textures.data());

        options.graphics = current_opengl_context();
        session = must(Session::open(options));
        for (bool has_views = false; !has_views;) has_views = !session->next_frame().value().views().empty();
        if (!closed_in_new_context) continue;
        context->release();
        session.reset();
    }
}

TEST(LifetimeOnMonado, ASessionInAGlobalExitsCleanlyAndFinishesItsRecording) {
    const TempFolder folder;
    for (const char* api : {"vulkan", "opengl"}) {
        const auto file = folder.write("run.jsonl", "an earlier one");
        const Outcome outcome = Process({GLOBAL_SESSION, api, file}).wait();
        EXPECT_EQ(outcome.status, 0) << api << outcome.err;
        EXPECT_THAT(read_file(file), testing::HasSubstr("\"frame\""));
    }
}

}  // namespace
}  // namespace test
