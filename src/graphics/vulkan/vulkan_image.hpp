#pragma once

#include <array>
#include <optional>
#include <vector>

#include "graphics/graphics_device.hpp"
#include "graphics/vulkan/batches.hpp"

namespace vergence::detail::vulkan {

VkFormat to_vulkan(PixelFormat format);
std::optional<PixelFormat> from_vulkan(VkFormat format);

VkImageLayout attachment_layout(PixelFormat format);

class VulkanGraphics;

/// What was made for one image. The GPU may still be using it when the image is destroyed.
struct ImageObjects {
    using View = Owner<VkImageView, vkDestroyImageView>;
    static constexpr std::uint32_t max_layers = 2;

    struct Framebuffer {
        std::uint32_t layer;
        VkImageView depth;
        Owner<VkFramebuffer, vkDestroyFramebuffer> handle;
    };

    /// For a copy to or from memory, with the ticket of the batch that last made one.
    struct Staging {
        HostBuffer buffer;
        std::uint64_t ticket = 0;
    };

    Memory memory;
    Owner<VkImage, vkDestroyImage> image;  ///< Null if it is borrowed.
    View program_view;
    std::array<View, max_layers> layer_views;
    std::vector<Framebuffer> framebuffers;
    Owner<VkDescriptorPool, vkDestroyDescriptorPool> pool;
    std::vector<Staging> staging;
};

/// Between operations an image is always in its resting layout, so nothing has to track where it is.
class VulkanImage final : public GpuImage {
public:
    /// With no `keep_alive`, `owner` must outlive the image.
    VulkanImage(VulkanGraphics& owner, Graphics keep_alive, const ImageSpec& spec, VkImageLayout resting);
    ~VulkanImage() override;

    /// Exactly one of these comes first.
    Result<> allocate();
    Result<> borrow(VkImage image, bool is_programs = false);

    Image image() const override;
    const GraphicsDevice& device() const override;
    VkImage handle() const { return image_; }
    VkImageLayout resting() const { return resting_; }

    /// Orders all earlier work on the queue before all later work. Every use of the image begins with one.
    void transition(const Batches::Batch& batch, VkImageLayout from, VkImageLayout to);

    /// Made when first asked for. `depth` may be null.
    Result<VkFramebuffer> framebuffer(VkRenderPass pass, std::uint32_t layer, VulkanImage* depth);
    Result<VkDescriptorSet> as_texture(VkDescriptorSetLayout layout, std::uint32_t layer);

    std::vector<ImageObjects::Staging>& staging() { return objects_.staging; }

private:
    using View = ImageObjects::View;
    static constexpr std::uint32_t max_layers = ImageObjects::max_layers;

    VkFormat program_format() const;
    VkImageSubresourceRange range(std::uint32_t first_layer, std::uint32_t layers) const;
    Result<> create_view(View& view, VkFormat format, std::uint32_t first_layer, std::uint32_t layers) const;
    Result<VkImageView> layer_view(std::uint32_t layer);

    VulkanGraphics& owner_;
    Graphics keep_alive_;
    const Context& context_;
    VkImageLayout resting_;
    VkImage image_ = VK_NULL_HANDLE;
    bool is_programs_ = false;
    std::uint64_t last_use_ = 0;  ///< A batch's ticket.
    ImageObjects objects_;
    std::array<VkDescriptorSet, max_layers> sets_{};
};

}  // namespace vergence::detail::vulkan
