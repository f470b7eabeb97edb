#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>

#include "d3d11/fixture.hpp"
#include "graphics/d3d11/d3d11_graphics.hpp"

namespace test {
namespace {

using namespace vergence;

class D3d11Drawing : public testing::Test, public D3d11Program {
public:
    Color middle_of(ID3D11Texture2D* texture, UINT layer = 0) const {
        return color_at(gpu.read(texture, layer), {0.5F, 0.5F});
    }
};

TEST_F(D3d11Drawing, AnArrayHasViewsOfEachEyeAndOfBoth) {
    Session session = must(try_open({.layout = TargetLayout::array}));
    const Frame frame = drawable_frame(session);
    const RenderTarget& right = frame.views()[1].target;
    const d3d11::NativeImage image = d3d11::native(right.color);
    EXPECT_EQ(image.format, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB);
    EXPECT_EQ(image.depth.all, nullptr);
    EXPECT_EQ(d3d11::native(right).depth, d3d11::native(right.depth).depth.layer[1]);
    EXPECT_EQ(d3d11::native(right.msaa_color).texture, nullptr);

    clear(image.color.all, {1, 0, 0, 1});
    EXPECT_EQ(middle_of(image.texture, 1), Color(255, 0, 0));
    clear(d3d11::native(right).color, {0, 1, 0, 1});
    EXPECT_EQ(middle_of(image.texture, 0), Color(255, 0, 0));
    EXPECT_EQ(middle_of(image.texture, 1), Color(0, 255, 0));
}

TEST_F(D3d11Drawing, EachEyesDepthIsResolved) {
    const Texture mirror = must(d3d11::wrap(graphics, gpu.texture({8, 8}, DXGI_FORMAT_R8G8B8A8_UNORM).Get()));
    for (const TargetLayout layout : {TargetLayout::image_per_eye, TargetLayout::array}) {
        Session session = must(try_open({.layout = layout, .depth = DepthTarget::submitted, .samples = 4}));
        Frame frame = drawable_frame(session);
        const auto depth_of = [](const View& view) { return view.eye == Eye::left ? 0.25F : 0.75F; };
        for (const View& view : frame.views())
            gpu.context->ClearDepthStencilView(d3d11::native(view.target).depth, D3D11_CLEAR_DEPTH, depth_of(view), 0);
        must(frame.mirror(mirror));
        for (const View& view : frame.views()) {
            const Pixels bytes = gpu.read(d3d11::native(view.target.depth).texture, view.target.layer);
            std::vector<float> depths(bytes.rgba.size() / sizeof(float));
            std::memcpy(depths.data(), bytes.rgba.data(), bytes.rgba.size());
            EXPECT_EQ(std::ranges::count(depths, depth_of(view)), std::ssize(depths));
        }
    }
}

TEST_F(D3d11Drawing, EachKindOfTextureIsMirroredIntoShownAndLetGo) {
    Session session = must(try_open());
    const auto show_scene = [&](glm::vec4 color, const Texture& mirror) {
        Frame frame = drawable_frame(session);
        for (const View& view : frame.views()) clear(d3d11::native(view.target).color, color);
        if (mirror) must(frame.mirror(mirror));
        must(frame.submit());
    };
    for (const DXGI_FORMAT format : {DXGI_FORMAT_R8G8B8A8_TYPELESS, DXGI_FORMAT_B8G8R8A8_UNORM,
                                     DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, DXGI_FORMAT_R16G16B16A16_FLOAT}) {
        const auto texture = gpu.texture({16, 16}, format);
        {
            const Texture wrapped = must(d3d11::wrap(graphics, texture.Get()));
            show_scene({1, mid_grey.g, 0, 1}, wrapped);
            Overlay overlay = must(session.add_overlay("picture"));
            must(overlay.show(wrapped));
            show_scene({0, 0, 1, 1}, nullptr);
            EXPECT_TRUE(close_to(color_at(room->look(), {0.25F, 0.5F}), {255, 128, 0}, 1.8F)) << format;
        }
        show_scene({0, 0, 1, 1}, nullptr);
        texture->AddRef();
        EXPECT_EQ(texture->Release(), 1U) << "a swap chain could not be resized";
    }
}

TEST_F(D3d11Drawing, ARuntimesTextureMayBeTypedAndHaveMoreLevelsAndBindFlags) {
    auto& device = static_cast<detail::d3d11::D3d11Graphics&>(*graphics);
    const detail::ImageSpec spec{.size = {8, 8}, .layers = 2};
    const UINT asked = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE;
    const auto generous =
        gpu.texture(spec.size, DXGI_FORMAT_R8G8B8A8_TYPELESS, asked | D3D11_BIND_UNORDERED_ACCESS, 2, 3);
    const auto typed = gpu.texture(spec.size, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, asked, 2);
    for (ID3D11Texture2D* const texture : {generous.Get(), typed.Get()}) {
        const Texture image = must(device.borrow(texture, spec));
        clear(d3d11::native(image->image()).color.layer[1], mid_grey);
        const Texture copy = must(device.create_image({spec.size}));
        must(device.copy(*image, 1, *copy));
        EXPECT_TRUE(close_to(middle_of(detail::d3d11::texture_of(*copy)), Color(128.0F), 1.8F));
    }
    // With this code, the scene is drawn into an image of Vergence's own, and copied.
    EXPECT_TRUE(fails_with(device.borrow(typed.Get(), {.size = spec.size, .layers = 2, .plain_view = true}),
                           ErrorCode::missing_interface));
}

TEST_F(D3d11Drawing, AnotherThreadNeverSeesVergencesState) {
    graphics = must(d3d11::adopt(gpu.device.Get(), d3d11::Threads::several));
    Session session = must(try_open({.samples = 4}));
    gpu.context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP);
    std::atomic<int> surprises = 0;
    std::jthread watcher([&](const std::stop_token& stop) {
        for (D3D11_PRIMITIVE_TOPOLOGY topology{}; !stop.stop_requested(); std::this_thread::yield()) {
            gpu.context->IAGetPrimitiveTopology(&topology);
            if (topology != D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP) ++surprises;
        }
    });
    for (int i = 0; i < 10; ++i) must(drawable_frame(session).submit());
    EXPECT_EQ(surprises, 0);

    const Frame being_drawn = drawable_frame(session);
    EXPECT_TRUE(fails_with(session.next_frame().value().submit(), ErrorCode::call_order, "still open"));
}

}  // namespace
}  // namespace test
