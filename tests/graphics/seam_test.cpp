#include "graphics/meshes.hpp"
#include "runtime/graphics_pairing.hpp"
#include "session/program.hpp"

// What every graphics API must do behind the seam.
namespace test {
namespace {

using namespace vergence;
using namespace vergence::detail;

constexpr Extent size{16, 16};

class GraphicsSeam : public Contract {
public:
    GraphicsDevice& graphics = *device.graphics();

    Pixels read(GpuImage& image) {
        Pixels pixels;
        must(graphics.start_reading(image));
        must(graphics.finish_reading(image, pixels, true));
        return pixels;
    }
};
TEST_SIMULATOR_WITH_EVERY_API(GraphicsSeam);

TEST_P(GraphicsSeam, DrawsIntoOneLayerAndCopiesItsBits) {
    const Texture card = must(graphics.create_image({size}));
    must(graphics.upload(*card, card_pixels(size)));
    const Texture array = must(graphics.create_image({.size = size, .layers = 2}));
    const Quad everything = full_quad();
    must(graphics.draw({{array.get(), nullptr, 1}, glm::vec4(0.0F)},
                       std::array{Draw{.triangles = everything, .texture = card.get()}}));
    must(graphics.draw({{array.get(), nullptr, 0}, glm::vec4(0, 0, 1, 1)}, {}));

    const Texture copy = must(graphics.create_image({size}));
    must(graphics.copy(*array, 1, *copy));
    EXPECT_EQ(read(*copy).rgba, card_pixels(size).rgba);
    must(graphics.copy(*array, 0, *copy));
    EXPECT_EQ(color_at(read(*copy), {0.5F, 0.5F}), Color(0, 0, 255));
}

TEST_P(GraphicsSeam, TestsAgainstDepthAndKeepsWhatIsThere) {
    for (const PixelFormat format : {PixelFormat::depth32_float, graphics.traits().stencil_format}) {
        const Texture color = must(graphics.create_image({size}));
        const Texture depth = must(graphics.create_image({size, format}));
        const Attachments target{color.get(), depth.get()};
        const auto draw = [&](DepthTest test, float left, float right, float z, glm::vec4 tint) {
            const Quad part = quad({left, -1}, {right, 1}, z);
            must(graphics.draw({target, std::nullopt, test}, std::array{Draw{.triangles = part, .tint = tint}}));
        };
        must(graphics.draw({target, std::nullopt, DepthTest::nearer_is_less, 1.0F}, {}));
        draw(DepthTest::nearer_is_less, -1, 1, 0.5F, {});
        must(graphics.draw({target, glm::vec4(0, 0, 1, 1)}, {}));

        draw(DepthTest::nearer_is_less, -1.0F, -0.5F, 0.4F, {1, 0, 0, 1});
        draw(DepthTest::nearer_is_less, -0.5F, 0.0F, 0.6F, {1, 0, 0, 1});
        draw(DepthTest::nearer_is_greater, 0.0F, 0.5F, 0.6F, {0, 1, 0, 1});
        draw(DepthTest::nearer_is_greater, 0.5F, 1.0F, 0.4F, {0, 1, 0, 1});
        const Pixels seen = read(*color);
        EXPECT_EQ(color_at(seen, {0.125F, 0.5F}), Color(255, 0, 0));
        EXPECT_EQ(color_at(seen, {0.375F, 0.5F}), Color(0, 0, 255));
        EXPECT_EQ(color_at(seen, {0.625F, 0.5F}), Color(0, 255, 0));
        EXPECT_EQ(color_at(seen, {0.875F, 0.5F}), Color(0, 0, 255));
    }
}

TEST_P(GraphicsSeam, FencesPassInOrder) {
    const Fence first = must(graphics.add_fence());
    const Fence second = must(graphics.add_fence());
    EXPECT_LT(first, second);
    EXPECT_TRUE(must(graphics.has_passed(second, true)));
    EXPECT_TRUE(must(graphics.has_passed(first, false)));
}

TEST_P(GraphicsSeam, ARuntimeWithNoRowForTheApiRefusesIt) {
    const auto bound = bind_graphics<int>({}, device.graphics(), "Example");
    EXPECT_TRUE(fails_with(bound, ErrorCode::missing_interface, "cannot be used with Example"));
}

class Stencil : public Contract {};
INSTANTIATE_TEST_SUITE_P(Simulator, Stencil, testing::Values(Pairing{simulated_room}));
INSTANTIATE_TEST_SUITE_P(Monado, Stencil, testing::Values(Pairing{monado_room}));

TEST_P(Stencil, IsInEveryKindOfDepthTarget) {
    open();
    for (const DepthTarget depth : {DepthTarget::provided, DepthTarget::submitted}) {
        must(session->scene().set_options({.depth = depth, .samples = 4, .stencil = true}));
        Frame frame = next();
        EXPECT_EQ(vulkan::native(frame.views().front().target.msaa_depth).format, VK_FORMAT_D32_SFLOAT_S8_UINT);
        EXPECT_TRUE(frame.submit());
    }
    EXPECT_TRUE(fails_with(session->scene().set_options({.depth = DepthTarget::none, .stencil = true}),
                           ErrorCode::invalid_argument, "stencil"));
}

}  // namespace
}  // namespace test
