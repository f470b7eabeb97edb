// XR_KHR_D3D12_enable. Textures are typeless, and are handed over in the RENDER_TARGET or DEPTH_WRITE state.
#include "direct3d.hpp"
#include "graphics.hpp"
#include "overrides.hpp"

namespace bridge {
namespace {

class D3d12Image : public Image {
public:
    D3d12Image(ID3D12Device* device, ID3D12CommandQueue* queue, const Shape& shape) : shape_(shape), queue_(queue) {
        const bool depth = shape.format.depth();
        D3D12_RESOURCE_DESC texture{D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                    0,
                                    shape.width,
                                    shape.height,
                                    UINT16(shape.layers),
                                    UINT16(shape.mips),
                                    shape.format.typeless,
                                    {1, 0}};
        texture.Flags = depth ? D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL : D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET;
        if (shape.usage & XR_SWAPCHAIN_USAGE_UNORDERED_ACCESS_BIT)
            texture.Flags |= D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
        if (depth && !(shape.usage & XR_SWAPCHAIN_USAGE_SAMPLED_BIT))
            texture.Flags |= D3D12_RESOURCE_FLAG_DENY_SHADER_RESOURCE;
        const D3D12_HEAP_PROPERTIES local{D3D12_HEAP_TYPE_DEFAULT}, readback{D3D12_HEAP_TYPE_READBACK};
        CHECK(device->CreateCommittedResource(
            &local, D3D12_HEAP_FLAG_NONE, &texture,
            depth ? D3D12_RESOURCE_STATE_DEPTH_WRITE : D3D12_RESOURCE_STATE_RENDER_TARGET, nullptr, INTO(texture_)));
        if (depth) return;

        const D3D12_RESOURCE_DESC buffer{
            D3D12_RESOURCE_DIMENSION_BUFFER, 0, layer_pitch() * shape.layers, 1, 1, 1, DXGI_FORMAT_UNKNOWN, {1, 0},
            D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
        CHECK(device->CreateCommittedResource(&readback, D3D12_HEAP_FLAG_NONE, &buffer, D3D12_RESOURCE_STATE_COPY_DEST,
                                              nullptr, INTO(staging_)));
        CHECK(device->CreateFence(0, D3D12_FENCE_FLAG_NONE, INTO(fence_)));
        CHECK(device->CreateCommandAllocator(D3D12_COMMAND_LIST_TYPE_DIRECT, INTO(allocator_)));
        CHECK(device->CreateCommandList(0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator_.get(), nullptr, INTO(copy_)));
        CHECK(copy_->Close());
    }

    void describe(XrSwapchainImageBaseHeader* array, size_t index) const override {
        reinterpret_cast<XrSwapchainImageD3D12KHR*>(array)[index].texture = texture_.get();
    }

    void read(std::byte* pixels) override {
        record_copy();
        ID3D12CommandList* list = copy_.get();
        queue_->ExecuteCommandLists(1, &list);
        CHECK(queue_->Signal(fence_.get(), ++copies_));
        CHECK(fence_->SetEventOnCompletion(copies_, nullptr));  // waits
        void* data;
        CHECK(staging_->Map(0, nullptr, &data));
        for (uint32_t layer = 0; layer < shape_.layers; ++layer)
            shape_.pack(static_cast<std::byte*>(data) + layer * layer_pitch(), row_pitch(),
                        pixels + layer * shape_.layer_bytes());
        staging_->Unmap(0, nullptr);
    }

private:
    // Rounded up to 512, which suits both rows and layers.
    UINT row_pitch() const { return (shape_.row_bytes() + 511) / 512 * 512; }
    UINT64 layer_pitch() const { return UINT64{row_pitch()} * shape_.height; }

    void transition(D3D12_RESOURCE_STATES from, D3D12_RESOURCE_STATES to) {
        D3D12_RESOURCE_BARRIER barrier{};
        barrier.Transition = {texture_.get(), D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, from, to};
        copy_->ResourceBarrier(1, &barrier);
    }

    // Anew each time: Wine initialises a texture in the first list that is recorded with it, whenever that list runs.
    void record_copy() {
        CHECK(allocator_->Reset());
        CHECK(copy_->Reset(allocator_.get(), nullptr));
        transition(D3D12_RESOURCE_STATE_RENDER_TARGET, D3D12_RESOURCE_STATE_COPY_SOURCE);
        for (uint32_t layer = 0; layer < shape_.layers; ++layer) {
            D3D12_TEXTURE_COPY_LOCATION from{texture_.get(), D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
            D3D12_TEXTURE_COPY_LOCATION to{staging_.get(), D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
            from.SubresourceIndex = layer * shape_.mips;
            to.PlacedFootprint = {layer * layer_pitch(),
                                  {shape_.format.typeless, shape_.width, shape_.height, 1, row_pitch()}};
            copy_->CopyTextureRegion(&to, 0, 0, 0, &from, nullptr);
        }
        transition(D3D12_RESOURCE_STATE_COPY_SOURCE, D3D12_RESOURCE_STATE_RENDER_TARGET);
        CHECK(copy_->Close());
    }

    Shape shape_;
    Com<ID3D12CommandQueue> queue_;
    Com<ID3D12Resource> texture_, staging_;
    Com<ID3D12Fence> fence_;
    Com<ID3D12CommandAllocator> allocator_;
    Com<ID3D12GraphicsCommandList> copy_;
    UINT64 copies_ = 0;
};

class D3d12 : public Graphics {
public:
    explicit D3d12(const XrGraphicsBindingD3D12KHR& binding) : device_(binding.device), queue_(binding.queue) {}
    int64_t name_of(const Format& format) const override { return format.dxgi; }
    XrStructureType image_type() const override { return XR_TYPE_SWAPCHAIN_IMAGE_D3D12_KHR; }
    std::unique_ptr<Image> create_image(const Shape& shape) override {
        return std::make_unique<D3d12Image>(device_.get(), queue_.get(), shape);
    }

private:
    Com<ID3D12Device> device_;
    Com<ID3D12CommandQueue> queue_;
};

}  // namespace

XrResult d3d12_requirements(XrInstance instance, XrSystemId system, XrGraphicsRequirementsD3D12KHR* requirements) {
    note_requirements_call(instance, system);
    requirements->adapterLuid = first_adapter();
    requirements->minFeatureLevel = D3D_FEATURE_LEVEL_11_0;
    return XR_SUCCESS;
}

std::unique_ptr<Graphics> make_graphics(const XrGraphicsBindingD3D12KHR& binding) {
    require(binding.device && binding.queue, XR_ERROR_GRAPHICS_DEVICE_INVALID);
    return std::make_unique<D3d12>(binding);
}

}  // namespace bridge
