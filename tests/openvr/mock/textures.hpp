#pragma once

#include <cstring>
#include <memory>

#include <GL/gl.h>
#include <GL/glext.h>
#include <vulkan/vulkan_core.h>

#include "openvr/mock/parts.hpp"

namespace steamvr {

/// Copies a program's Vulkan images on the program's own queue, as SteamVR does. It names the layout that OpenVR asks
/// for, and keeps objects on the device until `VR_Shutdown`, so the validation layer tells of a program that errs.
class VulkanReader {
public:
    explicit VulkanReader(const vr::VRVulkanTextureData_t& texture) : device_(texture.m_pDevice) {
        const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                           VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                           texture.m_nQueueFamilyIndex};
        vkCreateCommandPool(device_, &pool, nullptr, &pool_);
        const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                                   VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        vkAllocateCommandBuffers(device_, &commands, &commands_);
        vkAllocateCommandBuffers(device_, &commands, &left_running_);
        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                             VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
        vkBeginCommandBuffer(left_running_, &begin);
        vkEndCommandBuffer(left_running_);

        const VkBufferCreateInfo buffer{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, most_bytes,
                                        VK_BUFFER_USAGE_TRANSFER_DST_BIT};
        vkCreateBuffer(device_, &buffer, nullptr, &buffer_);
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(device_, buffer_, &needs);
        VkPhysicalDeviceMemoryProperties kinds{};
        vkGetPhysicalDeviceMemoryProperties(texture.m_pPhysicalDevice, &kinds);
        VkMemoryAllocateInfo memory{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size};
        while ((kinds.memoryTypes[memory.memoryTypeIndex].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT) == 0)
            ++memory.memoryTypeIndex;
        vkAllocateMemory(device_, &memory, nullptr, &memory_);
        vkBindBufferMemory(device_, buffer_, memory_, 0);
        vkMapMemory(device_, memory_, 0, most_bytes, 0, &mapped_);
    }
    VulkanReader(const VulkanReader&) = delete;
    VulkanReader& operator=(const VulkanReader&) = delete;

    ~VulkanReader() {
        vkDestroyBuffer(device_, buffer_, nullptr);
        vkFreeMemory(device_, memory_, nullptr);
        vkDestroyCommandPool(device_, pool_, nullptr);
    }

    void read(const vr::VRVulkanTextureData_t& texture, Picture& picture) const {
        const bool is_half = texture.m_nFormat == VK_FORMAT_R16G16B16A16_SFLOAT;
        if (!is_half && texture.m_nFormat != VK_FORMAT_R8G8B8A8_SRGB) refuse("that Vulkan format");
        require(texture.m_pDevice == device_ && texture.m_pInstance != nullptr, "textures are of one Vulkan device");
        require(texture.m_nSampleCount == 1, "a texture's samples are told");
        picture.size = {texture.m_nWidth, texture.m_nHeight};
        picture.format = is_half ? Picture::Format::rgba16_float : Picture::Format::rgba8;
        picture.source = texture.m_nImage;
        picture.bytes.resize(std::size_t{texture.m_nWidth} * texture.m_nHeight * (is_half ? 8 : 4));
        if (picture.bytes.size() > most_bytes) refuse("so large a texture");

        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        vkBeginCommandBuffer(commands_, &begin);
        const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                       .imageExtent = {texture.m_nWidth, texture.m_nHeight, 1}};
        vkCmdCopyImageToBuffer(commands_, reinterpret_cast<VkImage>(texture.m_nImage),
                               VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer_, 1, &region);
        vkEndCommandBuffer(commands_);
        VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
        vkQueueSubmit(texture.m_pQueue, 1, &submit, VK_NULL_HANDLE);
        vkQueueWaitIdle(texture.m_pQueue);
        std::memcpy(picture.bytes.data(), mapped_, picture.bytes.size());
        submit.pCommandBuffers = &left_running_;
        vkQueueSubmit(texture.m_pQueue, 1, &submit, VK_NULL_HANDLE);
    }

private:
    static constexpr VkDeviceSize most_bytes = 16U << 20U;

    VkDevice device_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkCommandBuffer left_running_ = VK_NULL_HANDLE;  ///< Only the program can wait for it before it is freed.
    VkBuffer buffer_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    void* mapped_ = nullptr;
};

/// In the current context. It leaves the texture bound, as the header warns that SteamVR does. The limits are those
/// that SteamVR is reported to have on Linux.
inline void read_opengl(GLuint texture, Picture& picture) {
    if (!require(glIsTexture(texture) == GL_TRUE, "a texture is of the current OpenGL context")) return;
    glBindTexture(GL_TEXTURE_2D, texture);  // This fails for an array.
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    const auto ask = [](GLenum what) {
        GLint value = 0;
        glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, what, &value);
        return static_cast<std::uint32_t>(value);
    };
    const bool is_plain = static_cast<GLuint>(bound) == texture && ask(GL_TEXTURE_INTERNAL_FORMAT) == GL_SRGB8_ALPHA8;
    if (!require(is_plain, "an OpenGL texture is one layer of 8-bit sRGB")) return;
    const vergence::Extent size{ask(GL_TEXTURE_WIDTH), ask(GL_TEXTURE_HEIGHT)};
    require(connection().opengl_sizes.try_emplace(texture, size).first->second == size,
            "an OpenGL name keeps its size");

    picture = {.size = size,
               .bytes = std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height),
               .is_bottom_up = true,
               .source = texture};
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture.bytes.data());
}

}  // namespace steamvr
