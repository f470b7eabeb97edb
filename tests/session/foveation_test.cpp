#include <cstdlib>

#include <vergence/simulator.hpp>

#include "session/program.hpp"

namespace test {
namespace {

using namespace vergence;

/// The card over the whole of each eye's view, whichever part of that a view is.
std::vector<Painter::Patch> part_of_card(const Program& program, const View& view) {
    const Frustum whole = program.session->info().eyes.value()[view.eye].frustum;
    std::vector<Painter::Patch> patches;
    for (Painter::Patch patch : card()) {
        const auto place = [&](glm::vec2 uv) { return glm::clamp(view.frustum.to_uv(whole.from_uv(uv)), 0.0F, 1.0F); };
        patch.where = {place(patch.where.min), place(patch.where.max)};
        if (glm::all(glm::greaterThan(patch.where.max - patch.where.min, glm::vec2(0.02F)))) patches.push_back(patch);
    }
    return patches;
}

bool covers(const HiddenArea& mask, glm::vec2 point) {
    const auto side = [&](glm::vec2 from, glm::vec2 to) {
        return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x) >= 0;
    };
    const auto& at = mask.tangents();
    for (std::size_t i = 0; i < at.size(); i += 3) {
        if (side(at[i], at[i + 1]) == side(at[i + 1], at[i + 2]) && side(at[i], at[i + 1]) == side(at[i + 2], at[i]))
            return true;
    }
    return false;
}

glm::vec2 tangent_of(const View& view, glm::vec3 direction) {
    const glm::vec3 in_eye = glm::mat3(view.view_matrix) * direction;
    return glm::vec2(in_eye) / -in_eye.z;
}

bool shows(const View& view, glm::vec3 direction) {
    const glm::vec2 uv = view.frustum.to_uv(tangent_of(view, direction));
    return uv == glm::clamp(uv, 0.0F, 1.0F);
}

TEST_P(Contract, FoveatedViewsJoinToOnePictureWithEveryKindOfTargetAndInTheMirror) {
    open();
    // Wine's own Direct3D 11 mixes up the layers of a multisampled array, so there the two are tried apart.
    const bool apart = GetParam().api == Api::d3d11 && std::getenv("WINE_DXVK") == nullptr;
    for (StereoOptions options :
         {StereoOptions{.samples = apart ? 4U : 1U},
          {.layout = TargetLayout::array, .depth = DepthTarget::submitted, .samples = apart ? 1U : 4U}}) {
        options.foveated = true;
        must(session->scene().set_options(options));
        picture = [](const View& view) { return std::vector<Painter::Patch>{{{}, {view.narrow, !view.narrow, 0, 1}}}; };
        EXPECT_TRUE(
            shows(sees({{{0, 1.6F, -50}, {255, 0, 0}}, {{0, 18, -50}, {255, 0, 0}}, {{0, 35, -50}, {0, 255, 0}}})));

        picture = [&](const View& view) { return part_of_card(*this, view); };
        EXPECT_TRUE(shows(is_stereo_card));
        const Frame frame = next();
        ASSERT_EQ(frame.views().size(), 4U);
        draw(frame);
        EXPECT_TRUE(is_stereo_card(painter.capture(Painter::Format::srgb, {128, 64}, [&](const Texture& image) {
            must(frame.mirror(image, MirrorEyes::both));
        })));
    }
}

class Foveated : public testing::Test, public Program {
public:
    Foveated() : Program(simulated_room()) {}
};

TEST_F(Foveated, OnEveryHeadsetTwentyDegreesAreSharpInUnderTwoFifthsOfThePixels) {
    for (const std::string_view name : built_in_headset_names()) {
        SCOPED_TRACE(name);
        session.reset();
        const auto user =
            must(Simulator::create({.headset = must(built_in_headset(name)), .eye_size = Extent{400, 440}}));
        session = must(Session::open({.graphics = device.graphics(), .simulator = user, .stereo = {.foveated = true}}));
        const Frame frame = next();
        float pixels = 0;
        for (const View& view : frame.views()) {
            pixels += static_cast<float>(view.target.size.width * view.target.size.height);
            const Stereo& pair = *(view.narrow ? frame.narrow_stereo() : frame.stereo());
            EXPECT_NE(covers((*pair.hidden_area)[view.eye], tangent_of(view, {0, 0, -1})), view.narrow);
            EXPECT_NE(pair.culler.sees_sphere({0, 8, -10}, 0.1F), view.narrow);
            for (const glm::vec3 way : {glm::vec3(0.364F, 0, -1), {-0.364F, 0, -1}, {0, 0.364F, -1}, {0, -0.364F, -1}})
                EXPECT_TRUE(test::shows(view, way));
        }
        EXPECT_LT(pixels / (2 * 400 * 440), 0.40F);
    }
}

TEST_F(Foveated, TheNarrowViewsFollowTheGazeAndStayThroughATremorAndABlink) {
    open({.stereo = {.foveated = true}, .eye_gaze = true});
    const auto look = [&](std::optional<float> yaw) {
        must(
            session->simulator()->set_eye_gaze(yaw ? std::optional(Pose{{0, 1.6F, 0}, from_yaw(*yaw)}) : std::nullopt));
        const Frame frame = next();
        return std::pair(*frame.narrow_stereo(), frame.stereo()->hidden_area);
    };
    const auto [aside, mask] = look(0.55F);
    for (const View& view : aside.views) {
        EXPECT_TRUE(test::shows(view, from_yaw(0.55F) * glm::vec3(0, 0, -1)));
        EXPECT_FALSE(test::shows(view, from_yaw(-0.2F) * glm::vec3(0, 0, -1)));
        EXPECT_FALSE(covers((*mask)[view.eye], tangent_of(view, from_yaw(-0.2F) * glm::vec3(0, 0, -1))));
    }
    EXPECT_EQ(look(0.56F).second, mask);
    EXPECT_EQ(look(std::nullopt).second, mask);
    EXPECT_NE(look(0.0F).second, mask);
}

TEST_F(Foveated, HasNoSeamWithAdaptiveResolutionOrCentredFrustaAndDrawsHandsInBothViews) {
    picture = [](const View&) { return std::vector<Painter::Patch>{{{}, {0, 1, 0, 1}}}; };
    const auto user = must(Simulator::create({.hidden_area = false}));
    session = must(Session::open({.graphics = device.graphics(), .simulator = user, .draw_hands = true}));
    must(session->set_adaptive_resolution({.enabled = true, .min_scale = 0.7F, .max_scale = 0.7F}));
    const auto is_green = [](Color color) { return color == Color(0, 255, 0); };
    for (const FrustumMode mode : {FrustumMode::device, FrustumMode::symmetric}) {
        must(session->scene().set_options({.framing = {mode}, .foveated = true}));
        step(2);
        EXPECT_EQ(share_of(must(user->screenshot()), is_green), 1.0F);
        const Frame frame = next();
        const View& narrow = frame.views()[2];
        EXPECT_LT(narrow.target.viewport.width, narrow.target.size.width);
        if (mode == FrustumMode::symmetric) {
            EXPECT_NEAR(narrow.frustum.left, -narrow.frustum.right, 1e-5F);
        }
        draw(frame);
    }

    must(user->move(Role::right_hand, Pose{{0, 1.56F, -0.3F}, glm::angleAxis(1.57F, glm::vec3(1, 0, 0))}));
    must(user->move(Role::left_hand, Pose{{0, 1.36F, -0.3F}, glm::angleAxis(1.57F, glm::vec3(1, 0, 0))}));
    step(2);
    for (const float height : {1.55F, 1.35F})
        EXPECT_GT(seen_at(must(user->screenshot()), Eye::left, {0, height, -0.2845F}).r, 100);
}

TEST_F(Foveated, IsOffUnlessAskedForAndBadStrengthsAreRefused) {
    open();
    EXPECT_EQ(next().views().size(), 2U);
    EXPECT_EQ(next().narrow_stereo(), nullptr);
    for (const Foveation bad : {Foveation{.wide_scale = 0}, {.sharp_angle = NAN}, {.sharp_angle = 2}})
        EXPECT_TRUE(fails_with(session->scene().set_options({.foveation = bad}), ErrorCode::invalid_argument));
}

}  // namespace
}  // namespace test
