// Copies between Vulkan images and host memory, and waits. `Abi` is Linux for the runtime's side and Windows for the
// program's.
#pragma once

#include <utility>

#include "graphics.hpp"

namespace bridge {

template <template <class> class Abi>
class VulkanCopier {
public:
    VulkanCopier(const XrGraphicsBindingVulkanKHR& binding, Abi<PFN_vkGetInstanceProcAddr> look_up)
        : binding_(binding), look_up_(look_up), device(binding.device) {
        vkGetDeviceQueue(device, binding.queueFamilyIndex, binding.queueIndex, &queue_);
        const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                           VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, binding.queueFamilyIndex};
        CHECK(vkCreateCommandPool(device, &pool, nullptr, &pool_));
        const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                                   VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        CHECK(vkAllocateCommandBuffers(device, &commands, &commands_));
    }

    VulkanCopier(const VulkanCopier&) = delete;

    ~VulkanCopier() {
        free_staging();
        vkDestroyCommandPool(device, pool_, nullptr);
    }

    // The host memory that upload() reads and download() writes, grown to fit.
    std::byte* staging(size_t bytes) {
        if (bytes > capacity_) {
            free_staging();
            const VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, bytes,
                                          VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
            CHECK(vkCreateBuffer(device, &info, nullptr, &buffer_));
            VkMemoryRequirements needs;
            vkGetBufferMemoryRequirements(device, buffer_, &needs);
            memory_ = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
            CHECK(vkBindBufferMemory(device, buffer_, memory_, 0));
            CHECK(vkMapMemory(device, memory_, 0, VK_WHOLE_SIZE, 0, &mapped_));
            capacity_ = bytes;
        }
        return static_cast<std::byte*>(mapped_);
    }

    // All three leave the image as OpenXR hands it over: in its attachment layout.
    void initialise(VkImage image, const Shape& shape) {
        run([&] { transition(image, shape, VK_IMAGE_LAYOUT_UNDEFINED, attachment_layout(shape)); });
    }

    void upload(VkImage image, const Shape& shape) {
        const VkBufferImageCopy region = whole(shape);
        run([&] {
            transition(image, shape, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
            vkCmdCopyBufferToImage(commands_, buffer_, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
            transition(image, shape, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, attachment_layout(shape));
        });
    }

    void download(VkImage image, const Shape& shape) {
        const VkBufferImageCopy region = whole(shape);
        run([&] {
            transition(image, shape, attachment_layout(shape), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
            vkCmdCopyImageToBuffer(commands_, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer_, 1, &region);
            transition(image, shape, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, attachment_layout(shape));
        });
    }

    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
        VkPhysicalDeviceMemoryProperties all;
        vkGetPhysicalDeviceMemoryProperties(binding_.physicalDevice, &all);
        for (uint32_t i = 0; i < all.memoryTypeCount; ++i) {
            if (!(needs.memoryTypeBits >> i & 1) || (all.memoryTypes[i].propertyFlags & flags) != flags) continue;
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, i};
            VkDeviceMemory memory;
            CHECK(vkAllocateMemory(device, &info, nullptr, &memory));
            return memory;
        }
        throw Failure{XR_ERROR_OUT_OF_MEMORY};
    }

private:
    static VkImageLayout attachment_layout(const Shape& shape) {
        return shape.format.depth() ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                    : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    }

    static VkImageAspectFlags aspects(const Format& format) {
        if (format.vulkan == VK_FORMAT_D24_UNORM_S8_UINT || format.vulkan == VK_FORMAT_D32_SFLOAT_S8_UINT)
            return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
        return format.depth() ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    }

    static VkBufferImageCopy whole(const Shape& shape) {
        return {0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, shape.layers}, {}, {shape.width, shape.height, 1}};
    }

    void transition(VkImage image, const Shape& shape, VkImageLayout from, VkImageLayout to) {
        const VkImageMemoryBarrier barrier{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           nullptr,
                                           VK_ACCESS_MEMORY_WRITE_BIT,
                                           VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                           from,
                                           to,
                                           VK_QUEUE_FAMILY_IGNORED,
                                           VK_QUEUE_FAMILY_IGNORED,
                                           image,
                                           {aspects(shape.format), 0, VK_REMAINING_MIP_LEVELS, 0, shape.layers}};
        vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                             nullptr, 0, nullptr, 1, &barrier);
    }

    void run(auto record) {
        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        const VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
        CHECK(vkBeginCommandBuffer(commands_, &begin));
        record();
        CHECK(vkEndCommandBuffer(commands_));
        CHECK(vkQueueSubmit(queue_, 1, &submit, nullptr));
        CHECK(vkQueueWaitIdle(queue_));
    }

    void free_staging() {
        vkDestroyBuffer(device, std::exchange(buffer_, nullptr), nullptr);
        vkFreeMemory(device, std::exchange(memory_, nullptr), nullptr);
        capacity_ = 0;
    }

    XrGraphicsBindingVulkanKHR binding_;
    Abi<PFN_vkGetInstanceProcAddr> look_up_;
    VkQueue queue_{};
    VkCommandPool pool_{};
    VkCommandBuffer commands_{};
    VkBuffer buffer_{};
    VkDeviceMemory memory_{};
    void* mapped_{};
    size_t capacity_{};

public:
    VkDevice device;

    // These hide the Linux library's functions of the same names.
#define F(name) const Abi<PFN_##name> name = function_cast<Abi<PFN_##name>>(look_up_(binding_.instance, #name));
    // clang-format off
    F(vkGetPhysicalDeviceMemoryProperties) F(vkAllocateMemory) F(vkFreeMemory)
    F(vkMapMemory) F(vkCreateBuffer) F(vkDestroyBuffer)
    F(vkGetBufferMemoryRequirements) F(vkBindBufferMemory) F(vkCreateImage)
    F(vkDestroyImage) F(vkGetImageMemoryRequirements) F(vkBindImageMemory)
    F(vkCreateCommandPool) F(vkDestroyCommandPool) F(vkAllocateCommandBuffers)
    F(vkBeginCommandBuffer) F(vkEndCommandBuffer) F(vkCmdPipelineBarrier)
    F(vkCmdCopyBufferToImage) F(vkCmdCopyImageToBuffer) F(vkGetDeviceQueue)
    F(vkQueueSubmit) F(vkQueueWaitIdle)
    // clang-format on
#undef F
};

}  // namespace bridge
