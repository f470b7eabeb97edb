#include <atomic>
#include <thread>

#include "session/program.hpp"

// Pixels from the program's memory: video on overlays, and pictures that are copied into views.
namespace test {
namespace {

using namespace vergence;

constexpr Color red(255, 0, 0);
constexpr Color green(0, 255, 0);
constexpr Color blue(0, 0, 255);
constexpr Color black(0.0F);
constexpr glm::vec3 ahead(0, 1.6F, -1.25F);

PixelView view_of(const Pixels& pixels) { return {pixels.rgba.data(), pixels.size}; }

TEST(PixelViews, OfEveryLayoutAndStrideConvertAndBadOnesAreRefused) {
    using enum PixelLayout;
    using Bytes = std::vector<std::uint8_t>;
    const Bytes bytes{1, 2, 3, 4, 9, 5, 6, 7, 8, 9};
    const auto two_rows = [&](PixelLayout layout) { return must(to_pixels({bytes.data(), {1, 2}, layout, 5})).rgba; };
    EXPECT_EQ(two_rows(grey), (Bytes{1, 1, 1, 255, 5, 5, 5, 255}));
    EXPECT_EQ(two_rows(rgb), (Bytes{1, 2, 3, 255, 5, 6, 7, 255}));
    EXPECT_EQ(two_rows(bgr), (Bytes{3, 2, 1, 255, 7, 6, 5, 255}));
    EXPECT_EQ(two_rows(rgba), (Bytes{1, 2, 3, 4, 5, 6, 7, 8}));
    EXPECT_EQ(two_rows(bgra), (Bytes{3, 2, 1, 4, 7, 6, 5, 8}));
    EXPECT_EQ(must(to_pixels({&bytes[5], {1, 2}, rgba, -5})).rgba, (Bytes{5, 6, 7, 8, 1, 2, 3, 4}));

    for (const PixelView& bad : {PixelView{nullptr, {1, 1}},
                                 {bytes.data(), {0, 1}},
                                 {bytes.data(), {1, 99999}},
                                 {bytes.data(), {2, 1}, rgba, 7},
                                 {bytes.data(), {1, 1}, static_cast<PixelLayout>(5)}})
        EXPECT_TRUE(fails_with(to_pixels(bad), ErrorCode::invalid_argument));
}

TEST_P(Contract, VideoFromAnotherThreadShowsItsNewestPictureUnlessItWasHiddenSince) {
    picture = [](const View&) { return std::vector<Painter::Patch>{{{}, {0, 0, 0, 1}}}; };
    open();
    Overlay screen = must(session->add_overlay("video", {.width = 1}));
    std::atomic<bool> is_done = false;
    std::thread camera([&] {
        for (std::uint32_t count = 0; !is_done; ++count) {
            must(screen.show(view_of(filled({8 + count % 2, 8}, {255, 0, 0, 255}))));
            std::this_thread::sleep_for(std::chrono::microseconds(300));
        }
        const std::array<std::uint8_t, 3> last{255, 0, 0};
        must(screen.show(PixelView{last.data(), {1, 1}, PixelLayout::bgr}));
    });
    EXPECT_TRUE(shows(sees({{ahead, red}})));
    is_done = true;
    camera.join();
    EXPECT_TRUE(shows(sees({{ahead, blue}})));

    must(screen.show(view_of(filled({8, 8}, {0, 255, 0, 255}))));
    screen.hide();
    EXPECT_TRUE(shows(sees({{ahead, black}})));
}

TEST_P(Contract, ASphereSurroundsTheUserAndAStereoOneHasAHalfForEachEye) {
    picture = [](const View&) { return std::vector<Painter::Patch>{{{}, {0, 0, 0, 1}}}; };
    open();
    const Pixels card = card_pixels({256, 256});
    const auto far_at = [](float yaw, float rise) {
        return glm::vec3(0, 1.6F, 0) + from_yaw(yaw) * glm::vec3(0, 50 * rise, -50);
    };

    // Turned so that the picture's left end, and what lies beyond it, are in sight.
    const Pose to_the_right{.orientation = from_yaw(-1.57F)};
    Overlay sphere =
        must(session->add_overlay("sphere", {.pose = to_the_right, .projection = OverlayProjection::sphere_180}));
    must(sphere.show(view_of(card)));
    EXPECT_TRUE(shows(sees({{far_at(-0.2F, 0.3F), red}, {far_at(-0.2F, -0.3F), blue}, {far_at(0.2F, 0.3F), black}})));
    EXPECT_FALSE(sphere.shape());

    const Pose behind{.orientation = from_yaw(3.14F)};
    must(sphere.set_options({.pose = behind, .projection = OverlayProjection::sphere_360}));
    EXPECT_TRUE(shows(sees({{far_at(-0.2F, 0.3F), red}, {far_at(0.2F, 0.3F), green}})));

    for (const OverlayProjection projection : {OverlayProjection::sphere_360, OverlayProjection::panel}) {
        must(sphere.set_options({.uv_scale = {0.1F, 1}, .eyes = OverlayEyes::top_bottom, .projection = projection}));
        EXPECT_TRUE(shows([&](const Pixels& seen) {
            auto left = close_to(seen_at(seen, Eye::left, ahead), red, 3);
            return left ? close_to(seen_at(seen, Eye::right, ahead), blue, 3) : left;
        }));
    }
}

TEST_P(Contract, APictureThatIsCopiedIntoTheViewsIsUprightAndEncodedOnce) {
    const Pixels card = card_pixels({200, 100});
    open();
    for (const StereoOptions& options :
         {StereoOptions{}, {.layout = TargetLayout::array, .samples = 4}, {.encoding = ColorEncoding::encoded}}) {
        must(session->scene().set_options(options));
        testing::AssertionResult seen = testing::AssertionFailure();
        for (const bool is_blank : {true, false}) {
            for (int tries = 0; tries < 100; ++tries) {
                Frame frame = next();
                for (const View& view : frame.views())
                    must(frame.copy_into(view, view_of(is_blank ? filled({1, 1}, {0, 0, 0, 255}) : card)));
                must(frame.submit());
                seen = is_stereo_card(room->look());
                if (static_cast<bool>(seen) != is_blank) break;
            }
        }
        EXPECT_TRUE(seen);
    }

    Frame frame = next();
    EXPECT_TRUE(fails_with(frame.copy_into({}, view_of(card)), ErrorCode::invalid_argument, "views"));
    const View view = frame.views()[0];
    EXPECT_TRUE(fails_with(frame.copy_into(view, Texture{}), ErrorCode::invalid_argument, "device"));
    must(frame.submit());
    EXPECT_TRUE(fails_with(frame.copy_into(view, view_of(card)), ErrorCode::call_order, "submitted"));
}

TEST(Camera, AgreesWithTheViewMatrixInAnyAxes) {
    Program program(simulated_room());
    program.open();
    must(program.session->rig().set_convention(Axes::z_up(), 100));
    must(program.session->rig().turn(0.7F));
    const Frame frame = program.next();
    for (const View& view : frame.views()) {
        const Camera camera = view.camera();
        const glm::vec3 point = camera.position + 200.0F * camera.forward + 30.0F * camera.up;
        EXPECT_TRUE(close_to(glm::vec3(view.view_matrix * glm::vec4(point, 1)), glm::vec3(0, 30, -200), 1e-3F));
        EXPECT_GT(camera.up.z, 0.99F);
    }
}

}  // namespace
}  // namespace test
