#include <limits>

#include "api/simulated.hpp"

// Values at the edges of what a call takes.
namespace test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

class Values : public testing::Test {
public:
    vulkan::Device device = simulator_device();
    std::shared_ptr<Simulator> user = small_simulator();
    Session session = must(Session::open({.graphics = device.graphics(), .simulator = user}));
};

TEST_F(Values, AFadeStartsFromOneThatWasAtOnce) {
    session.scene().set_paused(true);
    must(session.transitions().fade_to({1, 0, 0, 1}, 0s));
    must(session.transitions().fade_to({0, 0, 0, 0}, 1s));
    run_frames(session, 2);
    EXPECT_GT(color_at(must(user->screenshot()), {0.25F, 0.5F}).r, 240);
}

TEST_F(Values, AFarTimeHasNoPose) {
    must(user->move(Role::right_hand, Motion{{{0.2F, 1.2F, -0.3F}}, glm::vec3(1, 0, 0)}));
    run_frames(session, 2);
    const Frame frame = session.next_frame().value();
    EXPECT_EQ(session.now(), frame.display_time());
    EXPECT_NEAR(session.locate(Role::right_hand, session.now() + 20ms)->pose.position.x, 0.22F, 1e-6F);
    for (const Time far : {session.now() + 20min, session.now() - 2s, Time::max(), Time::min()})
        EXPECT_FALSE(session.locate(Role::right_hand, far));
}

TEST(Value, ASessionGivesTheSimulatorThatItMade) {
    Session session = must(Session::open({.runtime = RuntimeKind::simulator}));
    must(session.simulator()->move(Role::head, Pose{{1, 2, 3}}));
    must(session.rig().move({1, 0, 0}));
    EXPECT_EQ(session.next_frame()->head()->position, glm::vec3(2, 2, 3));
    EXPECT_EQ(must(describe_runtime(RuntimeKind::simulator)).name, session.info().name);
}

TEST(Value, SmallStepsAddUpFarFromTheOrigin) {
    Rig rig;
    must(rig.set_origin({{4e6F, 0, 0}}));
    for (int i = 0; i < 900; ++i) must(rig.move({1.4F / 90, 0, 0}));
    EXPECT_NEAR(rig.absolute_position().x, 4e6 + 14, 1e-4);
    EXPECT_EQ(rig.origin().position.x, 4e6F + 14);
}

TEST_F(Values, ViewsAndPosesAreRightOnTheEarthsSurface) {
    must(user->move(Role::right_hand, Pose{{0.2F, 1.2F, -0.3F}}));
    must(session.rig().turn(0.7F));
    Frame home = session.next_frame().value();
    must(home.submit());

    const glm::dvec3 far(3'700'000.123, 5'100'000.456, -1'100'000.789);
    const glm::vec3 from_reference(3, 0, -2);
    must(session.rig().set_absolute_position(far));
    must(session.rig().set_reference(far - glm::dvec3(from_reference)));
    const Frame away = session.next_frame().value();
    EXPECT_TRUE(close_to(away.motion(Role::right_hand)->pose.position,
                         home.motion(Role::right_hand)->pose.position + from_reference));
    for (std::size_t eye = 0; eye < 2; ++eye) {
        const View& here = home.views()[eye];
        const View& there = away.views()[eye];
        const glm::vec4 seen = here.view_matrix * glm::vec4(1, 2, 3, 1);
        EXPECT_TRUE(close_to(glm::vec3(there.absolute_position - far), here.pose.position));
        EXPECT_TRUE(close_to(there.pose.position, here.pose.position + from_reference));
        EXPECT_TRUE(close_to(there.view_matrix * glm::vec4(glm::vec3(1, 2, 3) + from_reference, 1), seen));
        EXPECT_TRUE(close_to(glm::vec4(there.absolute_view_matrix * glm::dvec4(far + glm::dvec3(1, 2, 3), 1)), seen));
    }
}

TEST(Value, TheUsersScaleAndHeightStayWhenTheRigIsPlaced) {
    Rig rig;
    must(rig.set_convention(Axes::z_up_left_handed(), 100));
    must(rig.set_user_height(0.5F));
    const glm::vec3 pivot(1, 0, 2);
    const glm::vec3 before = rig.to_world(pivot);
    must(rig.set_user_scale(2, pivot));
    EXPECT_TRUE(close_to(rig.to_world(pivot), before, 1e-3F));

    must(rig.set_origin({{10, 20, 30}}));
    must(rig.set_scale(3));
    EXPECT_TRUE(close_to(rig.to_world(glm::vec3(0, 1, 0)), {10, 20, 30 + 1.5F * 600}, 1e-3F));
    must(rig.turn(1.0F, pivot));
    EXPECT_TRUE(close_to(glm::vec3(rig.matrix() * glm::vec4(pivot, 1)), rig.to_world(pivot), 1e-3F));
    EXPECT_TRUE(close_to(rig.to_tracking(rig.to_world(pivot)), pivot));
}

TEST_F(Values, AWorldOverlayWorksAtAnyScaleThatTheRigTakes) {
    session.scene().set_paused(true);
    for (const float scale : {1e-24F, 1e-9F, 1e9F, 1e24F}) {
        must(session.rig().set_scale(scale));
        Overlay card = must(session.add_overlay("card", {.anchor = Anchor::world,
                                                         .pose = Pose{{0, 1.6F * scale, 0}},
                                                         .distance = scale,
                                                         .width = 2 * scale,
                                                         .radius_range = glm::vec2(1, 2) * scale}));
        must(card.show(filled({8, 8}, {0, 255, 0, 255})));
        run_frames(session, 1);
        EXPECT_NEAR(card.shape().value().size.x, 2.0F, 1e-4F) << scale;
        EXPECT_EQ(color_at(must(user->screenshot()), {0.25F, 0.5F}), Color(0, 255, 0)) << scale;
    }
}

TEST_F(Values, NonsenseIsRefusedOrHarmless) {
    EXPECT_TRUE(fails_with(session.set_ground_height(nan), ErrorCode::invalid_argument));
    EXPECT_TRUE(fails_with(session.rig().set_scale(3e38F), ErrorCode::invalid_argument));
    EXPECT_TRUE(fails_with(session.rig().set_user_scale(-1), ErrorCode::invalid_argument));
    EXPECT_TRUE(fails_with(session.rig().set_user_height(nan), ErrorCode::invalid_argument));
    EXPECT_TRUE(fails_with(session.rig().set_reference({nan, 0, 0}), ErrorCode::invalid_argument));
    EXPECT_TRUE(fails_with(session.input().vibrate(Role::left_hand, Duration::max()), ErrorCode::invalid_argument));

    Overlay card = must(session.add_overlay("card", {.mouse_input = true}));
    must(card.show(card_pixels({8, 8})));
    session.set_desktop_pointer({.ray = Ray{{0, 1.6F, 0}}, .scroll = nan});
    must(session.transitions().fade_to({1, 0, 0, 1}, Duration::max()));
    run_frames(session, 1);
    EXPECT_EQ(std::ranges::count(card.mouse_events(), MouseEvent::Kind::enter, &MouseEvent::kind), 1);
    EXPECT_EQ(std::ranges::count(card.mouse_events(), MouseEvent::Kind::scroll, &MouseEvent::kind), 0);

    std::optional<Error> error;
    const auto listening = session.transitions().on([&](const TransitionEvent& event) { error = event.error; });
    must(session.transitions().start(
        {.work = [](auto& report) { return report(nan), Result<>{}; }, .step = [] { return nan; }},
        {.times = {0s, 0s, 0s, 0s, 0s}, .show_failure_for = Duration::max()}));
    for (int i = 0; i < 5; ++i) {
        run_frames(session, 1);
        EXPECT_FALSE(std::isnan(session.transitions().progress()));
    }
    EXPECT_EQ(error.value().code, ErrorCode::load_failed);
    EXPECT_TRUE(session.find_overlay("vergence.failure"));
}

TEST_F(Values, InteractionRestsDuringATransition) {
    must(user->move(Role::right_hand, Pose{}));
    Interaction play = must(Interaction::create(
        {.overlap = [](glm::vec3, float) { return Contact{1, true}; }, .pose_of = [](ObjectId) { return Pose{}; }}));
    const auto driving = session.drive(play);
    run_frames(session, 2);
    user->press(Role::right_hand, Control::grip);
    run_frames(session, 1);
    ASSERT_TRUE(play.held(Hand::right));
    must(session.transitions().start({}, {.progress_bar = false}));
    run_frames(session, 1);
    EXPECT_FALSE(play.held(Hand::right));
    EXPECT_TRUE(play.events().front().cancelled);
}

TEST(Value, ArmsForgetTheirBendWhenTrackingSpaceJumps) {
    const Pose head{{0, 1.6F, 0}};
    const Pose wrist{{0.2F, 1.2F, -0.3F}};
    const Pose jump{{0, 0, 0}, from_yaw(2.0F)};
    Arms arms;
    arms.update(head, {.right = wrist}, 11ms);
    const glm::vec3 elbow = arms[Hand::right].elbow;
    arms.update(jump * head, {.right = jump * wrist}, 11ms);
    EXPECT_TRUE(close_to(arms[Hand::right].elbow, jump * elbow, 1e-4F));
}

}  // namespace
}  // namespace test
