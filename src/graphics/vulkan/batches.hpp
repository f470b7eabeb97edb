#pragma once

#include <array>
#include <cstdint>

#include "graphics/vulkan/context.hpp"

namespace vergence::detail::vulkan {

/// A ring of command buffers, each with scratch memory of its own. It is long enough that the oldest is done by the
/// time it is needed again, so queueing work does not wait for the GPU.
class Batches {
public:
    struct Batch {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        Owner<VkFence, vkDestroyFence> done;
        HostBuffer scratch;
        std::uint64_t ticket = 0;
        bool is_submitted = false;
    };

    explicit Batches(const Context& context) : context_(context) {}

    /// Starts recording, with at least `scratch_bytes` to fill.
    Result<Batch*> begin(std::size_t scratch_bytes = 0);

    /// The queue must be locked. Gives the batch's ticket, for `is_done`.
    Result<std::uint64_t> submit(Batch& batch);
    std::uint64_t last_ticket() const { return submitted_; }

    Result<bool> is_done(std::uint64_t ticket, bool wait) const;

private:
    Result<> create(Batch& batch);
    void take_idle_scratch(Batch& batch, std::size_t bytes);

    const Context& context_;
    Owner<VkCommandPool, vkDestroyCommandPool> pool_;
    std::array<Batch, 128> ring_;  ///< A frame with hands in front of panels that change takes about 20.
    std::uint64_t submitted_ = 0;
};

}  // namespace vergence::detail::vulkan
