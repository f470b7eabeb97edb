#include "session/d3d12_gpu.hpp"
#include "session/program.hpp"

namespace test {
namespace {

using namespace vergence;
using enum ErrorCode;

class D3d12Refusal : public testing::Test, public Program {
public:
    D3d12Refusal() : Program(simulated_room(), Api::d3d12) {}

    /// A texture that would do, but for `change`.
    Result<Texture> wrap(const std::function<void(D3D12_RESOURCE_DESC&)>& change) {
        D3D12_RESOURCE_DESC description = D3d12Gpu::texture_of(DXGI_FORMAT_R8G8B8A8_UNORM, {8, 8});
        change(description);
        constexpr D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COMMON;
        return d3d12::wrap(device.graphics(), gpu.create(description, state).Get(), state);
    }

    D3d12Gpu gpu{device.graphics()};
};

TEST_F(D3d12Refusal, OfDevicesQueuesAndTexturesThatCannotServe) {
    EXPECT_TRUE(fails_with(d3d12::adopt(nullptr, gpu.queue.Get()), invalid_argument, "both needed"));
    EXPECT_TRUE(fails_with(d3d12::adopt(gpu.device.Get(), nullptr), invalid_argument, "both needed"));
    EXPECT_TRUE(fails_with(d3d12::adopt(gpu.device.Get(), gpu.create_queue(D3D12_COMMAND_LIST_TYPE_COMPUTE).Get()),
                           invalid_argument, "DIRECT"));

    EXPECT_TRUE(fails_with(d3d12::wrap(nullptr, nullptr, {}), invalid_argument, "needs Direct3D 12 graphics"));
    EXPECT_TRUE(fails_with(d3d12::wrap(device.graphics(), nullptr, {}), invalid_argument, "null"));
    EXPECT_TRUE(fails_with(wrap([](auto& it) { it.DepthOrArraySize = 2; }), invalid_argument, "one layer"));
    EXPECT_TRUE(fails_with(wrap([](auto& it) { it.SampleDesc.Count = 4; }), invalid_argument, "one sample"));
    EXPECT_TRUE(fails_with(wrap([](auto& it) { it.Format = DXGI_FORMAT_R8_UNORM; }), invalid_argument, "R8G8B8A8"));
    EXPECT_EQ(d3d12::native(Image{}).texture, nullptr);

    open();
    const Texture only_sampled = must(wrap([](auto& it) { it.Flags = D3D12_RESOURCE_FLAG_NONE; }));
    EXPECT_TRUE(fails_with(next().mirror(only_sampled), invalid_argument, "ALLOW_RENDER_TARGET"));

    const Texture shown = must(wrap([](auto&) {}));
    Overlay overlay = must(session->add_overlay("panel"));
    must(overlay.show(shown));
    step();
    EXPECT_TRUE(fails_with(next().mirror(shown), invalid_argument, "while it is shown"));
}

class D3d12Removal : public Contract {};
INSTANTIATE_TEST_SUITE_P(Simulator, D3d12Removal, testing::Values(Pairing{simulated_room, Api::d3d12}));
INSTANTIATE_TEST_SUITE_P(Monado, D3d12Removal, testing::Values(Pairing{monado_room, Api::d3d12}));

/// By executing a command list that is still open, since Wine lacks `RemoveDevice`.
void remove_device(D3d12Gpu& gpu) {
    constexpr D3D12_COMMAND_LIST_TYPE direct = D3D12_COMMAND_LIST_TYPE_DIRECT;
    ComPtr<ID3D12CommandAllocator> allocator;
    ComPtr<ID3D12CommandList> list;
    must_succeed(gpu.device->CreateCommandAllocator(direct, IID_PPV_ARGS(&allocator)));
    must_succeed(gpu.device->CreateCommandList(0, direct, allocator.Get(), nullptr, IID_PPV_ARGS(&list)));
    gpu.queue->ExecuteCommandLists(1, list.GetAddressOf());
}

TEST_P(D3d12Removal, IsAnErrorAndANewDeviceWorks) {
    open();
    D3d12Gpu gpu(device.graphics());
    {
        Frame frame = next();
        remove_device(gpu);
        EXPECT_TRUE(fails_with(frame.submit(), graphics_failed, "removed"));
        EXPECT_TRUE(fails_with(next().submit(), graphics_failed, "removed"));
    }
    EXPECT_TRUE(fails_with(try_open(), graphics_failed, "removed"));
    EXPECT_TRUE(fails_with(d3d12::adopt(gpu.device.Get(), gpu.queue.Get()), graphics_failed, "removed"));

    Program later(std::move(room), Api::d3d12);
    later.open();
    EXPECT_TRUE(later.shows(is_stereo_card));
}

}  // namespace
}  // namespace test
