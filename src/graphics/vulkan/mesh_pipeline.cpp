#include "graphics/vulkan/mesh_pipeline.hpp"

#include <array>

#include "base/try.hpp"

namespace vergence::detail::vulkan {
namespace {

using Shader = Owner<VkShaderModule, vkDestroyShaderModule>;

constexpr std::uint32_t vertex_code[] =
#include "mesh.vert.inc"
    ;
constexpr std::uint32_t fragment_code[] =
#include "mesh.frag.inc"
    ;

Result<> create_shader(VkDevice device, std::span<const std::uint32_t> code, Shader& shader) {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
    return check(vkCreateShaderModule(device, &info, nullptr, shader.receive(device)), "vkCreateShaderModule");
}

constexpr VkVertexInputBindingDescription vertex_binding{0, sizeof(MeshVertex), VK_VERTEX_INPUT_RATE_VERTEX};
constexpr std::array<VkVertexInputAttributeDescription, 3> vertex_attributes{{
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(MeshVertex, position)},
    {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(MeshVertex, uv)},
    {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(MeshVertex, color)},
}};

constexpr VkPipelineColorBlendAttachmentState premultiplied_over{
    .blendEnable = VK_TRUE,
    .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
    .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
    .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    .colorWriteMask = 0b1111,
};

}  // namespace

Result<const MeshPipeline::Built*> MeshPipeline::get(const Kind& kind) {
    if (const auto known = built_.find(kind); known != built_.end()) return &known->second;
    if (layout_ == VK_NULL_HANDLE) VERGENCE_TRY(create_layout());
    Built made;
    VERGENCE_TRY(create_pass(kind, made));
    VERGENCE_TRY(create_pipeline(kind, made));
    return &built_.emplace(kind, std::move(made)).first->second;
}

Result<> MeshPipeline::create_layout() {
    const VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = VK_FILTER_LINEAR,
                                      .minFilter = VK_FILTER_LINEAR,
                                      .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    VERGENCE_TRY(check(vkCreateSampler(device_, &sampler, nullptr, sampler_.receive(device_)), "vkCreateSampler"));

    const VkDescriptorSetLayoutBinding texture{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                               VK_SHADER_STAGE_FRAGMENT_BIT, sampler_.address()};
    const VkDescriptorSetLayoutCreateInfo set{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &texture};
    VERGENCE_TRY(check(vkCreateDescriptorSetLayout(device_, &set, nullptr, texture_layout_.receive(device_)),
                       "vkCreateDescriptorSetLayout"));

    const VkPushConstantRange constants{mesh_stages, 0, sizeof(MeshConstants)};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = 1,
                                            .pSetLayouts = texture_layout_.address(),
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &constants};
    return check(vkCreatePipelineLayout(device_, &layout, nullptr, layout_.receive(device_)), "vkCreatePipelineLayout");
}

Result<> MeshPipeline::create_pass(const Kind& kind, Built& result) const {
    constexpr VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    constexpr VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const auto describe = [&](VkFormat format, bool clears, VkImageLayout layout) {
        return VkAttachmentDescription{.format = format,
                                       .samples = kind.samples,
                                       .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .initialLayout = layout,
                                       .finalLayout = layout};
    };
    const std::array attachments{describe(kind.color, kind.clears, color.layout),
                                 describe(kind.depth, false, depth.layout)};
    const bool tests = kind.test != DepthTest::none;
    const VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = tests ? &depth : nullptr};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .attachmentCount = tests ? 2U : 1U,
                                      .pAttachments = attachments.data(),
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass};
    return check(vkCreateRenderPass(device_, &info, nullptr, result.pass.receive(device_)), "vkCreateRenderPass");
}

Result<> MeshPipeline::create_pipeline(const Kind& kind, Built& result) const {
    Shader vertex;
    Shader fragment;
    VERGENCE_TRY(create_shader(device_, vertex_code, vertex));
    VERGENCE_TRY(create_shader(device_, fragment_code, fragment));
    const auto stage = [](VkShaderStageFlagBits which, VkShaderModule code) {
        return VkPipelineShaderStageCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = which,
                                               .module = code,
                                               .pName = "main"};
    };
    const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex), stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};

    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = 1,
                                                     .pVertexBindingDescriptions = &vertex_binding,
                                                     .vertexAttributeDescriptionCount = vertex_attributes.size(),
                                                     .pVertexAttributeDescriptions = vertex_attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1.0F};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = kind.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = kind.test != DepthTest::none,
        .depthWriteEnable = kind.test != DepthTest::none,
        .depthCompareOp = kind.test == DepthTest::nearer_is_less ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_GREATER};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &premultiplied_over};
    constexpr std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = dynamic_states.size(),
                                                   .pDynamicStates = dynamic_states.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout_,
                                            .renderPass = result.pass};
    return check(
        vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, result.pipeline.receive(device_)),
        "vkCreateGraphicsPipelines");
}

}  // namespace vergence::detail::vulkan
