#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "graphics/graphics_device.hpp"
#include "graphics/vulkan/batches.hpp"
#include "graphics/vulkan/context.hpp"
#include "graphics/vulkan/mesh_pipeline.hpp"
#include "graphics/vulkan/vulkan_image.hpp"

namespace vergence::detail::vulkan {

class VulkanGraphics final : public GraphicsDevice, public std::enable_shared_from_this<VulkanGraphics> {
public:
    VulkanGraphics(const Handles& handles, const QueueLock& queue_lock);
    ~VulkanGraphics() override;

    const Context& context() const { return context_; }
    const Handles& handles() const { return context_.handles(); }

    /// An image that a runtime or the program owns.
    Result<Texture> borrow(VkImage image, const ImageSpec& spec, VkImageLayout resting, bool is_programs = false);

    /// Frees them once all that is queued now is done, or after waiting for the batch `last_use` if that is given.
    void retire(ImageObjects objects, std::optional<std::uint64_t> last_use);

    /// Takes each from its resting layout to `layout`, or back, for a runtime that wants them so.
    Result<> change_layouts(std::span<VulkanImage* const> images, VkImageLayout layout, bool back);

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
    Result<bool> has_passed(Fence fence, bool wait) override;
    void collect() override;

private:
    /// Held by whatever queues work. The program's lock is taken first, since a caller may have it already.
    struct Operation {
        explicit Operation(VulkanGraphics& device) : queue(&device), own(device.mutex_) {}
        GraphicsGuard queue;
        std::scoped_lock<std::mutex> own;
    };

    struct Retired {
        ImageObjects objects;
        Fence fence = 0;  ///< 0 until `collect` has queued one.
    };

    bool enter(Use use) override { return use == Use::queue && context_.lock_queue(); }
    void leave() override { context_.unlock_queue(); }

    // These need an `Operation`.
    template <class Record>
    Result<Fence> submit(Record record, std::size_t scratch_bytes = 0);
    Result<ImageObjects::Staging*> idle_staging(VulkanImage& image);
    Result<> fill(VulkanImage& image, std::span<const std::uint8_t> rgba);
    template <class Region, class Command>
    Result<> transfer(const Attachments& source, const Attachments& target, const Command& command);
    Result<> gather_textures(std::span<const Draw> draws);
    void record(Batches::Batch& batch, const ImageSpec& target, std::span<const Draw> draws) const;

    Context context_;
    std::mutex mutex_;
    Batches batches_{context_};
    MeshPipeline pipeline_{context_.device()};
    std::unique_ptr<VulkanImage> white_;  ///< Stands in where a draw has no texture.
    std::vector<Retired> retired_;

    // For the `draw` under way; members, so that their memory is kept.
    std::vector<VulkanImage*> sampled_;
    std::vector<VkDescriptorSet> sets_;
};

}  // namespace vergence::detail::vulkan
