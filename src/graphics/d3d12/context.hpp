#pragma once

#include <atomic>
#include <cstddef>
#include <span>

#include <d3d12.h>

#include "graphics/direct3d/calls.hpp"
#include "graphics/graphics_device.hpp"

namespace vergence::detail::d3d12 {

using direct3d::check;
using direct3d::ComPtr;

/// The program's device and queue, and a fence that counts up on that queue.
class Context {
public:
    Context(ID3D12Device* device, ID3D12CommandQueue* queue) : device_(device), queue_(queue) {}

    /// Comes first.
    Result<> create_fence();

    ID3D12Device* device() const { return device_.Get(); }
    ID3D12CommandQueue* queue() const { return queue_.Get(); }

    /// Fails for good once the device is removed.
    Result<> ready() const;

    /// Follows all that is queued so far. One thread at a time may call it.
    Result<Fence> signal();
    Fence last_signal() const { return last_signal_; }

    /// The last one that the GPU has reached. After a removal that is all of them.
    Fence completed() const { return fence_->GetCompletedValue(); }
    Result<bool> has_passed(Fence fence, bool wait) const;

    Result<ComPtr<ID3D12Resource>> create_resource(D3D12_HEAP_TYPE heap, const D3D12_RESOURCE_DESC& description,
                                                   D3D12_RESOURCE_STATES state) const;

private:
    ComPtr<ID3D12Device> device_;
    ComPtr<ID3D12CommandQueue> queue_;
    ComPtr<ID3D12Fence> fence_;
    std::atomic<Fence> last_signal_ = 0;
};

/// A buffer in an upload or a read-back heap, mapped for as long as it lives.
class HostBuffer {
public:
    /// Grows to at least `size` bytes, losing its content if it has to.
    Result<> reserve(const Context& context, D3D12_HEAP_TYPE heap, std::size_t size);

    ID3D12Resource* resource() const { return resource_.Get(); }
    std::span<std::byte> bytes() const { return bytes_; }

private:
    ComPtr<ID3D12Resource> resource_;
    std::span<std::byte> bytes_;
};

/// A descriptor heap, or a part of one. Only one of shader-resource views is visible to shaders.
class Descriptors {
public:
    static Result<Descriptors> create(const Context& context, D3D12_DESCRIPTOR_HEAP_TYPE type, std::size_t count);

    std::size_t size() const { return count_; }

    /// Gives up its first `count`, which keep the heap alive.
    Descriptors split_off(std::size_t count);

    ID3D12DescriptorHeap* heap() const { return heap_.Get(); }
    D3D12_CPU_DESCRIPTOR_HANDLE on_cpu(std::size_t index) const;
    D3D12_GPU_DESCRIPTOR_HANDLE on_gpu(std::size_t index) const;

private:
    ComPtr<ID3D12DescriptorHeap> heap_;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
    std::size_t stride_ = 0;
};

}  // namespace vergence::detail::d3d12
