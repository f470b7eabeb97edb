#pragma once

#include <memory>

#include "graphics/d3d12/context.hpp"
#include "graphics/d3d12/fenced_pool.hpp"

namespace vergence::detail::d3d12 {

class D3d12Graphics;

/// The state that OpenXR hands an image over in and takes it back in. Vergence's own images rest in it too.
D3D12_RESOURCE_STATES target_state(PixelFormat format);

/// The flag that lets a resource be drawn into.
D3D12_RESOURCE_FLAGS target_flag(PixelFormat format);

/// What belongs to one image. The GPU may still be using it when the image is destroyed.
struct ImageObjects {
    /// An image that is filled in every frame never has more uploads under way than this.
    using Uploads = FencedPool<HostBuffer, 4>;

    ComPtr<ID3D12Resource> resource;
    Descriptors views;  ///< The program's of all layers, the program's of each layer, and Vergence's of each layer.
    Uploads uploads;
    HostBuffer read_back;
};

/// Between command lists an image is always in its resting state, so nothing has to track where it is.
class D3d12Image final : public GpuImage {
public:
    /// `create_views` comes next.
    D3d12Image(std::shared_ptr<D3d12Graphics> owner, ID3D12Resource* resource, const ImageSpec& spec,
               D3D12_RESOURCE_STATES resting, bool is_programs);
    ~D3d12Image() override;

    static D3d12Image& of(GpuImage& image) { return static_cast<D3d12Image&>(image); }

    /// It makes none for a resource that cannot be drawn into.
    Result<> create_views();

    Image image() const override;
    const GraphicsDevice& device() const override;
    ID3D12Resource* resource() const { return objects_.resource.Get(); }
    D3D12_RESOURCE_STATES resting() const { return resting_; }

    bool can_be_drawn_into() const { return objects_.views.heap() != nullptr; }
    /// A render-target or depth-stencil view, in the image's own format whatever `plain_view` says.
    D3D12_CPU_DESCRIPTOR_HANDLE target_view(std::uint32_t layer) const;

    /// Writes a shader-resource view of the layers from `first_layer` on, as an array.
    void write_texture_view(D3D12_CPU_DESCRIPTOR_HANDLE place, std::uint32_t first_layer) const;

    /// The top mip level of a layer.
    D3D12_TEXTURE_COPY_LOCATION copy_location(std::uint32_t layer) const;

    ImageObjects& objects() { return objects_; }
    void note_use(Fence fence) { last_use_ = fence; }

    Fence read_back_at = 0;  ///< When `read_back` holds what `start_reading` last asked for.

private:
    void write_target_view(std::size_t index, PixelFormat format, std::uint32_t first_layer,
                           std::uint32_t layers) const;

    std::shared_ptr<D3d12Graphics> owner_;
    ImageObjects objects_;
    D3D12_RESOURCE_STATES resting_;
    bool is_programs_;
    Fence last_use_ = 0;
};

}  // namespace vergence::detail::d3d12
