#include <cstdlib>

#include <vergence/opengl.hpp>
#include <vergence/settings_menu.hpp>
#include <vergence/simulator.hpp>
#include <vergence/window.hpp>

#include "session/opengl_context.hpp"
#include "session/opengl_state.hpp"
#include "session/program.hpp"
#include "support/files.hpp"

// What an OpenGL program draws into, and what it is shown.
namespace test {
namespace {

using namespace vergence;
using glm::vec3;

/// A program that draws real triangles, from OpenGL's usual state.
class OpenGlDrawing : public testing::Test {
public:
    void open(ClipSpace clip_space, const StereoOptions& stereo = {}) {
        session.reset();
        graphics = current_opengl_context(clip_space);
        session = must(Session::open({.graphics = graphics, .simulator = simulator, .stereo = stereo}));
    }

    void fill(std::span<const vec3> triangles, const glm::mat4& transform, vec3 color) const {
        glUseProgram(shaders);
        glUniformMatrix4fv(glGetUniformLocation(shaders, "transform"), 1, GL_FALSE, &transform[0].x);
        glUniform3fv(glGetUniformLocation(shaders, "color"), 1, &color.x);
        glEnableVertexAttribArray(0);
        glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, triangles.data());
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(triangles.size()));
    }

    /// Clears to blue, and then has `draw` add to each view.
    Pixels shown(const std::function<void(const View&, const HiddenArea&)>& draw = {}) {
        Frame frame = session->next_frame().value();
        for (const View& view : frame.views()) {
            glBindFramebuffer(GL_FRAMEBUFFER, view.target.framebuffer);
            glViewport(0, 0, 96, 96);
            glClearColor(0, 0, 1, 1);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            if (draw) draw(view, (*frame.stereo()->hidden_area)[view.eye]);
        }
        must(frame.submit());
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return eye_of(must(simulator->screenshot()), Eye::right);
    }

    std::unique_ptr<GlContext> context = GlContext::create(Api::egl);
    GLuint shaders = link_program(
        "uniform mat4 transform; layout(location = 0) in vec4 at;"
        "void main() { gl_Position = transform * at; }",
        "uniform vec3 color; out vec4 result; void main() { result = vec4(color, 1); }");
    std::shared_ptr<Simulator> simulator = must(Simulator::create({.eye_size = Extent{96, 96}}));
    Graphics graphics;
    std::optional<Session> session;
};

TEST_F(OpenGlDrawing, ProjectionsAreUprightAndSpanTheDepthRange) {
    glEnable(GL_DEPTH_TEST);
    for (const ClipSpace space : {ClipSpace::opengl, ClipSpace::direct3d}) {
        const bool reversed = space == ClipSpace::direct3d;
        glClipControl(GL_LOWER_LEFT, reversed ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        glClearDepth(reversed ? 0 : 1);
        glDepthFunc(reversed ? GL_GREATER : GL_LESS);
        open(space, {.depth_range = {1, 10, reversed}, .layout = TargetLayout::array, .samples = reversed ? 4U : 1U});

        // Walls from eye level up. The first and last lie outside the range, and the second hides the third.
        const Pixels seen = shown([&](const View& view, const HiddenArea&) {
            for (const auto& [away, color] : {std::pair{0.9F, vec3(1)}, {1.2F, vec3(0, 1, 0)}, {5.0F, vec3(1, 0, 0)}}) {
                fill(std::array{vec3(-20, 1.6F, -away), vec3(20, 1.6F, -away), vec3(0, 30, -away)},
                     view.projection * view.view_matrix, color);
            }
            fill(std::array{vec3(-90, 0, -11), vec3(90, 0, -11), vec3(0, -90, -11)}, view.projection, vec3(1));
        });
        EXPECT_EQ(color_at(seen, {0.5F, 0.3F}), Color(0, 255, 0));
        EXPECT_EQ(color_at(seen, {0.5F, 0.7F}), Color(0, 0, 255));
    }
}

TEST_F(OpenGlDrawing, StateThatIsNotKeptSpoilsNothing) {
    HostileState state;
    const auto picture_with = [&](OpenGlState keeping) {
        state.apply();
        Session own = must(
            Session::open({.graphics = current_opengl_context(ClipSpace::opengl, keeping), .simulator = simulator}));
        Overlay card = must(own.add_overlay("card", {.width = 1.0F, .above_fade = true}));
        must(card.show(card_pixels({64, 64})));
        must(own.transitions().fade_to({0, 0, 1, 1}, {}));
        for (int frame = 0; frame < 2; ++frame) must(own.next_frame()->submit());
        const Pixels seen = eye_of(must(simulator->screenshot()), Eye::right);
        EXPECT_EQ(static_cast<bool>(state.is_intact()), keeping == OpenGlState::kept);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        state.tame();
        return seen;
    };
    const Pixels kept = picture_with(OpenGlState::kept);
    EXPECT_GT(share_of(kept, [](Color color) { return color != Color(0, 0, 255); }), 0.02F);
    EXPECT_TRUE(picture_with(OpenGlState::changed).rgba == kept.rgba);
}

TEST_F(OpenGlDrawing, TheMaskCoversWhatTheLensHides) {
    must(simulator->set_hidden_area(Eye::right, {{0, 0}, {0.8F, 0}, {0, 0.8F}}));
    open(ClipSpace::opengl);
    const Pixels unmasked = shown();
    const auto is_red = [](Color color) { return color.r > 128; };
    const auto draw_mask = [&](const View&, const HiddenArea& mask) {
        std::vector<vec3> corners;
        for (const glm::vec2 corner : mask.clip(ClipSpace::opengl)) corners.emplace_back(corner, -1.0F);
        fill(corners, glm::mat4(1.0F), {1, 0, 0});
    };
    EXPECT_GT(share_of(unmasked, [](Color color) { return color == Color(0.0F); }), 0.03F);
    EXPECT_LT(share_of(shown(draw_mask), is_red), 0.002F);
}

TEST_F(OpenGlDrawing, AProgramsTextureIsShownAndItsFramebufferMirroredIntoTheRightWayUp) {
    open(ClipSpace::opengl);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    EXPECT_TRUE(
        fails_with(opengl::wrap(graphics, opengl::ProgramTexture{texture}), ErrorCode::invalid_argument, "storage"));
    EXPECT_TRUE(fails_with(opengl::wrap(graphics, opengl::ProgramTexture{999}), ErrorCode::invalid_argument, "999"));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, 1, 1, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    EXPECT_TRUE(
        fails_with(opengl::wrap(graphics, opengl::ProgramTexture{texture}), ErrorCode::invalid_argument, "RGBA8"));
    EXPECT_TRUE(fails_with(opengl::wrap(graphics, opengl::ProgramFramebuffer{}), ErrorCode::invalid_argument, "0x0"));
    EXPECT_TRUE(fails_with(opengl::wrap({}, opengl::ProgramTexture{texture}), ErrorCode::invalid_argument, "graphics"));

    // Grey below and red above. It has none of the mipmaps that its own filter calls for.
    constexpr Color grey(128.0F);
    constexpr Color red(255, 0, 0);
    Pixels rows = filled({8, 4}, {128, 128, 128, 255});
    for (const std::uint8_t byte : filled({8, 4}, {255, 0, 0, 255}).rgba) rows.rgba.push_back(byte);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, rows.rgba.data());
    Overlay overlay = must(session->add_overlay("rows", {.width = 4, .curved = false}));
    must(overlay.show(must(opengl::wrap(graphics, opengl::ProgramTexture{texture}))));
    const Pixels seen = shown();
    EXPECT_TRUE(close_to(color_at(seen, {0.5F, 0.3F}), red, 1.8F));
    EXPECT_TRUE(close_to(color_at(seen, {0.5F, 0.7F}), grey, 1.8F));

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const Texture window = must(opengl::wrap(graphics, opengl::ProgramFramebuffer{0, {6, 6}}));
    Frame frame = session->next_frame().value();
    must(frame.mirror(window));
    for (const auto& [y, expected] : {std::pair{1, grey}, {4, red}, {7, Color(0, 255, 0)}}) {
        Color color(0.0F);
        glReadPixels(3, y, 1, 1, GL_RGB, GL_FLOAT, &color.x);
        EXPECT_TRUE(close_to(color * 255.0F, expected, 1.8F)) << y;
    }
    EXPECT_TRUE(fails_with(frame.mirror(must(opengl::wrap(graphics, opengl::ProgramFramebuffer{999, {6, 6}}))),
                           ErrorCode::invalid_argument, "999"));
    must(overlay.show(window));
    must(frame.submit());
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

/// The menu, open over a grey scene.
class MenuProgram : public Program {
public:
    MenuProgram(std::unique_ptr<Room> where, Api api) : Program(std::move(where), api) {
        picture = [](const View&) { return std::vector<Painter::Patch>{{{}, mid_grey}}; };
        open();
        for (const Hand hand : both_hands) room->move(role_of(hand), {{{0, 1.3F, 0.5F}, from_yaw(3.0F)}});
        step(2);
        menu = must(SettingsMenu::create(*session));
        menu->set_open(true);
        run_for(3);
    }

    void run_for(int frames) {
        run_until([&](const Frame& frame) {
            must(menu->update(*session, frame));
            return --frames == 0;
        });
    }

    std::optional<SettingsMenu> menu;
};

TEST(OpenGlMenu, LooksAsItDoesWithVulkan) {
    const Pixels expected = MenuProgram(simulated_room(), Api::vulkan).room->look();
    ASSERT_GT(share_of(expected, [](Color color) { return color.b > 20 && color.r < 60; }), 0.03F);
    EXPECT_LT(mean_difference(MenuProgram(simulated_room(), Api::egl).room->look(), expected), 0.1F);
}

TEST(OpenGlMenu, IsSeenAndWorkedByLaserOnMonado) {
    MenuProgram program(monado_room(), Api::glx);
    const vec3 button = program.menu->place_of("close").value();
    const vec3 hand(0.2F, 1.3F, -0.2F);
    program.room->move(Role::right_hand, {{hand, glm::quatLookAt(glm::normalize(button - hand), vec3(0, 1, 0))}});
    program.run_for(4);
    const Pixels seen = program.room->look();
    EXPECT_GT(share_of(seen, [](Color color) { return color.b > 20 && color.r < 60; }), 0.1F);

    for (const float travel : {1.0F, 0.0F}) {
        program.room->set_trigger(Hand::right, travel);
        program.run_for(3);
    }
    EXPECT_FALSE(program.menu->is_open());
    EXPECT_TRUE(program.shows(program.sees({{button, Color(128.0F)}})));
}

class OpenGlDesktop : public testing::TestWithParam<Api> {};

INSTANTIATE_TEST_SUITE_P(Glx, OpenGlDesktop, testing::Values(Api::glx));
INSTANTIATE_TEST_SUITE_P(Egl, OpenGlDesktop, testing::Values(Api::egl));

TEST_P(OpenGlDesktop, TheSimulatorsWindowShowsThePictureAndLeavesTheContextCurrent) {
    Program program(simulated_room(), GetParam());
    SessionOptions options;
    program.room->choose(options);
    program.open();
    Window window = must(Window::for_simulator(options.simulator));

    const TempFolder folder;
    const std::string take_picture = "import -silent -window root -crop 640x800+0+0 " + (folder / "eye.png").string();
    const auto shows_red_above_blue = [&] {
        EXPECT_EQ(std::system(take_picture.c_str()), 0);
        const Pixels eye = load_png(folder / "eye.png");
        return color_at(eye, {0.3F, 0.25F}) == Color(255, 0, 0) && color_at(eye, {0.3F, 0.6F}) == Color(0, 0, 255);
    };
    program.run_until([&](const Frame& frame) {
        must(window.update(frame));
        if (frame.index() > 100) throw std::runtime_error("the window never showed the card");
        return frame.index() % 4 == 3 && shows_red_above_blue();
    });
}

}  // namespace
}  // namespace test
