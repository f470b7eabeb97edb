#include <algorithm>
#include <numbers>

#include <vergence/log.hpp>

#include "session/program.hpp"

// Overlays, on every runtime. Pixels are judged against the same geometry on each, so the runtimes agree.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;
using glm::vec2;
using glm::vec3;

constexpr vec3 head(0, 1.6F, 0);
constexpr vec3 ahead(0, 1.6F, -1.25F);
constexpr Color red(255, 0, 0);
constexpr Color green(0, 255, 0);
constexpr Color blue(0, 0, 255);
constexpr Color black(0.0F);

void open_dark(Program& program) {
    program.picture = [](const View&) { return std::vector<Painter::Patch>{{{}, {0, 0, 0, 1}}}; };
    program.open();
}

Overlay add(Program& program, const std::string& key, const OverlayOptions& options, const Pixels& pixels,
            AlphaKind alpha = AlphaKind::straight) {
    Overlay overlay = must(program.session->add_overlay(key, options));
    must(overlay.show(pixels, alpha));
    return overlay;
}

Pixels solid(Color color) { return filled({8, 8}, glm::u8vec4(color, 255)); }

/// Every ray on a grid from one eye sees what the ray test says it should, but for those within a pixel or two of an
/// edge.
testing::AssertionResult agrees_with_rays(const Program& program, const Overlay& overlay, const Pixels& card,
                                          const Pixels& seen) {
    int hits = 0;
    int misses = 0;
    for (const Eye eye : both_eyes) {
        const vec3 from = head + program.session->info().eyes.value()[eye].pose.position;
        const auto expected = [&](vec3 way) {
            const auto hit = overlay.hit({from, glm::normalize(way)});
            return hit ? color_at(card, overlay.pixel_at(hit->uv) / vec2(card.size.width, card.size.height)) : black;
        };
        for (int i = 0; i < 25 * 15; ++i) {
            const vec3 way(0.05F * vec2(i % 25 - 12, glm::floor(static_cast<float>(i) / 25) - 7), -1);
            const Color color = expected(way);
            if (std::ranges::any_of(std::array{vec3(1, 1, 0), vec3(1, -1, 0), vec3(-1, 1, 0), vec3(-1, -1, 0)},
                                    [&](vec3 aside) { return expected(way + 0.016F * aside) != color; })) {
                continue;
            }
            ++(color == black ? misses : hits);
            if (auto result = close_to(program.seen_at(seen, eye, from + way), color, 2.5F); !result)
                return result << "ray " << i;
        }
    }
    return testing::AssertionResult(hits > 100 && misses > 100) << hits << " hits and " << misses << " misses";
}

TEST_P(Contract, FlatAndCurvedOverlaysAreWhereTheRayTestSaysUprightAndEncodedOnce) {
    open_dark(*this);
    const Pixels card = card_pixels({256, 128});
    Overlay overlay = add(*this, "card", {}, card);
    const Pose askew{{0.1F, 1.55F, 0}, glm::quat(vec3(0.05F, 0.1F, 0.2F))};
    for (const OverlayOptions& options : std::vector<OverlayOptions>{
             {.pose = askew, .width = 1.2F, .curved = false},
             {.pose = askew, .width = 1.3F, .radius = 0.6F},
             {.anchor = Anchor::head, .width = 1.0F, .uv_offset = {0.25F, 1}, .uv_scale = {0.75F, -1}},
             {.width = 1.2F, .high_quality = false}}) {
        must(overlay.set_options(options));
        EXPECT_TRUE(shows([&](const Pixels& seen) { return agrees_with_rays(*this, overlay, card, seen); }));
    }
}

TEST_P(Contract, TheMirrorShowsOverlaysOverTheFade) {
    open();
    must(session->transitions().fade_to({1, 0, 1, 1}, 0s));
    const Overlay overlay = add(*this, "card", {.above_fade = true}, card_pixels({64, 64}));
    const Frame frame = next();
    draw(frame);
    EXPECT_TRUE(is_stereo_card(painter.capture(Painter::Format::plain, {128, 64}, [&](const Texture& image) {
        must(frame.mirror(image, MirrorEyes::both));
    })));
}

TEST_P(Contract, BothKindsOfAlphaAreMultipliedOnceInLinearLight) {
    open_dark(*this);
    const Color half(188.0F);  // Linear 0.5.
    const auto at = [](float x, float alpha = 1) {
        return OverlayOptions{.pose = Pose{{x, 1.6F, 0}}, .width = 0.3F, .alpha = alpha};
    };
    const std::array overlays{
        add(*this, "straight", at(-0.4F), filled({8, 8}, {255, 255, 255, 128})),
        add(*this, "premultiplied", at(0), filled({8, 8}, {188, 188, 188, 128}), AlphaKind::premultiplied),
        add(*this, "faded", at(0.4F, 0.5F), solid(Color(255.0F)))};
    const auto all_are = [&](Color color) {
        return sees({{ahead - vec3(0.4F, 0, 0), color}, {ahead, color}, {ahead + vec3(0.4F, 0, 0), color}});
    };
    EXPECT_TRUE(shows(all_are(half)));
    picture = [](const View&) { return std::vector<Painter::Patch>{{{}, {1, 0, 0, 1}}}; };
    EXPECT_TRUE(shows(all_are({255, 188, 188})));
}

TEST_P(Contract, OverlaysGoByKeyAndSortOrderAndOutliveTheRuntime) {
    open_dark(*this);
    const Overlay far = add(*this, "far", {.distance = 2, .sort_order = 1}, solid(red));
    add(*this, "gone at once", {.sort_order = 9}, solid(blue));
    Overlay near = add(*this, "near", {}, solid(green));
    EXPECT_TRUE(fails_with(session->add_overlay("far"), ErrorCode::invalid_argument, "already"));
    EXPECT_FALSE(session->find_overlay("gone at once"));
    EXPECT_TRUE(shows(sees({{ahead, red}})));

    session->find_overlay("far").value().hide();
    EXPECT_FALSE(far.hit({head, {0, 0, -1}}));
    EXPECT_TRUE(shows(sees({{ahead, green}})));

    room->kill_runtime();
    run_until(SessionEvent::Kind::runtime_lost);
    room->start_runtime();
    run_until([](const Frame& frame) { return frame.stereo() != nullptr; });
    EXPECT_TRUE(shows(sees({{ahead, green}})));

    EXPECT_FALSE(near.show(Pixels{{4, 4}, {1, 2, 3}}));
    EXPECT_FALSE(near.show(Pixels{}));
    session.reset();
    EXPECT_TRUE(fails_with(near.show(solid(blue)), ErrorCode::call_order, "closed"));
}

TEST_P(Contract, AnOverlayCanBeForOneEyeOrSideBySide) {
    open_dark(*this);
    const auto eyes_see = [&](Color left, Color right) {
        return shows([&](const Pixels& seen) {
            return close_to(glm::vec2(glm::distance(seen_at(seen, Eye::left, ahead), left),
                                      glm::distance(seen_at(seen, Eye::right, ahead), right)),
                            vec2(0.0F), 2);
        });
    };
    Overlay overlay =
        add(*this, "pair", {.uv_scale = {1, 0.25F}, .eyes = OverlayEyes::side_by_side}, card_pixels({64, 64}));
    EXPECT_EQ(overlay.shape()->size, vec2(3, 1.5F));
    EXPECT_TRUE(eyes_see(red, green));
    must(overlay.set_options({.uv_scale = {0.25F, 0.25F}, .eyes = OverlayEyes::right}));
    EXPECT_TRUE(eyes_see(black, red));
}

TEST_P(Contract, AWorldOverlayStaysRightUnderAScaledRigAndAPausedSceneGoesAway) {
    open();
    must(session->rig().set_scale(4));
    const Overlay sign =
        add(*this, "sign",
            {.anchor = Anchor::world, .pose = Pose{{1, 6.4F, -4}}, .distance = 1, .width = 1, .curved = false},
            solid(Color(255.0F)));
    session->scene().set_paused(true);
    EXPECT_TRUE(shows(sees({{{0.25F, 1.6F, -1.25F}, Color(255.0F)}, {{0.41F, 1.6F, -1.25F}, black}})));
    EXPECT_NEAR(sign.hit({{1, 6.4F, 0}, {0, 0, -1}}).value().distance, 5.0F, 1e-4);

    session->find_overlay("sign")->hide();
    EXPECT_TRUE(shows(sees({{{0.25F, 1.6F, -1.25F}, black}})));
}

TEST_P(Contract, AntialiasingTurnsFineStripesIntoEvenGrey) {
    open_dark(*this);
    Pixels stripes = filled({1000, 500}, {0, 0, 0, 255});
    for (std::size_t i = 0; i < stripes.rgba.size(); i += 16) std::fill_n(&stripes.rgba[i], 8, 255);
    const auto is_even = [](const Pixels& seen) {
        const Pixels middle = crop(seen, {seen.size.width / 4 - 5, seen.size.height / 2 - 10, {20, 8}});
        return testing::AssertionResult(share_of(middle, [](Color pixel) { return std::abs(pixel.r - 188) < 10; }) ==
                                        1.0F);
    };
    Overlay overlay = add(*this, "stripes", {.width = 0.9F, .curved = false}, stripes);
    EXPECT_TRUE(shows(is_even));
    must(overlay.set_options({.width = 0.9F, .curved = false, .antialias = false}));
    EXPECT_TRUE(shows([&](const Pixels& seen) { return !is_even(seen); }));
}

TEST_P(Contract, PastTheLayerLimitTheFadeAndTheMenuKeepTheirPlaces) {
    open();
    std::vector<std::string> warnings;
    set_log_sink([&](LogLevel, std::string_view message) { warnings.emplace_back(message); });
    const Overlay menu = add(*this, "menu", {.width = 0.3F, .sort_order = -5, .above_fade = true}, solid(green));
    std::vector<Overlay> crowd;
    while (crowd.size() < session->info().capabilities.max_layers) {
        crowd.push_back(add(*this, std::to_string(crowd.size()),
                            {.pose = Pose{{0.4F, 1.6F, 0}}, .width = 0.1F, .curved = false}, solid(red)));
    }
    must(session->transitions().fade_to({0, 0, 1, 1}, 0s));
    EXPECT_TRUE(shows(sees({{ahead, green}, {{0.4F, 1.6F, -1.25F}, blue}})));
    set_log_sink({});
    EXPECT_EQ(std::ranges::count_if(crowd, &Overlay::left_out), 3);
    EXPECT_TRUE(crowd.front().left_out());
    EXPECT_EQ(warnings.size(), 3U);
}

TEST_P(Contract, AHandIsAMouseOnAnOverlayAndItsClicksStayThere) {
    open();
    constexpr float pi = std::numbers::pi_v<float>;
    room->move(Role::left_hand, {{head, from_yaw(pi)}});
    room->move(Role::right_hand, {{head, from_yaw(pi)}});
    step(5);
    Overlay overlay = add(*this, "panel",
                          {.distance = 2,
                           .width = pi,
                           .uv_offset = {0.25F, 0},
                           .uv_scale = {0.5F, 1},
                           .radius = 2.0F,
                           .mouse_input = true,
                           .mouse_scale = {800, 600}},
                          filled({2048, 512}, glm::u8vec4(255)));
    using enum MouseEvent::Kind;
    std::vector<MouseEvent> heard;
    int uses = 0;
    const Subscription mouse = overlay.on_mouse([&](const MouseEvent& event) { heard.push_back(event); });
    const Subscription scene = session->input().on(Alias::use, [&](const InputEvent&) { ++uses; });
    const auto until = [&](MouseEvent::Kind kind) {
        run_until(
            [&](const Frame&) { return std::ranges::count(overlay.mouse_events(), kind, &MouseEvent::kind) != 0; });
    };

    room->move(Role::right_hand, {{head, from_yaw(-pi / 8)}});
    until(enter);
    const bool is_curved = session->info().capabilities.curved_layers;  // Otherwise it is shown flat.
    EXPECT_TRUE(close_to(heard.back().position, {is_curved ? 600 : 610.96F, 300}, 0.01F));
    EXPECT_NEAR(overlay.pixel_at(heard.back().position / vec2(800, 600)).x, is_curved ? 1280.0F : 1294.0F, 0.5F);
    room->set_trigger(Hand::right, 1);
    until(button_down);
    room->set_trigger(Hand::right, 0);
    until(button_up);
    EXPECT_FALSE(heard.back().cancelled);

    room->set_trigger(Hand::right, 1);
    until(button_down);
    room->set_connected(Hand::right, false);
    until(leave);
    EXPECT_TRUE(heard[heard.size() - 2].kind == button_up && heard[heard.size() - 2].cancelled);
    EXPECT_EQ(uses, 0);
    room->set_trigger(Hand::left, 1);
    run_until([&](const Frame&) { return uses == 1; });

    session->set_desktop_pointer({Ray{head, {0, 0, -1}}, false, -2});
    until(scroll);
    EXPECT_TRUE(heard.back().pointer == Pointer::desktop && heard.back().scroll == -2);
}

}  // namespace
}  // namespace test
