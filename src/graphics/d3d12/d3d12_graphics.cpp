#include "graphics/d3d12/d3d12_graphics.hpp"

#include <array>
#include <cstring>
#include <limits>
#include <tuple>

#include "base/try.hpp"
#include "graphics/direct3d/adapters.hpp"
#include "graphics/direct3d/formats.hpp"
#include "graphics/mesh_constants.hpp"
#include "platform/process_exit.hpp"

namespace vergence::detail::d3d12 {
namespace {

using direct3d::formats_of;

constexpr D3D12_RESOURCE_STATES copy_source = D3D12_RESOURCE_STATE_COPY_SOURCE;
constexpr D3D12_RESOURCE_STATES copy_target = D3D12_RESOURCE_STATE_COPY_DEST;
constexpr D3D12_RESOURCE_STATES sampled = D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE;

std::uint32_t sample_counts_of(ID3D12Device& device) {
    return direct3d::sample_counts([&](DXGI_FORMAT format, UINT count) {
        D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS levels{format, count};
        const HRESULT result =
            device.CheckFeatureSupport(D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS, &levels, sizeof levels);
        return SUCCEEDED(result) && levels.NumQualityLevels != 0;
    });
}

/// How an 8-bit RGBA image lies in a buffer, where its rows are padded.
class Rows {
public:
    explicit Rows(const D3d12Image& image) : size_(image.spec().size), format_(image.resource()->GetDesc().Format) {}

    std::size_t packed_pitch() const { return std::size_t{size_.width} * 4; }
    std::size_t pitch() const {
        constexpr std::size_t step = D3D12_TEXTURE_DATA_PITCH_ALIGNMENT;
        return (packed_pitch() + step - 1) / step * step;
    }
    std::size_t bytes() const { return pitch() * size_.height; }

    D3D12_TEXTURE_COPY_LOCATION in(const HostBuffer& buffer) const {
        D3D12_TEXTURE_COPY_LOCATION location{buffer.resource(), D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
        location.PlacedFootprint = {0, {format_, size_.width, size_.height, 1, static_cast<UINT>(pitch())}};
        return location;
    }

    void write(const Pixels& pixels, const HostBuffer& buffer) const {
        for (std::size_t row = 0; row < size_.height; ++row)
            std::memcpy(&buffer.bytes()[row * pitch()], &pixels.rgba[row * packed_pitch()], packed_pitch());
    }

    void read(const HostBuffer& buffer, Pixels& pixels) const {
        pixels.size = size_;
        pixels.rgba.resize(packed_pitch() * size_.height);
        for (std::size_t row = 0; row < size_.height; ++row)
            std::memcpy(&pixels.rgba[row * packed_pitch()], &buffer.bytes()[row * pitch()], packed_pitch());
    }

private:
    Extent size_;
    DXGI_FORMAT format_;
};

void set_area(ID3D12GraphicsCommandList& commands, const Rect& area, const Rect& scissor) {
    const D3D12_VIEWPORT viewport = viewport_of(area);
    const D3D12_RECT rectangle = scissor_of(scissor);
    commands.RSSetViewports(1, &viewport);
    commands.RSSetScissorRects(1, &rectangle);
}

/// Either may be null.
void set_targets(ID3D12GraphicsCommandList& commands, GpuImage* color, GpuImage* depth, std::uint32_t layer) {
    const auto view_of = [layer](GpuImage* image) {
        return image != nullptr ? D3d12Image::of(*image).target_view(layer) : D3D12_CPU_DESCRIPTOR_HANDLE{};
    };
    const D3D12_CPU_DESCRIPTOR_HANDLE color_view = view_of(color);
    const D3D12_CPU_DESCRIPTOR_HANDLE depth_view = view_of(depth);
    commands.OMSetRenderTargets(color != nullptr ? 1 : 0, color != nullptr ? &color_view : nullptr, FALSE,
                                depth != nullptr ? &depth_view : nullptr);
}

/// Some GPUs need a valid descriptor even where the shader does not sample.
constexpr D3D12_SHADER_RESOURCE_VIEW_DESC no_texture{
    .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
    .ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY,
    .Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING,
    .Texture2DArray = {.MipLevels = 1, .ArraySize = 1}};

}  // namespace

D3D12_VIEWPORT viewport_of(const Rect& area) {
    const glm::vec4 box(area.x, area.y, area.size.width, area.size.height);
    return {box[0], box[1], box[2], box[3], 0.0F, 1.0F};
}

D3D12_RECT scissor_of(const Rect& area) {
    const glm::ivec4 edges(area.x, area.y, area.x + area.size.width, area.y + area.size.height);
    return {edges[0], edges[1], edges[2], edges[3]};
}

D3d12Graphics::D3d12Graphics(ID3D12Device* device, ID3D12CommandQueue* queue) : context_(device, queue) {
    traits_ = {.api = GraphicsApi::d3d12,
               .gpu_name = direct3d::adapter_name(device->GetAdapterLuid()),
               .clip_space = ClipSpace::direct3d,
               .frame_threads = FrameThreads::several,
               .longest_side = D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION,
               .sample_counts = sample_counts_of(*device)};
}

// Every batch and every retired image has a signal after it. If this fails, the GPU is lost and does nothing more.
D3d12Graphics::~D3d12Graphics() {
    if (context_.last_signal() != 0) std::ignore = context_.has_passed(context_.last_signal(), true);
}

Result<> D3d12Graphics::prepare() {
    VERGENCE_TRY(context_.create_fence());
    return pipelines_.create(device());
}

Result<Fence> D3d12Graphics::add_fence() {
    const std::scoped_lock lock(mutex_);
    return ready().and_then([this] { return context_.signal(); });
}

void D3d12Graphics::retire(ImageObjects objects, std::optional<Fence> last_use) {
    if (last_use && !is_exiting()) {
        std::ignore = context_.has_passed(*last_use, true);
        return;
    }
    const std::scoped_lock lock(mutex_);
    const Fence fence = is_exiting() ? std::numeric_limits<Fence>::max() : context_.signal().value_or(0);
    retired_.push_back({std::move(objects), fence});
}

void D3d12Graphics::collect() {
    const std::scoped_lock lock(mutex_);
    if (retired_.empty()) return;
    std::erase_if(retired_,
                  [completed = context_.completed()](const Retired& each) { return each.fence <= completed; });
}

Result<Texture> D3d12Graphics::borrow(ID3D12Resource* resource, const ImageSpec& spec, D3D12_RESOURCE_STATES resting,
                                      bool is_programs) {
    auto image = std::make_shared<D3d12Image>(shared_from_this(), resource, spec, resting, is_programs);
    VERGENCE_TRY(image->create_views());
    return image;
}

Result<Texture> D3d12Graphics::create_image(const ImageSpec& spec) {
    VERGENCE_TRY(check_size(spec));
    VERGENCE_TRY(ready());
    collect();  // For a program that makes and drops images with no frames in between.
    // Typeless, as a runtime's are, so that the program can treat all alike.
    const D3D12_RESOURCE_DESC description{.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                          .Width = spec.size.width,
                                          .Height = spec.size.height,
                                          .DepthOrArraySize = static_cast<UINT16>(spec.layers),
                                          .MipLevels = 1,
                                          .Format = formats_of(spec.format).typeless,
                                          .SampleDesc = {spec.samples, 0},
                                          .Flags = target_flag(spec.format)};
    const D3D12_RESOURCE_STATES resting = target_state(spec.format);
    return context_.create_resource(D3D12_HEAP_TYPE_DEFAULT, description, resting)
        .and_then([&](const ComPtr<ID3D12Resource>& resource) { return borrow(resource.Get(), spec, resting); });
}

Result<> D3d12Graphics::change_states(std::span<const ImageUse> uses, bool back) {
    const std::scoped_lock lock(mutex_);
    VERGENCE_TRY(batches_.change_states(uses, back));
    return {};
}

Result<Fence> D3d12Graphics::copy_region(std::span<const ImageUse> uses, const D3D12_TEXTURE_COPY_LOCATION& from,
                                         const D3D12_TEXTURE_COPY_LOCATION& to) {
    return batches_.submit(uses, {}, [&](ID3D12GraphicsCommandList& commands, const Batches::Batch&) {
        commands.CopyTextureRegion(&to, 0, 0, 0, &from, nullptr);
    });
}

Result<> D3d12Graphics::upload(GpuImage& image, const Pixels& pixels) {
    D3d12Image& target = D3d12Image::of(image);
    const Rows rows(target);
    const std::scoped_lock lock(mutex_);
    ImageObjects::Uploads::Entry* staging = nullptr;
    VERGENCE_TRY(store(target.objects().uploads.take(context_), staging));
    VERGENCE_TRY(staging->item.reserve(context_, D3D12_HEAP_TYPE_UPLOAD, rows.bytes()));
    rows.write(pixels, staging->item);
    const ImageUse use{&target, copy_target};
    return store(copy_region({&use, 1}, rows.in(staging->item), target.copy_location(0)), staging->busy_until);
}

Result<> D3d12Graphics::start_reading(GpuImage& image) {
    D3d12Image& source = D3d12Image::of(image);
    HostBuffer& buffer = source.objects().read_back;
    const Rows rows(source);
    const std::scoped_lock lock(mutex_);
    VERGENCE_TRY(buffer.reserve(context_, D3D12_HEAP_TYPE_READBACK, rows.bytes()));
    const ImageUse use{&source, copy_source};
    return store(copy_region({&use, 1}, source.copy_location(0), rows.in(buffer)), source.read_back_at);
}

Result<bool> D3d12Graphics::finish_reading(GpuImage& image, Pixels& pixels, bool wait) {
    D3d12Image& source = D3d12Image::of(image);
    if (auto done = has_passed(source.read_back_at, wait); !done || !*done) return done;
    const HostBuffer& buffer = source.objects().read_back;
    // Where the CPU's cache is not coherent with the GPU, mapping again is what shows the GPU's writes.
    void* mapped = nullptr;
    VERGENCE_TRY(check(buffer.resource()->Map(0, nullptr, &mapped), "Map"));
    Rows(source).read(buffer, pixels);
    constexpr D3D12_RANGE nothing_written{};
    buffer.resource()->Unmap(0, &nothing_written);
    return true;
}

Result<> D3d12Graphics::copy(GpuImage& source, std::uint32_t layer, GpuImage& target) {
    D3d12Image& from = D3d12Image::of(source);
    D3d12Image& to = D3d12Image::of(target);
    const std::array uses{ImageUse{&from, copy_source}, ImageUse{&to, copy_target}};
    const std::scoped_lock lock(mutex_);
    VERGENCE_TRY(copy_region(uses, from.copy_location(layer), to.copy_location(0)));
    return {};
}

void D3d12Graphics::bind(ID3D12GraphicsCommandList& commands, const Batches::Batch& batch,
                         ID3D12PipelineState* pipeline) const {
    ID3D12DescriptorHeap* const heap = batch.textures.heap();
    commands.SetDescriptorHeaps(1, &heap);
    commands.SetGraphicsRootSignature(pipelines_.root_signature());
    commands.SetPipelineState(pipeline);
    commands.IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

Result<> D3d12Graphics::resolve(const Attachments& multisampled, const Attachments& shown) {
    const std::scoped_lock lock(mutex_);
    VERGENCE_TRY(resolve_layer(D3d12Image::of(*multisampled.color), D3d12Image::of(*shown.color), shown.layer));
    if (multisampled.depth == nullptr || shown.depth == nullptr) return {};
    return resolve_layer(D3d12Image::of(*multisampled.depth), D3d12Image::of(*shown.depth), shown.layer);
}

// By a shader: ResolveSubresource takes no depth, and on Wine no typeless resource as sRGB.
Result<> D3d12Graphics::resolve_layer(D3d12Image& source, D3d12Image& target, std::uint32_t layer) {
    const ImageSpec& spec = target.spec();
    ID3D12PipelineState* pipeline = nullptr;
    VERGENCE_TRY(store(pipelines_.resolve(spec.format), pipeline));
    const auto record_pass = [&](ID3D12GraphicsCommandList& commands, const Batches::Batch& batch) {
        source.write_texture_view(batch.textures.on_cpu(0), layer);
        bind(commands, batch, pipeline);
        set_targets(commands, is_depth(spec.format) ? nullptr : &target, is_depth(spec.format) ? &target : nullptr,
                    layer);
        set_area(commands, {.size = spec.size}, {.size = spec.size});
        commands.SetGraphicsRoot32BitConstant(Pipelines::constants_parameter, source.spec().samples, 0);
        commands.SetGraphicsRootDescriptorTable(Pipelines::texture_parameter, batch.textures.on_gpu(0));
        commands.DrawInstanced(3, 1, 0, 0);
    };
    const std::array uses{ImageUse{&source, sampled}, ImageUse{&target, target_state(spec.format)}};
    VERGENCE_TRY(batches_.submit(uses, {.textures = 1}, record_pass));
    return {};
}

Result<> D3d12Graphics::gather_uses(const Pass& pass, std::span<const Draw> draws) {
    D3d12Image& color = D3d12Image::of(*pass.target.color);
    if (!color.can_be_drawn_into()) {
        return fail(ErrorCode::invalid_argument,
                    "to be drawn into, a texture needs D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET");
    }
    uses_.assign({{&color, D3D12_RESOURCE_STATE_RENDER_TARGET}});
    if (pass.depth != DepthTest::none)
        uses_.push_back({&D3d12Image::of(*pass.target.depth), D3D12_RESOURCE_STATE_DEPTH_WRITE});
    for (const Draw& draw : draws) {
        if (draw.texture == nullptr) continue;
        D3d12Image& texture = D3d12Image::of(*draw.texture);
        if (texture.resource() == color.resource())
            return fail(ErrorCode::invalid_argument,
                        "a texture cannot be drawn into while it is shown in that picture");
        uses_.push_back({&texture, sampled});
    }
    return {};
}

void D3d12Graphics::record(ID3D12GraphicsCommandList& commands, const Batches::Batch& batch, const ImageSpec& target,
                           std::span<const Draw> draws) const {
    std::size_t offset = 0;
    for (std::size_t i = 0; i < draws.size(); ++i) {
        const Draw& draw = draws[i];
        const Rect area = draw.viewport.value_or(Rect{.size = target.size});
        if (draw.triangles.empty() || area.size.width == 0 || area.size.height == 0) continue;
        set_area(commands, area, draw.scissor.value_or(area));

        const D3D12_VERTEX_BUFFER_VIEW vertices{batch.vertices.resource()->GetGPUVirtualAddress() + offset,
                                                static_cast<UINT>(draw.triangles.size_bytes()), sizeof(MeshVertex)};
        std::memcpy(&batch.vertices.bytes()[offset], draw.triangles.data(), vertices.SizeInBytes);
        offset += vertices.SizeInBytes;
        commands.IASetVertexBuffers(0, 1, &vertices);

        if (draw.texture != nullptr) {
            D3d12Image::of(*draw.texture).write_texture_view(batch.textures.on_cpu(i), 0);
        } else {
            device()->CreateShaderResourceView(nullptr, &no_texture, batch.textures.on_cpu(i));
        }
        const MeshConstants constants = constants_of(draw, is_plain(target.format));
        commands.SetGraphicsRoot32BitConstants(Pipelines::constants_parameter, sizeof constants / 4, &constants, 0);
        commands.SetGraphicsRootDescriptorTable(Pipelines::texture_parameter, batch.textures.on_gpu(i));
        commands.DrawInstanced(static_cast<UINT>(draw.triangles.size()), 1, 0, 0);
    }
}

Result<> D3d12Graphics::draw(const Pass& pass, std::span<const Draw> draws) {
    const Attachments& target = pass.target;
    const std::scoped_lock lock(mutex_);
    VERGENCE_TRY(gather_uses(pass, draws));
    ID3D12PipelineState* pipeline = nullptr;
    VERGENCE_TRY(store(pipelines_.mesh(pass), pipeline));

    const auto record_pass = [&](ID3D12GraphicsCommandList& commands, const Batches::Batch& batch) {
        const D3D12_CPU_DESCRIPTOR_HANDLE view = D3d12Image::of(*target.color).target_view(target.layer);
        if (pass.clear) commands.ClearRenderTargetView(view, &pass.clear->r, 0, nullptr);
        if (pass.clear_depth) {
            commands.ClearDepthStencilView(D3d12Image::of(*target.depth).target_view(target.layer),
                                           D3D12_CLEAR_FLAG_DEPTH, *pass.clear_depth, 0, 0, nullptr);
        }
        if (draws.empty()) return;
        bind(commands, batch, pipeline);
        set_targets(commands, target.color, pass.depth != DepthTest::none ? target.depth : nullptr, target.layer);
        record(commands, batch, target.color->spec(), draws);
    };
    Batches::Room room{.textures = draws.size()};
    for (const Draw& draw : draws) room.vertex_bytes += draw.triangles.size_bytes();
    VERGENCE_TRY(batches_.submit(uses_, room, record_pass));
    return {};
}

}  // namespace vergence::detail::d3d12
