#include <bit>

#include <openxr/openxr.h>

#include <vergence/vulkan.hpp>

#include "support/expect.hpp"

// Mistakes that only a validation layer notices.
namespace test {
namespace {

class Planted : public testing::Test {
public:
    /// Records two writes to one buffer.
    void fill_twice(bool with_barrier) const {
        const VkBufferCreateInfo buffer_info{
            .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = 256, .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
        VkBuffer buffer = VK_NULL_HANDLE;
        ASSERT_EQ(vkCreateBuffer(device, &buffer_info, nullptr, &buffer), VK_SUCCESS);
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(device, buffer, &needs);
        const VkMemoryAllocateInfo memory_info{
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
            .allocationSize = needs.size,
            .memoryTypeIndex = static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits))};
        VkDeviceMemory memory = VK_NULL_HANDLE;
        ASSERT_EQ(vkAllocateMemory(device, &memory_info, nullptr, &memory), VK_SUCCESS);
        ASSERT_EQ(vkBindBufferMemory(device, buffer, memory, 0), VK_SUCCESS);

        const VkCommandPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                .queueFamilyIndex = gpu.handles().queue_family};
        VkCommandPool pool = VK_NULL_HANDLE;
        ASSERT_EQ(vkCreateCommandPool(device, &pool_info, nullptr, &pool), VK_SUCCESS);
        const VkCommandBufferAllocateInfo commands_info{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
        VkCommandBuffer commands = VK_NULL_HANDLE;
        ASSERT_EQ(vkAllocateCommandBuffers(device, &commands_info, &commands), VK_SUCCESS);

        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT};
        ASSERT_EQ(vkBeginCommandBuffer(commands, &begin), VK_SUCCESS);
        vkCmdFillBuffer(commands, buffer, 0, buffer_info.size, 1);
        if (with_barrier) {
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1,
                                 &barrier, 0, nullptr, 0, nullptr);
        }
        vkCmdFillBuffer(commands, buffer, 0, buffer_info.size, 2);
        ASSERT_EQ(vkEndCommandBuffer(commands), VK_SUCCESS);

        vkDestroyCommandPool(device, pool, nullptr);
        vkDestroyBuffer(device, buffer, nullptr);
        vkFreeMemory(device, memory, nullptr);
    }

    vergence::vulkan::Device gpu =
        must(vergence::vulkan::Device::create({.runtime = vergence::RuntimeKind::simulator}));
    VkDevice device = gpu.handles().device;
};

TEST_F(Planted, NothingWrongPasses) { fill_twice(true); }

TEST_F(Planted, AMissingBarrierFails) { fill_twice(false); }

TEST_F(Planted, AWrongVulkanStructureFails) {
    const VkFenceCreateInfo wrong{.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    VkFence fence = VK_NULL_HANDLE;
    vkCreateFence(device, &wrong, nullptr, &fence);
    vkDestroyFence(device, fence, nullptr);
}

TEST_F(Planted, AWrongOpenXrStructureFailsOnMonado) {
    const XrInstanceCreateInfo info{
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .applicationInfo = {.applicationName = "Planted", .apiVersion = XR_MAKE_VERSION(1, 0, 0)}};
    XrInstance instance = XR_NULL_HANDLE;
    ASSERT_EQ(xrCreateInstance(&info, &instance), XR_SUCCESS);
    const XrSystemGetInfo wrong{.type = XR_TYPE_VIEW, .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSystemId system = XR_NULL_SYSTEM_ID;
    EXPECT_EQ(xrGetSystem(instance, &wrong, &system), XR_ERROR_VALIDATION_FAILURE);
    xrDestroyInstance(instance);
}

}  // namespace
}  // namespace test
