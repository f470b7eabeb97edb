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
    VulkanGraphics(const Handles& handles, QueueLock queue_lock);
    ~VulkanGraphics() override;

    const Handles& handles() const { return context_.handles(); }

    /// An image that a runtime or the program owns.
    Result<Texture> borrow(VkImage image, const ImageSpec& spec, VkImageLayout resting);

    std::string gpu_name() const override { return context_.properties().deviceName; }
    ClipSpace clip_space() const override { return ClipSpace::vulkan; }
    std::uint32_t supported_samples(std::uint32_t wanted) const override;
    Result<Texture> create_image(const ImageSpec& spec) override;
    Result<> upload(GpuImage& image, const Pixels& pixels) override;
    Result<> start_reading(GpuImage& image) override;
    Result<bool> finish_reading(GpuImage& image, Pixels& pixels, bool wait) override;
    Result<> draw(GpuImage& target, glm::vec4 clear, std::span<const Draw> draws) override;
    void lock() override { context_.lock(); }
    void unlock() override { context_.unlock(); }

private:
    Result<> fill(VulkanImage& image, std::span<const std::uint8_t> rgba);
    Result<> gather_textures(std::span<const Draw> draws);
    VulkanImage& texture_of(const Draw& draw) const;
    void record(Batches::Batch& batch, const ImageSpec& target, std::span<const Draw> draws) const;

    Context context_;
    std::mutex mutex_;
    Batches batches_{context_};
    MeshPipeline pipeline_{context_.device()};
    std::unique_ptr<VulkanImage> white_;  ///< Stands in where a draw has no texture.

    // For the `draw` under way; members, so that their memory is kept.
    std::vector<VulkanImage*> sampled_;
    std::vector<VkDescriptorSet> sets_;
};

}  // namespace vergence::detail::vulkan
