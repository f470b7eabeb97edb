#pragma once

#include <array>
#include <optional>

#include "graphics/graphics_device.hpp"
#include "graphics/vulkan/context.hpp"

namespace vergence::detail::vulkan {

VkFormat to_vulkan(PixelFormat format);
std::optional<PixelFormat> from_vulkan(VkFormat format);

VkImageLayout attachment_layout(PixelFormat format);

/// Between operations an image is always in its resting layout, so nothing has to track where it is.
class VulkanImage final : public GpuImage {
public:
    /// `keep_alive` is held while the image lives. `owner` must be kept alive by it, or by outliving the image.
    VulkanImage(const GraphicsDevice& owner, Graphics keep_alive, const Context& context, const ImageSpec& spec,
                VkImageLayout resting);
    ~VulkanImage() override;

    /// Exactly one of these comes first.
    Result<> allocate();
    Result<> borrow(VkImage image);

    Image image() const override;
    const GraphicsDevice& device() const override { return owner_; }

    VkImage handle() const { return image_; }
    VkImageLayout resting() const { return resting_; }

    /// Orders all earlier work on the queue before all later work.
    void transition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const;

    /// Made when first asked for.
    Result<VkFramebuffer> framebuffer(VkRenderPass pass);
    Result<VkDescriptorSet> as_texture(VkDescriptorSetLayout layout, std::uint32_t layer);

    /// A copy to or from memory, and the ticket of the batch that makes it.
    struct Staging {
        HostBuffer buffer;
        std::uint64_t ticket = 0;
    };
    Staging& staging() { return staging_; }

private:
    using View = Owner<VkImageView, vkDestroyImageView>;
    static constexpr std::uint32_t max_layers = 2;

    VkFormat program_format() const;
    VkImageSubresourceRange range(std::uint32_t first_layer, std::uint32_t layers) const;
    Result<> create_view(View& view, VkFormat format, std::uint32_t first_layer, std::uint32_t layers) const;
    Result<VkImageView> layer_view(std::uint32_t layer);

    const GraphicsDevice& owner_;
    Graphics keep_alive_;
    const Context& context_;
    VkImageLayout resting_;
    Memory memory_;
    Owner<VkImage, vkDestroyImage> own_image_;
    VkImage image_ = VK_NULL_HANDLE;
    View program_view_;
    std::array<View, max_layers> layer_views_;
    Owner<VkFramebuffer, vkDestroyFramebuffer> framebuffer_;
    Owner<VkDescriptorPool, vkDestroyDescriptorPool> pool_;
    std::array<VkDescriptorSet, max_layers> sets_{};
    Staging staging_;
};

}  // namespace vergence::detail::vulkan
