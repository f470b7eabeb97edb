#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

#include <vulkan/vulkan_core.h>

/// The Vulkan functions that the library calls, looked up in the loader. The linker's would not do: a program that uses
/// volk has variables of the same names, and a call would jump into one. These hide the global ones.
namespace vergence::detail::vulkan {

/// Null if there is no loader.
void* loader_function(const char* name);

template <std::size_t Size>
struct FunctionName {
    constexpr FunctionName(const char (&name)[Size]) { std::copy_n(name, Size, text.data()); }
    std::array<char, Size> text{};
};

template <class Pointer, FunctionName Name>
struct Function;

template <class Return, class... Args, FunctionName Name>
struct Function<Return(VKAPI_PTR*)(Args...), Name> {
    Return operator()(Args... arguments) const {
        static const auto found = reinterpret_cast<Return(VKAPI_PTR*)(Args...)>(loader_function(Name.text.data()));
        // With no loader there are no handles, so only the few that take none can be reached.
        if constexpr (std::is_same_v<Return, VkResult>) {
            if (found == nullptr) return VK_ERROR_INCOMPATIBLE_DRIVER;
        }
        return found(arguments...);
    }
};

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): they keep Vulkan's names.
#define VERGENCE_VK(name) \
    inline constexpr Function<PFN_##name, #name> name {}
VERGENCE_VK(vkAllocateCommandBuffers);
VERGENCE_VK(vkAllocateDescriptorSets);
VERGENCE_VK(vkAllocateMemory);
VERGENCE_VK(vkBeginCommandBuffer);
VERGENCE_VK(vkBindBufferMemory);
VERGENCE_VK(vkBindImageMemory);
VERGENCE_VK(vkCmdBeginRenderPass);
VERGENCE_VK(vkCmdBindDescriptorSets);
VERGENCE_VK(vkCmdBindPipeline);
VERGENCE_VK(vkCmdBindVertexBuffers);
VERGENCE_VK(vkCmdCopyBufferToImage);
VERGENCE_VK(vkCmdClearAttachments);
VERGENCE_VK(vkCmdCopyImage);
VERGENCE_VK(vkCmdCopyImageToBuffer);
VERGENCE_VK(vkCmdDraw);
VERGENCE_VK(vkCmdEndRenderPass);
VERGENCE_VK(vkCmdPipelineBarrier);
VERGENCE_VK(vkCmdPushConstants);
VERGENCE_VK(vkCmdResolveImage);
VERGENCE_VK(vkCmdSetScissor);
VERGENCE_VK(vkCmdSetViewport);
VERGENCE_VK(vkCreateBuffer);
VERGENCE_VK(vkCreateCommandPool);
VERGENCE_VK(vkCreateDescriptorPool);
VERGENCE_VK(vkCreateDescriptorSetLayout);
VERGENCE_VK(vkCreateDevice);
VERGENCE_VK(vkCreateFence);
VERGENCE_VK(vkCreateFramebuffer);
VERGENCE_VK(vkCreateGraphicsPipelines);
VERGENCE_VK(vkCreateImage);
VERGENCE_VK(vkCreateImageView);
VERGENCE_VK(vkCreateInstance);
VERGENCE_VK(vkCreatePipelineLayout);
VERGENCE_VK(vkCreateRenderPass);
VERGENCE_VK(vkCreateSampler);
VERGENCE_VK(vkCreateShaderModule);
VERGENCE_VK(vkDestroyBuffer);
VERGENCE_VK(vkDestroyCommandPool);
VERGENCE_VK(vkDestroyDescriptorPool);
VERGENCE_VK(vkDestroyDescriptorSetLayout);
VERGENCE_VK(vkDestroyDevice);
VERGENCE_VK(vkDestroyFence);
VERGENCE_VK(vkDestroyFramebuffer);
VERGENCE_VK(vkDestroyImage);
VERGENCE_VK(vkDestroyImageView);
VERGENCE_VK(vkDestroyInstance);
VERGENCE_VK(vkDestroyPipeline);
VERGENCE_VK(vkDestroyPipelineLayout);
VERGENCE_VK(vkDestroyRenderPass);
VERGENCE_VK(vkDestroySampler);
VERGENCE_VK(vkDestroyShaderModule);
VERGENCE_VK(vkEndCommandBuffer);
VERGENCE_VK(vkEnumerateDeviceExtensionProperties);
VERGENCE_VK(vkEnumerateInstanceExtensionProperties);
VERGENCE_VK(vkEnumeratePhysicalDevices);
VERGENCE_VK(vkFreeMemory);
VERGENCE_VK(vkGetBufferMemoryRequirements);
VERGENCE_VK(vkGetDeviceProcAddr);
VERGENCE_VK(vkGetDeviceQueue);
VERGENCE_VK(vkGetImageMemoryRequirements);
VERGENCE_VK(vkGetInstanceProcAddr);
VERGENCE_VK(vkGetPhysicalDeviceFeatures);
VERGENCE_VK(vkGetPhysicalDeviceFormatProperties);
VERGENCE_VK(vkGetPhysicalDeviceMemoryProperties);
VERGENCE_VK(vkGetPhysicalDeviceProperties);
VERGENCE_VK(vkGetPhysicalDeviceProperties2);
VERGENCE_VK(vkGetPhysicalDeviceQueueFamilyProperties);
VERGENCE_VK(vkMapMemory);
VERGENCE_VK(vkQueueSubmit);
VERGENCE_VK(vkQueueWaitIdle);
VERGENCE_VK(vkResetFences);
VERGENCE_VK(vkUpdateDescriptorSets);
VERGENCE_VK(vkWaitForFences);
#undef VERGENCE_VK
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

}  // namespace vergence::detail::vulkan
