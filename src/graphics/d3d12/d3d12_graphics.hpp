#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "graphics/d3d12/batches.hpp"
#include "graphics/d3d12/context.hpp"
#include "graphics/d3d12/d3d12_image.hpp"
#include "graphics/d3d12/pipelines.hpp"

namespace vergence::detail::d3d12 {

D3D12_VIEWPORT viewport_of(const Rect& area);
D3D12_RECT scissor_of(const Rect& area);

class D3d12Graphics final : public GraphicsDevice, public std::enable_shared_from_this<D3d12Graphics> {
public:
    /// `prepare` comes next.
    D3d12Graphics(ID3D12Device* device, ID3D12CommandQueue* queue);
    ~D3d12Graphics() override;

    Result<> prepare();

    const Context& context() const { return context_; }
    ID3D12Device* device() const { return context_.device(); }
    ID3D12CommandQueue* queue() const { return context_.queue(); }

    /// An image of a resource that exists. The GPU finds it in the state `resting`.
    Result<Texture> borrow(ID3D12Resource* resource, const ImageSpec& spec, D3D12_RESOURCE_STATES resting,
                           bool is_programs = false);

    /// Frees them once all that is queued now is done, or after waiting for `last_use` if that is given.
    void retire(ImageObjects objects, std::optional<Fence> last_use);

    /// Takes each from its resting state to the one given, or back, for a runtime that wants them so.
    Result<> change_states(std::span<const ImageUse> uses, bool back);

    Result<> ready() const override { return context_.ready(); }
    Result<Texture> create_image(const ImageSpec& spec) override;
    Result<> upload(GpuImage& image, const Pixels& pixels) override;
    Result<> start_reading(GpuImage& image) override;
    Result<bool> finish_reading(GpuImage& image, Pixels& pixels, bool wait) override;
    Result<> copy(GpuImage& source, std::uint32_t layer, GpuImage& target) override;
    Result<> draw(const Pass& pass, std::span<const Draw> draws) override;
    Result<std::uint32_t> framebuffer(const Attachments& /*images*/) override { return 0; }
    Result<> resolve(const Attachments& multisampled, const Attachments& shown) override;
    Result<Fence> add_fence() override;
    Result<bool> has_passed(Fence fence, bool wait) override { return context_.has_passed(fence, wait); }
    void collect() override;

private:
    struct Retired {
        ImageObjects objects;
        Fence fence;
    };

    // Any thread may use a device or a queue at any time, so a runtime's calls need no guard.
    bool enter(Use /*use*/) override { return false; }
    void leave() override {}

    // These need the mutex.
    Result<Fence> copy_region(std::span<const ImageUse> uses, const D3D12_TEXTURE_COPY_LOCATION& from,
                              const D3D12_TEXTURE_COPY_LOCATION& to);
    Result<> resolve_layer(D3d12Image& source, D3d12Image& target, std::uint32_t layer);
    Result<> gather_uses(const Pass& pass, std::span<const Draw> draws);
    void bind(ID3D12GraphicsCommandList& commands, const Batches::Batch& batch, ID3D12PipelineState* pipeline) const;
    void record(ID3D12GraphicsCommandList& commands, const Batches::Batch& batch, const ImageSpec& target,
                std::span<const Draw> draws) const;

    Context context_;
    std::mutex mutex_;
    Batches batches_{context_};
    Pipelines pipelines_;
    std::vector<Retired> retired_;
    std::vector<ImageUse> uses_;  ///< Of the `draw` under way; a member, so that its memory is kept.
};

}  // namespace vergence::detail::d3d12
