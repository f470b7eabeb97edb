#include <cstring>
#include <future>

#include <gmock/gmock.h>

#include "d3d12/state_checker.hpp"
#include "graphics/meshes.hpp"
#include "session/d3d12_gpu.hpp"
#include "session/program.hpp"

// What Vergence queues on the program's device, and when.
namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;

ULONG references_to(IUnknown* object) {
    object->AddRef();
    return object->Release();
}

class D3d12States : public Contract {
public:
    D3d12States() {
        gpu.run([&](ID3D12GraphicsCommandList& commands) { checker.emplace(gpu.device.Get(), &commands); });
    }

    ComPtr<ID3D12Resource> texture_in(D3D12_RESOURCE_STATES state) const {
        return gpu.create(D3d12Gpu::texture_of(DXGI_FORMAT_R8G8B8A8_TYPELESS, {32, 16}), state);
    }

    D3d12Gpu gpu{device.graphics()};
    std::optional<StateChecker> checker;
};
INSTANTIATE_TEST_SUITE_P(Simulator, D3d12States, testing::Values(Pairing{simulated_room, Api::d3d12}));
INSTANTIATE_TEST_SUITE_P(Monado, D3d12States, testing::Values(Pairing{monado_room, Api::d3d12}));

TEST_P(D3d12States, EveryBarrierIsRightAndEveryTextureIsLeftAsItWas) {
    open({.stereo = {.layout = TargetLayout::array, .depth = DepthTarget::submitted, .samples = 4, .stencil = true}});
    must(session->transitions().fade_to({0, 0, 0, 0.5F}, {}));
    std::vector<Overlay> overlays;
    must(overlays.emplace_back(must(session->add_overlay("pixels"))).show(card_pixels({20, 10})));
    for (const auto state : {D3D12_RESOURCE_STATE_COMMON, D3D12_RESOURCE_STATE_GENERIC_READ}) {
        const ComPtr<ID3D12Resource> shown = texture_in(state);
        for (int twice = 0; twice < 2; ++twice) {
            Overlay& overlay = overlays.emplace_back(must(session->add_overlay(std::to_string(overlays.size()))));
            must(overlay.show(must(d3d12::wrap(device.graphics(), shown.Get(), state))));
        }
    }
    for (const auto state : {D3D12_RESOURCE_STATE_PRESENT, D3D12_RESOURCE_STATE_RENDER_TARGET}) {
        const Texture mirror = must(d3d12::wrap(device.graphics(), texture_in(state).Get(), state));
        run_until([&](const Frame& frame) { return must(frame.mirror(mirror).map([] { return true; })); });
        EXPECT_TRUE(StateChecker::all_at_rest());
    }
    room->look();
    EXPECT_THAT(StateChecker::faults(), testing::IsEmpty());
    EXPECT_GT(StateChecker::checks(), 100);

    // The checker does see a fault.
    constexpr D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COPY_SOURCE;
    gpu.read(texture_in(state).Get(), state);
    EXPECT_THAT(StateChecker::faults(), testing::Contains("a barrier changes nothing"));
}

class D3d12Drawing : public testing::Test, public Program {
public:
    D3d12Drawing() : Program(simulated_room(), Api::d3d12) {}

    D3d12Gpu gpu{device.graphics()};
};

TEST_F(D3d12Drawing, ResolvesEachEyesDepthForSubmission) {
    picture = [](const View& view) {
        const float left = view.eye == Eye::left ? 0.0F : 0.5F;
        return std::vector<Painter::Patch>{{{{left, 0}, {left + 0.5F, 1}}, glm::vec4(1.0F)}};
    };
    open({.stereo = {.layout = TargetLayout::array, .depth = DepthTarget::submitted, .samples = 4}});
    const Frame frame = next();
    draw(frame);
    painter.capture(Painter::Format::srgb, {8, 8}, [&](const Texture& image) { must(frame.mirror(image)); });
    for (const View& view : frame.views()) {
        const Pixels bytes =
            gpu.read(d3d12::native(view.target.depth).texture, D3D12_RESOURCE_STATE_DEPTH_WRITE, view.target.layer);
        std::vector<float> depths(bytes.rgba.size() / 4);
        std::memcpy(depths.data(), bytes.rgba.data(), bytes.rgba.size());
        EXPECT_EQ(depths.front(), view.eye == Eye::left ? 0.5F : 1.0F);
        EXPECT_EQ(depths.back(), view.eye == Eye::left ? 1.0F : 0.5F);
    }
}

TEST_F(D3d12Drawing, OneViewCoversBothEyesOfAnArray) {
    open({.stereo = {.layout = TargetLayout::array}});
    const Frame frame = next();
    draw(frame);
    gpu.run([&](ID3D12GraphicsCommandList& commands) {
        constexpr std::array green{0.0F, 1.0F, 0.0F, 1.0F};
        commands.ClearRenderTargetView(d3d12::native(frame.views()[0].target.color).views.all, green.data(), 0,
                                       nullptr);
    });
    const Pixels seen = painter.capture(Painter::Format::srgb, {32, 16},
                                        [&](const Texture& image) { must(frame.mirror(image, MirrorEyes::both)); });
    for (const float across : {0.2F, 0.7F}) EXPECT_EQ(color_at(seen, {across, 0.3F}), Color(0, 255, 0));
}

TEST_F(D3d12Drawing, APassCanHaveMoreDrawsThanOneHeapHasRoomFor) {
    detail::GraphicsDevice& graphics = *device.graphics();
    const Texture card = must(graphics.create_image({{8, 8}}));
    const Texture target = must(graphics.create_image({{8, 8}}));
    must(graphics.upload(*card, card_pixels({8, 8})));
    const detail::Quad everything = detail::full_quad();
    for (const std::size_t count : {1U, 5000U, 20U}) {
        std::vector<detail::Draw> draws(count);
        draws.back() = {.triangles = everything, .texture = card.get()};
        must(graphics.draw(*target, glm::vec4(0.0F), draws));
        const Pixels seen = gpu.read(d3d12::native(target->image()).texture, D3D12_RESOURCE_STATE_RENDER_TARGET);
        EXPECT_EQ(seen.rgba, card_pixels({8, 8}).rgba) << count;
    }
}

/// The queue does nothing while `work` runs. False if `work` waited for it.
bool returns_while_stalled(D3d12Gpu& gpu, const std::function<void()>& work) {
    ComPtr<ID3D12Fence> gate;
    must_succeed(gpu.device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&gate)));
    must_succeed(gpu.queue->Wait(gate.Get(), 1));
    std::future<void> done = std::async(std::launch::async, work);
    const bool has_returned = done.wait_for(1min) == std::future_status::ready;
    must_succeed(gate->Signal(1));
    done.get();
    gpu.run([](auto&) {});  // The gate must outlive the wait for it.
    return has_returned;
}

TEST_F(D3d12Drawing, FramesDoNotWaitForTheGpuAndImagesOutliveItsUseOfThem) {
    open({.stereo = {.samples = 4}});
    ComPtr<ID3D12Resource> dropped;
    EXPECT_TRUE(returns_while_stalled(gpu, [&] {
        dropped = d3d12::native(must(device.graphics()->create_image({{8, 8}}))->image()).texture;
        Overlay overlay = must(session->add_overlay("panel"));
        must(session->transitions().fade_to({0, 0, 0, 0.5F}, 1min));
        for (std::uint32_t frame = 0; frame < 6; ++frame) {
            must(overlay.show(card_pixels({frame < 3 ? 16U : 32U, 16})));
            must(next().submit());
        }
        EXPECT_GT(references_to(dropped.Get()), 1U);
    }));
    step(2);
    EXPECT_EQ(references_to(dropped.Get()), 1U);
}

TEST_F(D3d12Drawing, AWrappedTextureIsLetGoAtOnce) {
    open();
    constexpr D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_PRESENT;
    D3D12_RESOURCE_DESC description = D3d12Gpu::texture_of(DXGI_FORMAT_B8G8R8A8_UNORM, {64, 64});
    description.MipLevels = 3;
    const ComPtr<ID3D12Resource> buffer = gpu.create(description, state);
    const Frame frame = next();
    draw(frame);
    must(frame.mirror(must(d3d12::wrap(device.graphics(), buffer.Get(), state))));
    EXPECT_EQ(references_to(buffer.Get()), 1U);
    EXPECT_EQ(color_at(gpu.read(buffer.Get(), state), {0.2F, 0.2F}), Color(0, 0, 255)) << "red, in BGRA";
}

}  // namespace
}  // namespace test
