#include "graphics/d3d12/context.hpp"

#include <algorithm>
#include <limits>

#include "base/try.hpp"

// MSVC returns a struct from a method in another way than GCC does. MinGW's headers make up for that from version 10.
#if defined(__MINGW32__) && !defined(WIDL_EXPLICIT_AGGREGATE_RETURNS)
#error "Direct3D 12 needs MinGW-w64 10 or later"
#endif

namespace vergence::detail::d3d12 {

Result<> Context::create_fence() {
    return check(device_->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&fence_)), "CreateFence");
}

Result<> Context::ready() const {
    const HRESULT reason = device_->GetDeviceRemovedReason();
    // From any other call, this code is only a refusal.
    if (reason != DXGI_ERROR_INVALID_CALL) return check(reason, "Direct3D 12");
    return check(DXGI_ERROR_DEVICE_REMOVED, "after an invalid call, Direct3D 12");
}

Result<Fence> Context::signal() {
    VERGENCE_TRY(check(queue_->Signal(fence_.Get(), last_signal_ + 1), "Signal"));
    return ++last_signal_;
}

Result<bool> Context::has_passed(Fence fence, bool wait) const {
    // With no event it returns when the fence is reached.
    if (wait && completed() < fence) VERGENCE_TRY(check(fence_->SetEventOnCompletion(fence, nullptr), "Waiting"));
    const Fence reached = completed();
    if (reached == std::numeric_limits<Fence>::max()) VERGENCE_TRY(ready());
    return reached >= fence;
}

Result<ComPtr<ID3D12Resource>> Context::create_resource(D3D12_HEAP_TYPE heap, const D3D12_RESOURCE_DESC& description,
                                                        D3D12_RESOURCE_STATES state) const {
    const D3D12_HEAP_PROPERTIES memory{.Type = heap};
    ComPtr<ID3D12Resource> resource;
    VERGENCE_TRY(check(device_->CreateCommittedResource(&memory, D3D12_HEAP_FLAG_NONE, &description, state, nullptr,
                                                        IID_PPV_ARGS(&resource)),
                       "CreateCommittedResource"));
    return resource;
}

Result<> HostBuffer::reserve(const Context& context, D3D12_HEAP_TYPE heap, std::size_t size) {
    if (size <= bytes_.size()) return {};
    size = std::max({size, 2 * bytes_.size(), std::size_t{D3D12_DEFAULT_RESOURCE_PLACEMENT_ALIGNMENT}});
    bytes_ = {};

    const D3D12_RESOURCE_DESC description{.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                          .Width = size,
                                          .Height = 1,
                                          .DepthOrArraySize = 1,
                                          .MipLevels = 1,
                                          .SampleDesc = {1, 0},
                                          .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
    // Each of these heaps allows one state, for good.
    const D3D12_RESOURCE_STATES state =
        heap == D3D12_HEAP_TYPE_UPLOAD ? D3D12_RESOURCE_STATE_GENERIC_READ : D3D12_RESOURCE_STATE_COPY_DEST;
    VERGENCE_TRY(store(context.create_resource(heap, description, state), resource_));

    void* mapped = nullptr;
    VERGENCE_TRY(check(resource_->Map(0, nullptr, &mapped), "Map"));
    bytes_ = {static_cast<std::byte*>(mapped), size};
    return {};
}

Result<Descriptors> Descriptors::create(const Context& context, D3D12_DESCRIPTOR_HEAP_TYPE type, std::size_t count) {
    const D3D12_DESCRIPTOR_HEAP_DESC description{.Type = type,
                                                 .NumDescriptors = static_cast<UINT>(count),
                                                 .Flags = type == D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV
                                                              ? D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE
                                                              : D3D12_DESCRIPTOR_HEAP_FLAG_NONE};
    Descriptors made;
    VERGENCE_TRY(
        check(context.device()->CreateDescriptorHeap(&description, IID_PPV_ARGS(&made.heap_)), "CreateDescriptorHeap"));
    made.count_ = count;
    made.stride_ = context.device()->GetDescriptorHandleIncrementSize(type);
    return made;
}

Descriptors Descriptors::split_off(std::size_t count) {
    Descriptors part = *this;
    part.count_ = count;
    first_ += count;
    count_ -= count;
    return part;
}

D3D12_CPU_DESCRIPTOR_HANDLE Descriptors::on_cpu(std::size_t index) const {
    return {heap_->GetCPUDescriptorHandleForHeapStart().ptr + (first_ + index) * stride_};
}

D3D12_GPU_DESCRIPTOR_HANDLE Descriptors::on_gpu(std::size_t index) const {
    return {heap_->GetGPUDescriptorHandleForHeapStart().ptr + (first_ + index) * stride_};
}

}  // namespace vergence::detail::d3d12
