#include <glm/gtc/color_space.hpp>

#include "openvr/steam_room.hpp"
#include "session/program.hpp"

// What a session does, whichever runtime and graphics API it is on.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using glm::vec3;
using enum SessionEvent::Kind;

TEST_SIMULATOR_WITH_EVERY_API(Contract);
TEST_MONADO_WITH_EVERY_API(Contract);

/// What no graphics API has a part in runs once on each runtime.
class RuntimeContract : public Contract {};
INSTANTIATE_TEST_SUITE_P(Simulator, RuntimeContract, testing::Values(simulated_room));
INSTANTIATE_TEST_SUITE_P(Monado, RuntimeContract, testing::Values(monado_room));
#ifdef WITH_STEAM_ROOM
INSTANTIATE_TEST_SUITE_P(OpenVr, RuntimeContract, testing::Values(quirky_steam_room));
#endif

/// What is settled before any runtime is asked runs once.
class SessionContract : public testing::Test, public Program {
public:
    SessionContract() : Program(simulated_room()) {}
};

bool is_at(const Frame& frame, Role role, vec3 position) {
    const auto motion = frame.motion(role);
    return motion && close_to(motion->pose.position, position, 1e-4F);
}

TEST_P(Contract, TellsOfTheHeadsetAndInventsNothing) {
    open();
    const RuntimeInfo& info = session->info();
    EXPECT_FALSE(info.name.empty());
    EXPECT_FALSE(info.model.value().empty());
    EXPECT_GE(info.refresh_hz.value(), 60.0F);
    EXPECT_GT(field_of_view(info.eyes.value()).horizontal, glm::radians(80.0F));
    EXPECT_GE(info.capabilities.max_layers, 16U);
    // A runtime need not give these two, but what it gives must make sense.
    EXPECT_NE(info.serial, "");
    EXPECT_GT(info.vsync_to_photons.value_or(1ms), 0ms);
    EXPECT_LT(info.vsync_to_photons.value_or(1ms), 100ms);
    EXPECT_EQ(next().views()[0].target.size, info.recommended_eye_size);
}

TEST_P(RuntimeContract, AnnouncesEachChangeOnceAndPosesEveryFrame) {
    open();
    int announced = 0;
    std::vector<SessionEvent> heard;
    const auto poses = session->on_poses([&](std::span<const Device> devices) { announced += devices.size() == 3; });
    const auto changes = session->on_event([&](const SessionEvent& event) { heard.push_back(event); });
    step(10);
    EXPECT_EQ(announced, 10);
    EXPECT_EQ(count(device_connected), 3);
    EXPECT_EQ(count(focus_gained), 1);
    EXPECT_TRUE(heard.empty());

    room->set_connected(Hand::left, false);
    run_until(device_disconnected);
    EXPECT_FALSE(next().motion(Role::left_hand));
    room->set_connected(Hand::left, true);
    run_until(device_connected);
    step(3);
    ASSERT_EQ(heard.size(), 2U);
    EXPECT_EQ(heard[0].device->role, Role::left_hand);
    EXPECT_EQ(heard[0].device->id, heard[1].device->id);
}

TEST_P(RuntimeContract, CountsFramesAndTimeForward) {
    open();
    Time before = next().display_time();
    for (std::uint64_t i = 0, first = next().index() + 1; i < 5; ++i) {
        const Frame frame = next();
        EXPECT_EQ(frame.index(), first + i);
        EXPECT_GT(frame.delta(), Duration{});
        EXPECT_GT(frame.display_time(), std::exchange(before, frame.display_time()));
    }
}

TEST_P(RuntimeContract, CarriesPosesAndVelocitiesThroughTheRig) {
    open();
    must(session->rig().set_convention(Axes::z_up(), 1000));
    must(session->rig().move({0, 0, 500}));
    room->move(Role::head, {{{0.5F, 1.7F, 0}, from_yaw(glm::radians(90.0F))}});
    room->move(Role::right_hand, {{{0.3F, 1.2F, -0.4F}, from_yaw(1.0F)}, vec3(0, 0, -3), vec3(2, 0, 0)});
    run_until([](const Frame& frame) {
        return close_to(frame.motion(Role::right_hand)->pose.position, {300, 400, 1700}, 0.1F);
    });

    const Frame frame = next();
    EXPECT_TRUE(close_to(*frame.motion(Role::right_hand)->velocity, {0, 3000, 0}, 0.1F));
    EXPECT_TRUE(close_to(*frame.motion(Role::right_hand)->angular_velocity, {2, 0, 0}, 1e-4F));
    EXPECT_TRUE(close_to(frame.gaze()->origin, {500, 0, 2200}, 0.1F));
    EXPECT_TRUE(close_to(frame.gaze()->direction, {-1, 0, 0}, 1e-4F));
    EXPECT_LT(frame.listener()->ears.left.y, -50.0F);
    EXPECT_TRUE(close_to(frame.views()[0].pose.position, {500, -31.5F, 2200}, 0.1F));
    EXPECT_FLOAT_EQ(frame.stereo()->depth_range.nearest, 50.0F);
    EXPECT_TRUE(frame.stereo()->culler.sees_sphere({-2000, 0, 2200}, 1));
    EXPECT_FALSE(frame.stereo()->culler.sees_sphere({3000, 0, 2200}, 1));
}

TEST_P(RuntimeContract, ReadsTheEyesAfreshEachFrame) {
    open();
    for (const float metres : {0.058F, 0.070F}) {
        room->set_eye_distance(metres);
        run_until([&](const Frame& frame) { return close_to(frame.views()[1].pose.position, {metres / 2, 1.6F, 0}); });
        EXPECT_TRUE(close_to(next().views()[0].pose.position, {-metres / 2, 1.6F, 0}));
    }
}

TEST_P(RuntimeContract, SwitchesBetweenStandingAndSeatedAndRecenters) {
    open();
    room->move(Role::head, {{{1, 1.2F, 2}, from_yaw(1.0F)}});
    run_until([](const Frame& frame) { return is_at(frame, Role::head, {1, 1.2F, 2}); });
    EXPECT_EQ(session->floor_height(), 0.0F);

    session->set_space(TrackingSpace::seated);
    EXPECT_TRUE(is_at(next(), Role::head, {1, -0.4F, 2}));
    EXPECT_NEAR(session->floor_height().value(), -1.6F, 1e-5);

    session->recenter();
    EXPECT_TRUE(is_at(next(), Role::head, {0, 0, 0}));
    EXPECT_NEAR(session->floor_height().value(), -1.2F, 1e-5);

    session->set_space(TrackingSpace::standing);
    session->recenter();
    EXPECT_TRUE(is_at(next(), Role::head, {0, 1.2F, 0}));
    EXPECT_TRUE(close_to(next().gaze()->direction, {0, 0, -1}));
    EXPECT_EQ(count(recentered), 3);
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_P(RuntimeContract, FollowsTheSystemsRecenteringOnce) {
    open({.space = TrackingSpace::seated});
    room->move(Role::head, {{{1, 1.6F, 2}, from_yaw(1.0F)}});
    run_until([](const Frame& frame) { return is_at(frame, Role::head, {1, 0, 2}); });
    room->recenter();
    run_until(recentered);
    EXPECT_TRUE(is_at(next(), Role::head, {0, 0, 0}));
    step(5);
    EXPECT_EQ(count(recentered), 1);
}

TEST_P(Contract, ShowsThePictureUprightAndEncodedOnceInEveryKindOfTarget) {
    open();
    const glm::vec4 encoded_grey(vec3(128.0F / 255), 1.0F);
    for (const StereoOptions& options :
         std::vector<StereoOptions>{{},
                                    {.layout = TargetLayout::array, .samples = 4},
                                    {.format = ColorFormat::half_float, .depth = DepthTarget::none},
                                    {.encoding = ColorEncoding::encoded, .depth = DepthTarget::submitted},
                                    {.depth_range = {.reversed = true},
                                     .layout = TargetLayout::array,
                                     .encoding = ColorEncoding::encoded,
                                     .depth = DepthTarget::submitted,
                                     .samples = 4}}) {
        // The picture before must be gone, or it could pass for this one.
        picture = [](const View&) { return card({0, 0, 0, 1}); };
        painter.encoding = options.encoding;
        must(session->scene().set_options(options));
        ASSERT_TRUE(shows([](const Pixels& seen) { return close_to(color_at(seen, {0.25F, 0.5F}), Color(0.0F)); }));

        picture = [&](const View&) {
            return card(options.encoding == ColorEncoding::encoded ? encoded_grey : mid_grey);
        };
        EXPECT_TRUE(shows(is_stereo_card));

        const Frame frame = next();
        const RenderTarget& target = frame.views()[1].target;
        EXPECT_EQ(target.layer, options.layout == TargetLayout::array ? 1U : 0U);
        EXPECT_EQ(target.msaa_color.samples, options.samples);
        EXPECT_EQ(static_cast<bool>(target.msaa_depth), options.samples > 1);
        EXPECT_EQ(static_cast<bool>(target.depth),
                  (options.depth == DepthTarget::submitted && session->info().capabilities.depth_submission) ||
                      (options.depth != DepthTarget::none && options.samples == 1));
        draw(frame);
        for (const auto format : {Painter::Format::srgb, Painter::Format::plain}) {
            EXPECT_TRUE(is_stereo_card(painter.capture(
                format, {128, 64}, [&](const Texture& image) { must(frame.mirror(image, MirrorEyes::both)); })));
        }
    }
}

TEST_P(Contract, ShowsAGreyRampAndTheCardToWithinOneLevel) {
    constexpr std::array levels{0.0F, 4.0F, 12.0F, 32.0F, 64.0F, 96.0F, 128.0F, 176.0F, 224.0F, 255.0F};
    std::vector<Painter::Patch> patches = card();
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const float left = 0.25F + 0.05F * static_cast<float>(i);
        const vec3 linear = glm::convertSRGBToLinear(vec3(levels[i] / 255));
        patches.push_back({{{left, 0.64F}, {left + 0.05F, 0.72F}}, {linear, 1}});
    }
    picture = [&](const View&) { return patches; };
    open();
    EXPECT_TRUE(shows([&](const Pixels& seen) {
        for (const Eye eye : both_eyes) {
            const Pixels half = eye_of(seen, eye);
            for (std::size_t i = 0; i < levels.size(); ++i) {
                const Color color = color_at(half, {0.275F + 0.05F * static_cast<float>(i), 0.68F});
                if (auto result = close_to(color, Color(levels[i]), 1.8F); !result) return result;
            }
        }
        return is_stereo_card(seen);
    }));
}

TEST_P(Contract, MirrorsTheEyeThatIsAskedFor) {
    open();
    picture = [](const View& view) {
        return std::vector<Painter::Patch>{{{}, {view.eye == Eye::left, view.eye == Eye::right, 0, 1}}};
    };
    Frame frame = next();
    draw(frame);
    for (const auto& [eyes, color] :
         {std::pair{MirrorEyes::left, Color(255, 0, 0)}, {MirrorEyes::right, Color(0, 255, 0)}}) {
        const Pixels seen = painter.capture(Painter::Format::srgb, {90, 30}, [&, which = eyes](const Texture& image) {
            must(frame.mirror(image, which));
        });
        EXPECT_EQ(share_of(seen, [wanted = color](Color pixel) { return pixel == wanted; }), 1.0F);
    }
    EXPECT_TRUE(fails_with(frame.mirror(nullptr), ErrorCode::invalid_argument));
    must(frame.submit());
    EXPECT_TRUE(fails_with(frame.mirror(nullptr), ErrorCode::call_order));
}

TEST_P(Contract, ShowsAPointInTheSamePlaceInEveryFraming) {
    open();
    const vec3 point(0.9F, 2.2F, -2.0F);
    picture = [&](const View& view) {
        const glm::vec2 uv = painter.uv_of(view.projection * view.view_matrix * glm::vec4(point, 1.0F));
        return std::vector<Painter::Patch>{{{uv - 0.02F, uv + 0.02F}, glm::vec4(1.0F)}};
    };
    const auto is_in_place = [&](const Pixels& seen) {
        for (const Eye eye : both_eyes) {
            const auto [pose, frustum] = (*session->info().eyes)[eye];
            const vec3 in_eye = inverse(Pose{{0, 1.6F, 0}} * pose) * point;
            const Pixels half = eye_of(seen, eye);
            const glm::vec2 expected =
                frustum.to_uv(glm::vec2(in_eye) / -in_eye.z) * glm::vec2(half.size.width, half.size.height);
            const auto found = centroid_of(half, [](Color pixel) { return glm::dot(pixel, Color(1.0F)) > 560; });
            if (auto result = close_to(found.value_or(glm::vec2(0.0F)), expected, 1.0F); !result) return result;
        }
        return testing::AssertionSuccess();
    };
    for (const Framing framing : {Framing{}, Framing{FrustumMode::symmetric}, Framing{FrustumMode::symmetric, 0.15F}}) {
        must(session->scene().set_options({.framing = framing}));
        step(10);
        EXPECT_TRUE(shows(is_in_place)) << "margin " << framing.margin;
    }
}

TEST_P(Contract, GivesAMaskThatStaysTheSameObjectUntilItChanges) {
    open();
    const auto mask = next().stereo()->hidden_area;
    for (const Eye eye : both_eyes) {
        EXPECT_GE((*mask)[eye].tangents().size(), 12U);
        for (const glm::vec2 uv : (*mask)[eye].target()) EXPECT_TRUE(close_to(uv, glm::clamp(uv, 0.0F, 1.0F), 1e-4F));
    }
    EXPECT_EQ(next().stereo()->hidden_area, mask);
    must(session->scene().set_options({.framing = {FrustumMode::symmetric, 0.1F}}));
    EXPECT_TRUE(next().stereo()->hidden_area->left.empty());
}

TEST_P(Contract, ResizesBetweenFramesAndOnlyWhenAskedForSomethingNew) {
    open();
    const Extent full = session->info().recommended_eye_size;
    for (int round = 1; round <= 4; ++round) {
        Frame frame = next();
        const std::uint64_t generation = frame.stereo()->target_generation;
        const float scale = round % 2 == 1 ? 1.5F : 1.0F;
        must(session->scene().set_options({.resolution_scale = scale}));
        draw(frame);
        must(frame.submit());

        const Stereo resized = *next().stereo();
        ASSERT_EQ(resized.views[0].target.size.width,
                  static_cast<std::uint32_t>(static_cast<float>(full.width) * scale));
        ASSERT_NE(resized.target_generation, generation);
        must(session->scene().set_options({.resolution_scale = scale}));
        ASSERT_EQ(next().stereo()->target_generation, resized.target_generation);
    }
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_F(SessionContract, RefusesOptionsThatMakeNoSense) {
    for (const StereoOptions& bad :
         std::vector<StereoOptions>{{.resolution_scale = 0.4F},
                                    {.resolution_scale = NAN},
                                    {.samples = 3},
                                    {.depth_range = {0.0F, 1.0F}},
                                    {.depth_range = {2.0F, 1.0F}},
                                    {.framing = {.margin = -1}},
                                    {.format = ColorFormat::half_float, .encoding = ColorEncoding::encoded}}) {
        EXPECT_TRUE(fails_with(try_open({.stereo = bad}), ErrorCode::invalid_argument));
    }
    open();
    EXPECT_FALSE(session->scene().set_options({.resolution_scale = 2.1F}));
    EXPECT_EQ(session->scene().options(), StereoOptions{});
}

TEST_P(Contract, StacksSceneLayersEachWithItsOwnRig) {
    open();
    SceneLayer& cockpit = *must(session->add_scene({.layout = TargetLayout::array}));
    must(session->rig().move({100, 0, 0}));
    picture = [](const View&) { return std::vector<Painter::Patch>{{{}, {1, 0, 0, 1}}}; };
    const std::vector<Painter::Patch> glass{{{{0, 0.5F}, {1, 1}}, {0, 0, 0.5F, 0.5F}}};

    run_until([&](const Frame& frame) {
        for (const View& view : frame.stereo(cockpit)->views) painter.paint(view.target, glass);
        EXPECT_NEAR(frame.views()[0].pose.position.x - frame.stereo(cockpit)->views[0].pose.position.x, 100.0F, 1e-4);
        const Pixels seen = room->look();
        return close_to(color_at(seen, {0.25F, 0.25F}), {255, 0, 0}, 2) &&
               close_to(color_at(seen, {0.25F, 0.75F}), {188, 0, 188}, 2);
    });

    session->scene().set_paused(true);
    const Frame frame = next();
    EXPECT_TRUE(frame.views().empty());
    EXPECT_NE(frame.stereo(cockpit), nullptr);
    EXPECT_TRUE(frame.gaze());
}

TEST_P(Contract, FramesCanBeDroppedHeldOrSubmittedElsewhere) {
    open();
    for (int i = 0; i < 5; ++i) next();

    Frame held = next();
    Frame second = next();
    if (GetParam().api == Api::vulkan || GetParam().api == Api::d3d12) {
        // Its queue is safe to share, so another thread may be drawing the first.
        EXPECT_TRUE(second.views().empty());
        EXPECT_FALSE(second.gaze());
        EXPECT_TRUE(fails_with(second.submit(), ErrorCode::call_order, "still open"));
    } else {
        EXPECT_TRUE(held.views().empty());
        held = std::move(second);
        EXPECT_FALSE(held.views().empty());
    }

    painter.on_another_thread([&] {
        Frame frame = std::move(held);
        draw(frame);
        must(frame.submit());
        EXPECT_TRUE(fails_with(frame.submit(), ErrorCode::call_order, "already"));
    });
    EXPECT_TRUE(shows(is_stereo_card));

    Frame last = next();
    session.reset();
    draw(last);
    EXPECT_TRUE(last.submit());
}

TEST_P(Contract, EndsWhenAskedAndCanBeOpenedAgain) {
    for (int round = 0; round < 2; ++round) {
        open();
        session->request_exit();
        step();
        EXPECT_EQ(count(exit_requested), 1);
        EXPECT_FALSE(session->next_frame());
    }
}

TEST_P(Contract, AllowsOneSessionAtATime) {
    open();
    SessionOptions options;
    room->choose(options);
    EXPECT_TRUE(fails_with(Session::open(options), ErrorCode::call_order, "session"));
    EXPECT_TRUE(shows(is_stereo_card));
}

TEST_P(Contract, OneDeviceAndOneSessionOutliveTheRuntime) {
    open();
    must(session->rig().move({5, 0, 0}));
    for (int round = 1; round <= 2; ++round) {
        const std::uint64_t generation = next().stereo()->target_generation;
        room->kill_runtime();
        run_until(runtime_lost);
        step(5);
        EXPECT_FALSE(session->connected());
        EXPECT_TRUE(next().views().empty());
        EXPECT_FALSE(next().gaze());
        EXPECT_EQ(count(runtime_lost), round);
        EXPECT_EQ(count(device_disconnected), 3 * round);

        room->start_runtime();
        run_until([](const Frame& frame) { return frame.stereo() != nullptr && frame.motion(Role::left_hand); });
        EXPECT_EQ(count(runtime_restored), round);
        EXPECT_NE(next().stereo()->target_generation, generation);
        EXPECT_TRUE(is_at(next(), Role::head, {5, 1.6F, 0}));
        EXPECT_TRUE(shows(is_stereo_card));
    }
}

TEST_P(Contract, WithoutReconnectionALossEndsTheLoopAndAFailedOpenCanBeRetried) {
    open({.reconnect = false});
    room->kill_runtime();
    run_until(runtime_lost);
    EXPECT_FALSE(session->next_frame());

    EXPECT_TRUE(fails_with(try_open(), ErrorCode::no_runtime, "start it"));
    Program later(std::move(room), GetParam().api);  // Its device is made with no runtime to ask.
    later.room->start_runtime();
    later.open();
    EXPECT_TRUE(later.shows(is_stereo_card));
}

}  // namespace
}  // namespace test
