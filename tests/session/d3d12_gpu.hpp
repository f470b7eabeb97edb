#pragma once

#include <functional>
#include <memory>

#include <vergence/d3d12.hpp>

#include "graphics/d3d12/d3d12_graphics.hpp"
#include "graphics/direct3d/calls.hpp"
#include "support/expect.hpp"

namespace test {

using Microsoft::WRL::ComPtr;

inline void must_succeed(HRESULT result) {
    must(vergence::detail::direct3d::check(result, "a Direct3D 12 call of the test's"));
}

template <class Function>
Function d3d12_function(const char* name) {
    return must(vergence::detail::direct3d::system_function<Function>("d3d12.dll", name));
}

/// A program's device and queue, on the adapter that a runtime wants.
class D3d12Gpu {
public:
    explicit D3d12Gpu(vergence::RuntimeKind runtime = vergence::RuntimeKind::simulator) {
        must_succeed(d3d12_function<PFN_D3D12_CREATE_DEVICE>("D3D12CreateDevice")(
            must(vergence::direct3d::headset_adapter(runtime)).Get(), D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(&device)));
        queue = create_queue(D3D12_COMMAND_LIST_TYPE_DIRECT);
        make_context();
    }

    /// The ones that were adopted.
    explicit D3d12Gpu(const vergence::Graphics& graphics) {
        const auto& adopted = dynamic_cast<const vergence::detail::d3d12::D3d12Graphics&>(*graphics);
        device = adopted.device();
        queue = adopted.queue();
        make_context();
    }

    ComPtr<ID3D12CommandQueue> create_queue(D3D12_COMMAND_LIST_TYPE type) const {
        const D3D12_COMMAND_QUEUE_DESC description{.Type = type};
        ComPtr<ID3D12CommandQueue> made;
        must_succeed(device->CreateCommandQueue(&description, IID_PPV_ARGS(&made)));
        return made;
    }

    static D3D12_RESOURCE_DESC texture_of(DXGI_FORMAT format, vergence::Extent size) {
        return {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                .Width = size.width,
                .Height = size.height,
                .DepthOrArraySize = 1,
                .MipLevels = 1,
                .Format = format,
                .SampleDesc = {1, 0},
                .Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET};
    }

    ComPtr<ID3D12Resource> create(const D3D12_RESOURCE_DESC& description, D3D12_RESOURCE_STATES state) const {
        return must(context_->create_resource(D3D12_HEAP_TYPE_DEFAULT, description, state));
    }

    /// Waits until it is done.
    void run(const std::function<void(ID3D12GraphicsCommandList&)>& record) {
        constexpr D3D12_COMMAND_LIST_TYPE direct = D3D12_COMMAND_LIST_TYPE_DIRECT;
        ComPtr<ID3D12CommandAllocator> allocator;
        ComPtr<ID3D12GraphicsCommandList> commands;
        must_succeed(device->CreateCommandAllocator(direct, IID_PPV_ARGS(&allocator)));
        must_succeed(device->CreateCommandList(0, direct, allocator.Get(), nullptr, IID_PPV_ARGS(&commands)));
        record(*commands.Get());
        must_succeed(commands->Close());
        ID3D12CommandList* const list = commands.Get();
        queue->ExecuteCommandLists(1, &list);
        must(context_->has_passed(must(context_->signal()), true));
    }

    /// The bytes of a subresource with four to a pixel, which rests in `state`.
    vergence::Pixels read(ID3D12Resource* texture, D3D12_RESOURCE_STATES state, UINT subresource = 0) {
        const D3D12_RESOURCE_DESC description = texture->GetDesc();
        D3D12_TEXTURE_COPY_LOCATION from{texture, D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
        from.SubresourceIndex = subresource;
        D3D12_TEXTURE_COPY_LOCATION to{nullptr, D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
        UINT64 bytes = 0;
        device->GetCopyableFootprints(&description, subresource, 1, 0, &to.PlacedFootprint, nullptr, nullptr, &bytes);
        vergence::detail::d3d12::HostBuffer buffer;
        must(buffer.reserve(*context_, D3D12_HEAP_TYPE_READBACK, bytes));
        to.pResource = buffer.resource();
        run([&](ID3D12GraphicsCommandList& commands) {
            D3D12_RESOURCE_BARRIER barrier{};
            barrier.Transition = {texture, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, state,
                                  D3D12_RESOURCE_STATE_COPY_SOURCE};
            commands.ResourceBarrier(1, &barrier);
            commands.CopyTextureRegion(&to, 0, 0, 0, &from, nullptr);
            std::swap(barrier.Transition.StateBefore, barrier.Transition.StateAfter);
            commands.ResourceBarrier(1, &barrier);
        });

        const D3D12_SUBRESOURCE_FOOTPRINT& shape = to.PlacedFootprint.Footprint;
        vergence::Pixels pixels{{shape.Width, shape.Height}};
        for (std::size_t y = 0; y < shape.Height; ++y) {
            const auto* const row = reinterpret_cast<const std::uint8_t*>(&buffer.bytes()[y * shape.RowPitch]);
            pixels.rgba.insert(pixels.rgba.end(), row, row + std::size_t{shape.Width} * 4);
        }
        return pixels;
    }

    ComPtr<ID3D12Device> device;
    ComPtr<ID3D12CommandQueue> queue;

private:
    void make_context() {
        context_ = std::make_unique<vergence::detail::d3d12::Context>(device.Get(), queue.Get());
        must(context_->create_fence());
    }

    std::unique_ptr<vergence::detail::d3d12::Context> context_;
};

}  // namespace test
