#include <numbers>

#include "overlay/overlay_placement.hpp"
#include "support/expect.hpp"
#include "transition/timeline.hpp"

namespace {

using namespace vergence;
using namespace vergence::detail;
using namespace std::chrono_literals;
using glm::vec2;
using glm::vec3;
using test::close_to;
using test::must;

constexpr float pi = std::numbers::pi_v<float>;

Ray towards(vec3 point) { return {vec3(0.0F), glm::normalize(point)}; }

TEST(PanelShape, AFlatOneHasTheKnownHit) {
    const PanelShape shape = place({.curved = false}, {200, 100}, {}).value();
    EXPECT_EQ(shape.size, vec2(3, 1.5F));
    const PanelHit hit = shape.hit(towards({0.75F, 0.375F, -1.25F})).value();
    EXPECT_TRUE(close_to(hit.uv, {0.75F, 0.25F}, 1e-6F));
    EXPECT_NEAR(hit.distance, 1.505199, 1e-6);
    EXPECT_EQ(hit.normal, vec3(0, 0, 1));
    EXPECT_FALSE(shape.hit(towards({1.51F, 0, -1.25F})));
    EXPECT_FALSE(shape.hit(towards({0, 0, 1})));
    EXPECT_FALSE(shape.hit({{0, 0, -2}, {0, 0, 1}}));
    EXPECT_FALSE(shape.hit({{0, 0, -2}, {0, 0, -1}}));
    EXPECT_FALSE(shape.hit({{NAN, 0, 0}, {0, 0, -1}}));
}

TEST(PanelShape, ACurvedOneHasTheKnownHitAndItsInverse) {
    const PanelShape shape{{{0, 0, -2}}, {pi, 1}, 2};
    const PanelHit hit = shape.hit({{}, from_yaw(-pi / 8) * vec3(0, 0, -1)}).value();
    EXPECT_TRUE(close_to(hit.point, {0.765367F, 0, -1.847759F}, 2e-6F));
    EXPECT_NEAR(hit.uv.x, 0.75, 1e-6);
    EXPECT_TRUE(close_to(hit.normal, -hit.point / 2.0F));
    for (const vec2 uv : {vec2(0.01F, 0.02F), vec2(0.6F, 0.9F), vec2(0.99F, 0.5F)}) {
        const vec3 from(0.3F, 0.2F, 3.0F);
        EXPECT_TRUE(close_to(shape.hit({from, glm::normalize(shape.point_at(uv) - from)}).value().uv, uv));
    }
    EXPECT_FALSE(shape.hit({{0, 0, -3}, {0, 0, 1}}));
    EXPECT_FALSE(shape.hit({{}, {0, 1, 0}}));
}

TEST(OverlayPlacement, TheRadiusFollowsTheViewerWithinItsRangeAndKeepsTheArcWithinAHalfCircle) {
    const AnchorPoses curving{.head = Pose{}, .can_curve = true};
    const auto radius = [&](const OverlayOptions& options) { return place(options, {2, 1}, curving).value().radius; };
    EXPECT_EQ(radius({}), 1.25F);
    EXPECT_EQ(radius({.distance = 0.5F}), 1.0F);
    EXPECT_EQ(radius({.distance = 5}), 2.0F);
    EXPECT_EQ(radius({.radius = 3.0F}), 3.0F);
    EXPECT_FLOAT_EQ(radius({.width = 10}), 10 / pi);
    EXPECT_EQ(radius({.high_quality = false}), 0.0F);
    EXPECT_EQ(place({}, {2, 1}, {}).value().radius, 0.0F);
}

TEST(OverlayPlacement, FollowsItsAnchorAndOnlyTheWorldsFollowsTheRig) {
    AnchorPoses around{.head = Pose{{1, 2, 3}, from_yaw(pi / 2)}, .seat = {{0, 1.6F, 0}}};
    around.devices = {{.role = Role::left_hand, .connected = true, .motion = Motion{{{5, 0, 0}}}}};
    must(around.rig.set_convention(Axes::z_up(), 1000));
    must(around.rig.set_scale(10));
    const auto centre = [&](const OverlayOptions& options) {
        return place(options, {2, 1}, around).value().centre.position;
    };
    EXPECT_TRUE(close_to(centre({}), {0, 1.6F, -1.25F}));
    EXPECT_TRUE(close_to(centre({.anchor = Anchor::head}), {-0.25F, 2, 3}));
    EXPECT_TRUE(close_to(centre({.anchor = Anchor::device, .device = Role::left_hand}), {5, 0, -1.25F}));
    EXPECT_FALSE(place({.anchor = Anchor::device, .device = Role::right_hand}, {2, 1}, around));

    const PanelShape panel_overlay =
        place({.anchor = Anchor::world, .pose = Pose{{0, 0, 2000}}}, {2, 1}, around).value();
    EXPECT_TRUE(close_to(around.rig.to_world(panel_overlay.point_at({1, 0})), {1500, 1250, 2750}, 0.01F));
}

TEST(OverlayPlacement, RefusesZeroAndNonFiniteSizes) {
    for (const float bad : {0.0F, NAN, INFINITY}) {
        EXPECT_FALSE(check({.width = bad}));
        EXPECT_FALSE(check({.uv_scale = {1, bad}}));
        EXPECT_FALSE(check({.radius = bad}));
        EXPECT_FALSE(check({.mouse_scale = {bad, 1}}));
    }
    EXPECT_FALSE(check({.distance = NAN}));
    EXPECT_FALSE(check({.alpha = 2}));
    EXPECT_TRUE(check({.uv_scale = {1, -1}}));
}

TEST(OverlayPlacement, FilteringDoesNotFlickerAtABoundary) {
    EXPECT_EQ(halvings_for(0.3F, 2), 0);
    EXPECT_EQ(halvings_for(5, 0), 2);
    int halvings = halvings_for(2.02F, 0);
    for (const float density : {1.98F, 2.02F, 1.9F}) EXPECT_EQ(halvings = halvings_for(density, halvings), 1);
}

struct Clock {
    Timeline timeline;
    Time now{};
    std::vector<TransitionEvent> events;

    void pass(Duration time) { timeline.advance(now += time, events); }
};

TEST(Timeline, RunsOnDisplayTime) {
    Clock clock{Timeline({.settle = 100ms})};
    clock.pass(7s);
    clock.pass(250ms);
    EXPECT_FLOAT_EQ(clock.timeline.cover(), 0.5F);
    EXPECT_FLOAT_EQ(clock.timeline.loading(), 0.25F);
    clock.pass(250ms);
    EXPECT_EQ(clock.timeline.state(), TransitionState::loading);

    clock.timeline.end(TransitionResult::ok);
    clock.pass(5s);
    clock.pass(99ms);
    EXPECT_EQ(clock.timeline.state(), TransitionState::settling);
    clock.pass(1ms);
    clock.pass(125ms);
    EXPECT_FLOAT_EQ(clock.timeline.cover(), 0.75F);
    EXPECT_FLOAT_EQ(clock.timeline.loading(), 0.5F);
    clock.pass(375ms);
    EXPECT_EQ(clock.timeline.state(), TransitionState::idle);
    EXPECT_EQ(clock.events.size(), 4U);
}

TEST(Timeline, TurnsRoundFromWhereItIsAndOnlyTheFirstEndCounts) {
    Clock clock{Timeline({})};
    clock.pass(0s);
    clock.pass(100ms);
    clock.timeline.end(TransitionResult::cancelled);
    clock.timeline.end(TransitionResult::ok);
    clock.pass(10ms);
    EXPECT_FLOAT_EQ(clock.timeline.cover(), 0.2F);
    clock.pass(1s);
    EXPECT_EQ(clock.timeline.cover(), 0.0F);
    EXPECT_EQ(clock.events.back().result, TransitionResult::cancelled);
}

}  // namespace
