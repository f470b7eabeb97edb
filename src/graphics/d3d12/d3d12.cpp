#include <bit>
#include <cstdint>

#include <vergence/d3d12.hpp>

#include "base/try.hpp"
#include "graphics/d3d12/d3d12_graphics.hpp"
#include "graphics/direct3d/formats.hpp"
#include "platform/process_exit.hpp"

namespace vergence::d3d12 {
namespace {

using namespace detail;
using namespace detail::d3d12;

/// Null if it gives none.
ComPtr<ID3D12Device> device_of(ID3D12DeviceChild& child) {
    ComPtr<ID3D12Device> device;
    child.GetDevice(IID_PPV_ARGS(&device));
    return device;
}

/// An adapter has one device in a process. Pointers to it can differ, since overlays and debuggers wrap it.
bool belongs_to(ID3D12DeviceChild& child, ID3D12Device& device) {
    const auto adapter_of = [](ID3D12Device& any) { return std::bit_cast<std::uint64_t>(any.GetAdapterLuid()); };
    const ComPtr<ID3D12Device> owner = device_of(child);
    return owner && adapter_of(*owner.Get()) == adapter_of(device);
}

auto refuse(const char* cause) { return fail(ErrorCode::invalid_argument, cause); }

}  // namespace

Result<Graphics> adopt(ID3D12Device* device, ID3D12CommandQueue* queue) {
    if (device == nullptr || queue == nullptr)
        return refuse("a Direct3D 12 device and a command queue are both needed");
    auto graphics = make_shared_until_exit<D3d12Graphics>(device, queue);
    VERGENCE_TRY(graphics->ready());
    if (!belongs_to(*queue, *device)) return refuse("the command queue is another device's");
    const D3D12_COMMAND_QUEUE_DESC description = queue->GetDesc();
    if (description.Type != D3D12_COMMAND_LIST_TYPE_DIRECT)
        return refuse("the command queue must be of D3D12_COMMAND_LIST_TYPE_DIRECT");
    if (description.NodeMask > 1) return refuse("the command queue must be on the first of the linked GPUs");
    VERGENCE_TRY(graphics->prepare());
    return graphics;
}

NativeImage native(const Image& image) {
    if (!image) return {};
    auto* const texture = std::bit_cast<ID3D12Resource*>(static_cast<std::uintptr_t>(image.handle));
    // In the image's heap, each layer's view follows that of all layers.
    const bool is_depth = (texture->GetDesc().Flags & D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL) != 0;
    const auto heap = is_depth ? D3D12_DESCRIPTOR_HEAP_TYPE_DSV : D3D12_DESCRIPTOR_HEAP_TYPE_RTV;
    const SIZE_T stride = device_of(*texture)->GetDescriptorHandleIncrementSize(heap);
    Views views{.all = {static_cast<SIZE_T>(image.view)}};
    for (std::uint32_t layer = 0; layer < image.layers; ++layer)
        views.layer.at(layer) = {views.all.ptr + (1 + layer) * stride};
    return {texture, static_cast<DXGI_FORMAT>(image.format), views};
}

NativeTarget native(const RenderTarget& target) {
    const NativeImage color = native(target.msaa_color ? target.msaa_color : target.color);
    const NativeImage depth = native(target.msaa_color ? target.msaa_depth : target.depth);
    const Rect area{.size = target.viewport};
    return {.color = color.views.layer.at(target.layer),
            .depth = depth.views.layer.at(target.layer),
            .viewport = viewport_of(area),
            .scissor = scissor_of(area),
            .color_format = color.format,
            .depth_format = depth.format,
            .samples = {target.msaa_color.samples, 0}};
}

Result<Texture> wrap(const Graphics& graphics, ID3D12Resource* texture, D3D12_RESOURCE_STATES state) {
    if (!graphics || graphics->traits().api != GraphicsApi::d3d12)
        return refuse("a Direct3D 12 texture needs Direct3D 12 graphics");
    if (texture == nullptr) return refuse("the texture is null");
    auto& own = static_cast<D3d12Graphics&>(*graphics);
    VERGENCE_TRY(own.ready());
    if (!belongs_to(*texture, *own.device())) return refuse("the texture is another device's");

    const D3D12_RESOURCE_DESC description = texture->GetDesc();
    if (description.Dimension != D3D12_RESOURCE_DIMENSION_TEXTURE2D || description.DepthOrArraySize != 1 ||
        description.SampleDesc.Count != 1) {
        return refuse("the resource must be a 2D texture with one layer and one sample");
    }
    ImageSpec spec{{static_cast<std::uint32_t>(description.Width), description.Height}};
    VERGENCE_TRY(store(detail::direct3d::color_format_of(description.Format), spec.format));
    return own.borrow(texture, spec, state, true);
}

}  // namespace vergence::d3d12
