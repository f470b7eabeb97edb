#pragma once

#include <map>
#include <span>

#include <vergence/frame.hpp>
#include <vergence/vulkan.hpp>

#include "graphics/vulkan/context.hpp"

namespace bench {

/// The counterpart of hello_xr's renderer: coloured cubes with depth, recorded anew each frame. It needs an array
/// target that is never made again, and draws both eyes in one pass.
class CubeRenderer {
public:
    explicit CubeRenderer(const vergence::vulkan::Device& device);
    ~CubeRenderer();

    /// Waits for the draw before.
    void draw(const vergence::Stereo& stereo, std::span<const glm::mat4> cubes);

private:
    template <class Handle, auto Destroy>
    using Owner = vergence::detail::vulkan::Owner<Handle, Destroy>;

    void make_pass(const vergence::RenderTarget& target);
    void make_pipeline();
    VkFramebuffer framebuffer_for(const vergence::RenderTarget& target);

    VkDevice device_;
    VkQueue queue_;
    vergence::detail::vulkan::Context context_;
    vergence::detail::vulkan::HostBuffer instances_;
    Owner<VkCommandPool, vkDestroyCommandPool> pool_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    Owner<VkFence, vkDestroyFence> done_;
    Owner<VkRenderPass, vkDestroyRenderPass> pass_;
    Owner<VkPipelineLayout, vkDestroyPipelineLayout> layout_;
    Owner<VkPipeline, vkDestroyPipeline> pipeline_;
    std::map<std::uint64_t, Owner<VkFramebuffer, vkDestroyFramebuffer>> framebuffers_;
};

}  // namespace bench
