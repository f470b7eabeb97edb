#include "graphics/vulkan/batches.hpp"

#include <utility>

#include "base/try.hpp"

namespace vergence::detail::vulkan {

Result<> Batches::create(Batch& batch) {
    VkDevice device = context_.device();
    if (pool_ == VK_NULL_HANDLE) {
        const VkCommandPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                           .queueFamilyIndex = context_.handles().queue_family};
        VERGENCE_TRY(check(vkCreateCommandPool(device, &info, nullptr, pool_.receive(device)), "vkCreateCommandPool"));
    }
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VERGENCE_TRY(check(vkCreateFence(device, &fence, nullptr, batch.done.receive(device)), "vkCreateFence"));
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    return check(vkAllocateCommandBuffers(device, &info, &batch.commands), "vkAllocateCommandBuffers");
}

/// So that there are only as many large buffers as are in use at once, and not one for each place in the ring.
void Batches::take_idle_scratch(Batch& batch, std::size_t bytes) {
    for (std::size_t age = 1; age < ring_.size(); ++age) {
        Batch& other = ring_[(batch.ticket + age) % ring_.size()];
        if (other.scratch.bytes().size() < bytes) continue;
        if (is_done(other.ticket, false).value_or(false)) std::swap(batch.scratch, other.scratch);
        return;  // The rest are newer.
    }
}

Result<Batches::Batch*> Batches::begin(std::size_t scratch_bytes) {
    Batch& batch = ring_[(submitted_ + 1) % ring_.size()];
    // All at once, or the program's memory would creep up until the ring had gone round.
    for (Batch& each : ring_) {
        if (each.commands == VK_NULL_HANDLE) VERGENCE_TRY(create(each));
    }
    if (batch.is_submitted) {
        VERGENCE_TRY(is_done(batch.ticket, true));
        VERGENCE_TRY(check(vkResetFences(context_.device(), 1, batch.done.address()), "vkResetFences"));
        batch.is_submitted = false;
    }
    batch.ticket = submitted_ + 1;
    if (batch.scratch.bytes().size() < scratch_bytes) take_idle_scratch(batch, scratch_bytes);
    VERGENCE_TRY(batch.scratch.reserve(context_, scratch_bytes));
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VERGENCE_TRY(check(vkBeginCommandBuffer(batch.commands, &info), "vkBeginCommandBuffer"));
    return &batch;
}

Result<std::uint64_t> Batches::submit(Batch& batch) {
    VERGENCE_TRY(check(vkEndCommandBuffer(batch.commands), "vkEndCommandBuffer"));
    VERGENCE_TRY(context_.submit(batch.commands, batch.done));
    batch.is_submitted = true;
    return ++submitted_;
}

Result<bool> Batches::is_done(std::uint64_t ticket, bool wait) const {
    const Batch& batch = ring_[ticket % ring_.size()];
    if (!batch.is_submitted || batch.ticket != ticket) return true;  // It has been used again since.
    const VkResult result = vkWaitForFences(context_.device(), 1, batch.done.address(), VK_TRUE, wait ? UINT64_MAX : 0);
    VERGENCE_TRY(context_.check_queue(result, "vkWaitForFences"));
    return result == VK_SUCCESS;
}

}  // namespace vergence::detail::vulkan
