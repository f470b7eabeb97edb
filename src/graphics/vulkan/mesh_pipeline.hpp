#pragma once

#include <map>

#include <glm/mat4x4.hpp>

#include "graphics/vulkan/context.hpp"

namespace vergence::detail::vulkan {

/// Matches mesh.glsl.
struct MeshConstants {
    glm::mat4 transform;
    glm::vec4 tint;
    glm::vec4 uv_limits;
    std::uint32_t blend;
    VkBool32 decode_texture;
    VkBool32 encode_result;
    std::uint32_t taps;
};

inline constexpr VkShaderStageFlags mesh_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

/// The one pipeline that Vergence draws with. It is built for each target format when that is first drawn into.
class MeshPipeline {
public:
    struct ForFormat {
        Owner<VkRenderPass, vkDestroyRenderPass> pass;
        Owner<VkPipeline, vkDestroyPipeline> pipeline;
    };

    explicit MeshPipeline(VkDevice device) : device_(device) {}

    Result<const ForFormat*> for_format(VkFormat format);

    /// These exist once `for_format` has succeeded.
    VkPipelineLayout layout() const { return layout_; }
    VkDescriptorSetLayout texture_layout() const { return texture_layout_; }

private:
    Result<> create_layout();
    Result<> create_pass(VkFormat format, ForFormat& result) const;
    Result<> create_pipeline(ForFormat& result) const;

    VkDevice device_;
    Owner<VkSampler, vkDestroySampler> sampler_;
    Owner<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout> texture_layout_;
    Owner<VkPipelineLayout, vkDestroyPipelineLayout> layout_;
    std::map<VkFormat, ForFormat> formats_;
};

}  // namespace vergence::detail::vulkan
