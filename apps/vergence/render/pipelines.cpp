#include "render/pipelines.hpp"

#include <array>
#include <cstddef>
#include <span>

namespace viewer {
namespace {

// clang-format off
constexpr std::uint32_t surface_vert[] =
#include "surface.vert.inc"
;
constexpr std::uint32_t surface_frag[] =
#include "surface.frag.inc"
;
constexpr std::uint32_t mask_vert[] =
#include "mask.vert.inc"
;
constexpr std::uint32_t mask_frag[] =
#include "mask.frag.inc"
;
constexpr std::uint32_t background_vert[] =
#include "background.vert.inc"
;
constexpr std::uint32_t background_frag[] =
#include "background.frag.inc"
;
// clang-format on

constexpr VkVertexInputBindingDescription surface_bindings[]{{0, sizeof(PackedVertex), VK_VERTEX_INPUT_RATE_VERTEX},
                                                             {1, sizeof(InstanceRows), VK_VERTEX_INPUT_RATE_INSTANCE},
                                                             {2, sizeof(VertexExtras), VK_VERTEX_INPUT_RATE_VERTEX}};
/// The shader declares the extras even where it never reads them. With no stride they all lie in the first.
constexpr VkVertexInputBindingDescription plain_bindings[]{
    surface_bindings[0], surface_bindings[1], {2, 0, VK_VERTEX_INPUT_RATE_VERTEX}};
constexpr VkVertexInputAttributeDescription surface_attributes[]{
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(PackedVertex, position)},
    {1, 0, VK_FORMAT_R16G16B16A16_SNORM, offsetof(PackedVertex, normal)},
    {2, 2, VK_FORMAT_R8G8B8A8_SNORM, offsetof(VertexExtras, tangent)},
    {3, 2, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(VertexExtras, uvs)},
    {4, 2, VK_FORMAT_R16G16B16A16_UNORM, offsetof(VertexExtras, color)},
    {5, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 0},
    {6, 1, VK_FORMAT_R32G32B32A32_SFLOAT, sizeof(glm::vec4)},
    {7, 1, VK_FORMAT_R32G32B32A32_SFLOAT, 2 * sizeof(glm::vec4)}};
constexpr VkVertexInputBindingDescription mask_bindings[]{{0, sizeof(MaskVertex), VK_VERTEX_INPUT_RATE_VERTEX}};
constexpr VkVertexInputAttributeDescription mask_attributes[]{{0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 0}};

struct Program {
    std::span<const std::uint32_t> vertex;
    std::span<const std::uint32_t> fragment;
    std::span<const VkVertexInputBindingDescription> bindings;
    std::span<const VkVertexInputAttributeDescription> attributes;
};

Program program_of(Variant bits) {
    if (bits == variant::hidden_area) return {mask_vert, mask_frag, mask_bindings, mask_attributes};
    if (bits == variant::background) return {background_vert, background_frag};
    return {surface_vert, surface_frag, std::span(has_extras(bits) ? surface_bindings : plain_bindings),
            surface_attributes};
}

using ShaderModule = Owned<VkShaderModule, vkDestroyShaderModule>;

Result<> load(VkDevice device, std::span<const std::uint32_t> words, ShaderModule& shader) {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = words.size_bytes(), .pCode = words.data()};
    VIEWER_TRY_VK(vkCreateShaderModule(device, &info, nullptr, shader.replace(device)));
    return {};
}

VkPrimitiveTopology topology_of(Variant bits) {
    if (bits & variant::points) return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    return bits & variant::lines ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}

VkPipelineRasterizationStateCreateInfo rasterization_of(Variant bits) {
    const bool both_faces = bits & (variant::double_sided | variant::hidden_area | variant::background);
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .polygonMode = bits & variant::wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
            .cullMode = static_cast<VkCullModeFlags>(both_faces ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT),
            .frontFace = bits & variant::mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
            .lineWidth = 1.0F};
}

VkPipelineDepthStencilStateCreateInfo depth_of(Variant bits) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = VK_TRUE,
            .depthWriteEnable = (bits & (variant::blended | variant::background)) == 0,
            .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
}

VkPipelineColorBlendAttachmentState blending_of(Variant bits) {
    return {.blendEnable = (bits & variant::blended) != 0,
            .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                              VK_COLOR_COMPONENT_A_BIT};
}

VkAttachmentDescription attachment(VkFormat format, VkSampleCountFlagBits samples, VkImageLayout layout,
                                   VkAttachmentLoadOp load, bool kept) {
    return {.format = format,
            .samples = samples,
            .loadOp = load,
            .storeOp = kept ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
            .initialLayout = layout,
            .finalLayout = layout};
}

}  // namespace

Result<std::shared_ptr<Pipelines>> Pipelines::create(std::shared_ptr<const Gpu> gpu, const PassFormat& format) {
    auto pipelines = std::make_shared<Pipelines>(std::move(gpu), format);
    VIEWER_TRY(pipelines->create_render_pass());
    return pipelines;
}

Result<VkPipeline> Pipelines::get(Variant bits, std::uint32_t subpass) {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = built_.find({bits, subpass}); found != built_.end()) return VkPipeline{found->second};
    }
    Pipeline pipeline;
    VIEWER_TRY(build(bits, subpass, pipeline));
    const std::scoped_lock lock(mutex_);
    return VkPipeline{built_.try_emplace({bits, subpass}, std::move(pipeline)).first->second};
}

Result<> Pipelines::create_render_pass() {
    constexpr VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    constexpr VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    constexpr VkAttachmentReference resolved{2, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const bool resolves = format_.multisampled();

    // Colour needs no clearing: the background covers whatever the mask and the models leave.
    // Depth is kept, since the hands are tested against it.
    const std::array attachments{
        attachment(format_.color, format_.samples, color.layout, VK_ATTACHMENT_LOAD_OP_DONT_CARE, !resolves),
        attachment(format_.depth, format_.samples, depth.layout, VK_ATTACHMENT_LOAD_OP_CLEAR, true),
        attachment(format_.color, VK_SAMPLE_COUNT_1_BIT, resolved.layout, VK_ATTACHMENT_LOAD_OP_DONT_CARE, true)};
    const VkSubpassDescription subpass{.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                       .colorAttachmentCount = 1,
                                       .pColorAttachments = &color,
                                       .pResolveAttachments = resolves ? &resolved : nullptr,
                                       .pDepthStencilAttachment = &depth};

    // Frames share their depth and MSAA images, so each waits for the writes of the one before.
    constexpr VkPipelineStageFlags stages = VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                            VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |
                                            VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    constexpr VkAccessFlags writes =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    constexpr VkAccessFlags reads = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
    constexpr std::array dependencies{
        VkSubpassDependency{VK_SUBPASS_EXTERNAL, 0, stages, stages, writes, reads | writes},
        VkSubpassDependency{0, 1, stages, stages, writes, reads | writes}};

    const std::uint32_t subpass_count = format_.subpass_count;
    const std::array subpasses{subpass, subpass};
    constexpr std::uint32_t both_eyes = 0b11;
    constexpr std::array<std::uint32_t, 2> each_eye{0b01, 0b10};
    const VkRenderPassMultiviewCreateInfo multiview{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
                                                    .subpassCount = subpass_count,
                                                    .pViewMasks = subpass_count == 1 ? &both_eyes : each_eye.data(),
                                                    .correlationMaskCount = 1,
                                                    .pCorrelationMasks = &both_eyes};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .pNext = &multiview,
                                      .attachmentCount = resolves ? 3U : 2U,
                                      .pAttachments = attachments.data(),
                                      .subpassCount = subpass_count,
                                      .pSubpasses = subpasses.data(),
                                      .dependencyCount = subpass_count,
                                      .pDependencies = dependencies.data()};
    VIEWER_TRY_VK(vkCreateRenderPass(gpu_->device(), &info, nullptr, render_pass_.replace(gpu_->device())));
    return {};
}

Result<> Pipelines::build(Variant bits, std::uint32_t subpass, Pipeline& pipeline) const {
    VkDevice device = gpu_->device();
    const Program program = program_of(bits);
    ShaderModule vertex;
    ShaderModule fragment;
    VIEWER_TRY(load(device, program.vertex, vertex));
    VIEWER_TRY(load(device, program.fragment, fragment));

    const VkSpecializationMapEntry constant{0, 0, sizeof bits};
    const VkSpecializationInfo specialization{1, &constant, sizeof bits, &bits};
    const auto stage = [&](VkShaderStageFlagBits kind, VkShaderModule shader) {
        return VkPipelineShaderStageCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = kind,
                                               .module = shader,
                                               .pName = "main",
                                               .pSpecializationInfo = &specialization};
    };
    const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex), stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};

    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = static_cast<std::uint32_t>(program.bindings.size()),
        .pVertexBindingDescriptions = program.bindings.data(),
        .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(program.attributes.size()),
        .pVertexAttributeDescriptions = program.attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = topology_of(bits)};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterization = rasterization_of(bits);
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = format_.samples};
    const VkPipelineDepthStencilStateCreateInfo depth = depth_of(bits);
    const VkPipelineColorBlendAttachmentState blending = blending_of(bits);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &blending};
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
                                            .pRasterizationState = &rasterization,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = gpu_->pipeline_layout(),
                                            .renderPass = render_pass_,
                                            .subpass = subpass};
    VIEWER_TRY_VK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, pipeline.replace(device)));
    return {};
}

}  // namespace viewer
