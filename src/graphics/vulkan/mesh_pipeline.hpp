#pragma once

#include <map>

#include "graphics/mesh_constants.hpp"
#include "graphics/vulkan/context.hpp"

namespace vergence::detail::vulkan {

inline constexpr VkShaderStageFlags mesh_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

/// The one pipeline that Vergence draws with. It is built for each kind of target when that is first drawn into.
class MeshPipeline {
public:
    struct Kind {
        VkFormat color;
        VkFormat depth;  ///< Undefined with no depth test.
        VkSampleCountFlagBits samples;
        bool clears;
        DepthTest test;

        auto operator<=>(const Kind&) const = default;
    };

    struct Built {
        Owner<VkRenderPass, vkDestroyRenderPass> pass;
        Owner<VkPipeline, vkDestroyPipeline> pipeline;
    };

    explicit MeshPipeline(VkDevice device) : device_(device) {}

    Result<const Built*> get(const Kind& kind);

    /// These exist once `get` has succeeded.
    VkPipelineLayout layout() const { return layout_; }
    VkDescriptorSetLayout texture_layout() const { return texture_layout_; }

private:
    Result<> create_layout();
    Result<> create_pass(const Kind& kind, Built& result) const;
    Result<> create_pipeline(const Kind& kind, Built& result) const;

    VkDevice device_;
    Owner<VkSampler, vkDestroySampler> sampler_;
    Owner<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout> texture_layout_;
    Owner<VkPipelineLayout, vkDestroyPipelineLayout> layout_;
    std::map<Kind, Built> built_;
};

}  // namespace vergence::detail::vulkan
