#include <bit>
#include <cstring>

#include <d3d11.h>
#include <d3d12.h>
#include <dxgi.h>
#include <wrl/client.h>

#include "openvr/mock/direct3d.hpp"
#include "openvr/mock/parts.hpp"

namespace steamvr {
namespace {

using Microsoft::WRL::ComPtr;

void must(HRESULT result) {
    if (FAILED(result)) refuse("a Direct3D call that fails");
}

/// Gives the picture its format, and room for its pixels.
void prepare(Picture& picture, const void* texture, DXGI_FORMAT format, vergence::Extent size) {
    const bool is_half = format == DXGI_FORMAT_R16G16B16A16_FLOAT || format == DXGI_FORMAT_R16G16B16A16_TYPELESS;
    if (!is_half && format != DXGI_FORMAT_R8G8B8A8_UNORM_SRGB && format != DXGI_FORMAT_R8G8B8A8_TYPELESS)
        refuse("that DXGI format");
    require(format != DXGI_FORMAT_R16G16B16A16_TYPELESS, "nothing says that 16 typeless bits are read as floats");
    picture.size = size;
    picture.format = is_half ? Picture::Format::rgba16_float : Picture::Format::rgba8;
    picture.source = reinterpret_cast<std::uintptr_t>(texture);
    picture.bytes.resize(std::size_t{size.width} * size.height * (is_half ? 8 : 4));
}

void copy_rows(const void* rows, std::size_t pitch, Picture& picture) {
    const std::size_t length = picture.bytes.size() / picture.size.height;
    for (std::size_t y = 0; y < picture.size.height; ++y)
        std::memcpy(&picture.bytes[y * length], static_cast<const std::byte*>(rows) + y * pitch, length);
}

void read_d3d11(ID3D11Texture2D& texture, Picture& picture) {
    D3D11_TEXTURE2D_DESC spec{};
    texture.GetDesc(&spec);
    require(spec.ArraySize == 1 && spec.MipLevels == 1 && spec.SampleDesc.Count == 1, "a texture can be shared");
    require((spec.BindFlags & D3D11_BIND_SHADER_RESOURCE) != 0, "a texture can be sampled");
    prepare(picture, &texture, spec.Format, {spec.Width, spec.Height});

    ComPtr<ID3D11Device> device;
    texture.GetDevice(&device);
    ComPtr<ID3D11DeviceContext> context;
    device->GetImmediateContext(&context);
    spec.Usage = D3D11_USAGE_STAGING;
    spec.BindFlags = spec.MiscFlags = 0;
    spec.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ComPtr<ID3D11Texture2D> copy;
    must(device->CreateTexture2D(&spec, nullptr, &copy));
    context->CopyResource(copy.Get(), &texture);
    D3D11_MAPPED_SUBRESOURCE mapped{};
    must(context->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped));
    copy_rows(mapped.pData, mapped.RowPitch, picture);
    context->Unmap(copy.Get(), 0);
}

template <class Record>
void run_and_wait(ID3D12Device& device, ID3D12CommandQueue& queue, Record record) {
    ComPtr<ID3D12CommandAllocator> allocator;
    must(device.CreateCommandAllocator(D3D12_COMMAND_LIST_TYPE_DIRECT, IID_PPV_ARGS(&allocator)));
    ComPtr<ID3D12GraphicsCommandList> list;
    must(device.CreateCommandList(0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator.Get(), nullptr, IID_PPV_ARGS(&list)));
    record(*list.Get());
    must(list->Close());
    ID3D12CommandList* const closed = list.Get();
    queue.ExecuteCommandLists(1, &closed);
    ComPtr<ID3D12Fence> fence;
    must(device.CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&fence)));
    must(queue.Signal(fence.Get(), 1));
    must(fence->SetEventOnCompletion(1, nullptr));  // With no event, it waits.
}

/// It names the state that OpenVR asks for. Wine turns that into a Vulkan layout, which the validation layer checks.
void read_d3d12(const vr::D3D12TextureData_t& texture, Picture& picture) {
    const D3D12_RESOURCE_DESC spec = texture.m_pResource->GetDesc();
    require(spec.DepthOrArraySize == 1 && spec.MipLevels == 1 && spec.SampleDesc.Count == 1, "a texture can be shared");
    require(texture.m_nNodeMask == 0, "with one adapter the node mask is 0");
    prepare(picture, texture.m_pResource, spec.Format, {static_cast<std::uint32_t>(spec.Width), spec.Height});

    ComPtr<ID3D12Device> device;
    must(texture.m_pResource->GetDevice(IID_PPV_ARGS(&device)));
    D3D12_TEXTURE_COPY_LOCATION to{.Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
    UINT64 bytes = 0;
    device->GetCopyableFootprints(&spec, 0, 1, 0, &to.PlacedFootprint, nullptr, nullptr, &bytes);
    const D3D12_HEAP_PROPERTIES heap{.Type = D3D12_HEAP_TYPE_READBACK};
    const D3D12_RESOURCE_DESC room{.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                   .Width = bytes,
                                   .Height = 1,
                                   .DepthOrArraySize = 1,
                                   .MipLevels = 1,
                                   .SampleDesc = {1, 0},
                                   .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
    ComPtr<ID3D12Resource> buffer;
    must(device->CreateCommittedResource(&heap, D3D12_HEAP_FLAG_NONE, &room, D3D12_RESOURCE_STATE_COPY_DEST, nullptr,
                                         IID_PPV_ARGS(&buffer)));
    to.pResource = buffer.Get();

    run_and_wait(*device.Get(), *texture.m_pCommandQueue, [&](ID3D12GraphicsCommandList& list) {
        D3D12_RESOURCE_BARRIER barrier{.Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION};
        barrier.Transition = {texture.m_pResource, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
                              D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE, D3D12_RESOURCE_STATE_COPY_SOURCE};
        list.ResourceBarrier(1, &barrier);
        const D3D12_TEXTURE_COPY_LOCATION from{texture.m_pResource, D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
        list.CopyTextureRegion(&to, 0, 0, 0, &from, nullptr);
        std::swap(barrier.Transition.StateBefore, barrier.Transition.StateAfter);
        list.ResourceBarrier(1, &barrier);
    });
    void* rows = nullptr;
    must(buffer->Map(0, nullptr, &rows));
    copy_rows(rows, to.PlacedFootprint.Footprint.RowPitch, picture);
    buffer->Unmap(0, nullptr);
}

}  // namespace

std::uint64_t default_adapter() {
    ComPtr<IDXGIFactory1> factory;
    must(CreateDXGIFactory1(IID_PPV_ARGS(&factory)));
    ComPtr<IDXGIAdapter1> adapter;
    must(factory->EnumAdapters1(0, &adapter));
    DXGI_ADAPTER_DESC1 description{};
    must(adapter->GetDesc1(&description));
    return std::bit_cast<std::uint64_t>(description.AdapterLuid);
}

void read_direct3d(const vr::Texture_t& texture, Picture& picture) {
    if (texture.eType == vr::TextureType_DirectX) {
        read_d3d11(*static_cast<ID3D11Texture2D*>(texture.handle), picture);
    } else {
        read_d3d12(*static_cast<const vr::D3D12TextureData_t*>(texture.handle), picture);
    }
}

}  // namespace steamvr
