#include "graphics/d3d12/d3d12_image.hpp"

#include <optional>
#include <utility>

#include "base/try.hpp"
#include "graphics/d3d12/d3d12_graphics.hpp"
#include "graphics/direct3d/formats.hpp"

namespace vergence::detail::d3d12 {

using direct3d::drawn_format;
using direct3d::formats_of;

D3D12_RESOURCE_STATES target_state(PixelFormat format) {
    return is_depth(format) ? D3D12_RESOURCE_STATE_DEPTH_WRITE : D3D12_RESOURCE_STATE_RENDER_TARGET;
}

D3D12_RESOURCE_FLAGS target_flag(PixelFormat format) {
    return is_depth(format) ? D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL : D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET;
}

D3d12Image::D3d12Image(std::shared_ptr<D3d12Graphics> owner, ID3D12Resource* resource, const ImageSpec& spec,
                       D3D12_RESOURCE_STATES resting, bool is_programs)
    : GpuImage(spec), owner_(std::move(owner)), objects_{resource}, resting_(resting), is_programs_(is_programs) {}

D3d12Image::~D3d12Image() {
    owner_->retire(std::move(objects_), is_programs_ ? std::optional(last_use_) : std::nullopt);
}

const GraphicsDevice& D3d12Image::device() const { return *owner_; }

Result<> D3d12Image::create_views() {
    const auto& [size, format, layers, samples, plain_view] = spec();
    if ((resource()->GetDesc().Flags & target_flag(format)) == 0) return {};
    const auto type = is_depth(format) ? D3D12_DESCRIPTOR_HEAP_TYPE_DSV : D3D12_DESCRIPTOR_HEAP_TYPE_RTV;
    VERGENCE_TRY(store(Descriptors::create(owner_->context(), type, 1 + 2 * std::size_t{layers}), objects_.views));
    write_target_view(0, drawn_format(spec()), 0, layers);
    for (std::uint32_t layer = 0; layer < layers; ++layer) {
        write_target_view(1 + layer, drawn_format(spec()), layer, 1);
        write_target_view(1 + layers + layer, format, layer, 1);
    }
    return {};
}

D3D12_CPU_DESCRIPTOR_HANDLE D3d12Image::target_view(std::uint32_t layer) const {
    return objects_.views.on_cpu(1 + spec().layers + layer);
}

// Any 2D texture can be viewed as an array.
void D3d12Image::write_target_view(std::size_t index, PixelFormat format, std::uint32_t first_layer,
                                   std::uint32_t layers) const {
    const auto describe = [&]<class View>(View view, auto single, auto multisampled) {
        view.Format = formats_of(format).typed;
        view.ViewDimension = spec().samples > 1 ? multisampled : single;
        if (spec().samples > 1) {
            view.Texture2DMSArray = {.FirstArraySlice = first_layer, .ArraySize = layers};
        } else {
            view.Texture2DArray = {.FirstArraySlice = first_layer, .ArraySize = layers};
        }
        return view;
    };
    ID3D12Device* const device = owner_->context().device();
    if (is_depth(format)) {
        const auto view = describe(D3D12_DEPTH_STENCIL_VIEW_DESC{}, D3D12_DSV_DIMENSION_TEXTURE2DARRAY,
                                   D3D12_DSV_DIMENSION_TEXTURE2DMSARRAY);
        device->CreateDepthStencilView(resource(), &view, objects_.views.on_cpu(index));
    } else {
        const auto view = describe(D3D12_RENDER_TARGET_VIEW_DESC{}, D3D12_RTV_DIMENSION_TEXTURE2DARRAY,
                                   D3D12_RTV_DIMENSION_TEXTURE2DMSARRAY);
        device->CreateRenderTargetView(resource(), &view, objects_.views.on_cpu(index));
    }
}

void D3d12Image::write_texture_view(D3D12_CPU_DESCRIPTOR_HANDLE place, std::uint32_t first_layer) const {
    const std::uint32_t layers = spec().layers - first_layer;
    D3D12_SHADER_RESOURCE_VIEW_DESC view{.Format = formats_of(spec().format).sampled,
                                         .Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    if (spec().samples > 1) {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY;
        view.Texture2DMSArray = {.FirstArraySlice = first_layer, .ArraySize = layers};
    } else {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = {.MipLevels = 1, .FirstArraySlice = first_layer, .ArraySize = layers};
    }
    owner_->context().device()->CreateShaderResourceView(resource(), &view, place);
}

D3D12_TEXTURE_COPY_LOCATION D3d12Image::copy_location(std::uint32_t layer) const {
    D3D12_TEXTURE_COPY_LOCATION location{resource(), D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
    location.SubresourceIndex = layer * resource()->GetDesc().MipLevels;
    return location;
}

Image D3d12Image::image() const {
    return {reinterpret_cast<std::uintptr_t>(resource()), can_be_drawn_into() ? objects_.views.on_cpu(0).ptr : 0,
            formats_of(drawn_format(spec())).typed, spec().layers, spec().samples};
}

}  // namespace vergence::detail::d3d12
