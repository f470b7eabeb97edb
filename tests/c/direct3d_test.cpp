#include <d3d11.h>
#include <d3d12.h>
#include <wrl/client.h>

#include "c/session.hpp"

namespace test {
namespace {

using Microsoft::WRL::ComPtr;

TEST(C, DrawsWithDirect3d11) {
    ComPtr<IDXGIAdapter1> adapter;
    ok(vg_direct3d_headset_adapter(VG_RUNTIME_SIMULATOR, reinterpret_cast<void**>(adapter.GetAddressOf())));
    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> context;
    ASSERT_EQ(D3D11CreateDevice(adapter.Get(), D3D_DRIVER_TYPE_UNKNOWN, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                &device, nullptr, &context),
              S_OK);
    vg_graphics graphics = nullptr;
    ok(vg_d3d11_adopt(device.Get(), 0, &graphics));
    CSession vr(graphics);
    void* color = nullptr;
    void* depth = nullptr;
    ok(vg_d3d11_target(vr.next(), 0, &color, &depth));
    context->ClearRenderTargetView(static_cast<ID3D11RenderTargetView*>(color),
                                   std::array{0.0F, 1.0F, 0.0F, 1.0F}.data());
    std::size_t descriptor = 0;
    EXPECT_EQ(vg_d3d12_target(vr.frame, 0, &descriptor, &descriptor), VG_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(vr.seen(), 0x00FF00);
}

TEST(C, DrawsWithDirect3d12) {
    ComPtr<ID3D12Device> device;
    ASSERT_EQ(D3D12CreateDevice(nullptr, D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(&device)), S_OK);
    ComPtr<ID3D12CommandQueue> queue;
    ComPtr<ID3D12CommandAllocator> allocator;
    ComPtr<ID3D12GraphicsCommandList> list;
    const D3D12_COMMAND_QUEUE_DESC direct{};
    ASSERT_EQ(device->CreateCommandQueue(&direct, IID_PPV_ARGS(&queue)), S_OK);
    ASSERT_EQ(device->CreateCommandAllocator(direct.Type, IID_PPV_ARGS(&allocator)), S_OK);
    ASSERT_EQ(device->CreateCommandList(0, direct.Type, allocator.Get(), nullptr, IID_PPV_ARGS(&list)), S_OK);
    vg_graphics graphics = nullptr;
    ok(vg_d3d12_adopt(device.Get(), queue.Get(), &graphics));
    CSession vr(graphics);
    D3D12_CPU_DESCRIPTOR_HANDLE color{};
    D3D12_CPU_DESCRIPTOR_HANDLE depth{};
    ok(vg_d3d12_target(vr.next(), 0, &color.ptr, &depth.ptr));
    list->ClearRenderTargetView(color, std::array{0.0F, 0.0F, 1.0F, 1.0F}.data(), 0, nullptr);
    list->Close();
    ID3D12CommandList* const commands = list.Get();
    queue->ExecuteCommandLists(1, &commands);
    EXPECT_EQ(vr.seen(), 0x0000FF);
}

}  // namespace
}  // namespace test
