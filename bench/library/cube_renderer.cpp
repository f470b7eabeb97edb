#include "cube_renderer.hpp"

#include <array>
#include <cstring>

#include "measure.hpp"

namespace bench {
namespace {

using namespace vergence;
using vulkan::native;

constexpr std::uint32_t vertex_code[] =
#include "cube.vert.inc"
    ;
constexpr std::uint32_t fragment_code[] =
#include "cube.frag.inc"
    ;

void ok(VkResult result) { must(vergence::detail::vulkan::check(result, "a Vulkan call of the benchmark's")); }

}  // namespace

CubeRenderer::CubeRenderer(const vulkan::Device& device)
    : device_(device.handles().device), queue_(device.queue()), context_(device.handles(), {}) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = device.handles().queue_family};
    ok(vkCreateCommandPool(device_, &pool, nullptr, pool_.receive(device_)));
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    ok(vkAllocateCommandBuffers(device_, &commands, &commands_));
    const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT};
    ok(vkCreateFence(device_, &fence, nullptr, done_.receive(device_)));
    const VkPushConstantRange eyes{VK_SHADER_STAGE_VERTEX_BIT, 0, 2 * sizeof(glm::mat4)};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &eyes};
    ok(vkCreatePipelineLayout(device_, &layout, nullptr, layout_.receive(device_)));
}

CubeRenderer::~CubeRenderer() { vkQueueWaitIdle(queue_); }

void CubeRenderer::make_pass(const RenderTarget& target) {
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const auto cleared = [](const Image& image, VkImageLayout layout) {
        return VkAttachmentDescription{.format = native(image).format,
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .initialLayout = layout,
                                       .finalLayout = layout};
    };
    const std::array attachments{cleared(target.color, color.layout), cleared(target.depth, depth.layout)};
    const VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};
    const std::uint32_t both = 0b11;
    const VkRenderPassMultiviewCreateInfo eyes{VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO, nullptr, 1, &both};
    const VkRenderPassCreateInfo info{
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, &eyes, 0, attachments.size(), attachments.data(), 1, &subpass};
    ok(vkCreateRenderPass(device_, &info, nullptr, pass_.receive(device_)));
}

void CubeRenderer::make_pipeline() {
    std::array<Owner<VkShaderModule, vkDestroyShaderModule>, 2> shaders;
    const auto stage = [&](std::size_t index, VkShaderStageFlagBits kind, std::span<const std::uint32_t> code) {
        const VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(),
                                            code.data()};
        ok(vkCreateShaderModule(device_, &info, nullptr, shaders[index].receive(device_)));
        return VkPipelineShaderStageCreateInfo{
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, shaders[index], "main"};
    };
    const std::array stages{stage(0, VK_SHADER_STAGE_VERTEX_BIT, vertex_code),
                            stage(1, VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code)};
    const VkVertexInputBindingDescription binding{0, sizeof(glm::mat4), VK_VERTEX_INPUT_RATE_INSTANCE};
    std::array<VkVertexInputAttributeDescription, 4> columns{};
    for (std::uint32_t i = 0; i < columns.size(); ++i) columns[i] = {i, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 16 * i};
    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, nullptr, 0, 1, &binding, 4, columns.data()};
    const VkPipelineInputAssemblyStateCreateInfo list{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, nullptr, 0, VK_TRUE, VK_TRUE, VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendAttachmentState replace{.colorWriteMask = 0b1111};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &replace};
    constexpr std::array states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   states.size(), states.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &list,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout_,
                                            .renderPass = pass_};
    ok(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, pipeline_.receive(device_)));
}

VkFramebuffer CubeRenderer::framebuffer_for(const RenderTarget& target) {
    auto& framebuffer = framebuffers_[target.color.handle];
    if (framebuffer != VK_NULL_HANDLE) return framebuffer;
    const std::array views{native(target.color).view, native(target.depth).view};
    const auto [width, height] = target.size;
    const VkFramebufferCreateInfo info{
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass_, views.size(), views.data(), width, height, 1};
    ok(vkCreateFramebuffer(device_, &info, nullptr, framebuffer.receive(device_)));
    return framebuffer;
}

void CubeRenderer::draw(const Stereo& stereo, std::span<const glm::mat4> cubes) {
    const auto& [left, right] = stereo.views;
    if (pass_ == VK_NULL_HANDLE) {
        make_pass(left.target);
        make_pipeline();
    }
    ok(vkWaitForFences(device_, 1, done_.address(), VK_TRUE, UINT64_MAX));
    ok(vkResetFences(device_, 1, done_.address()));
    ok(vkResetCommandPool(device_, pool_, 0));
    must(instances_.reserve(context_, cubes.size_bytes()));
    std::memcpy(instances_.bytes().data(), cubes.data(), cubes.size_bytes());

    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    ok(vkBeginCommandBuffer(commands_, &begin));
    const auto [width, height] = left.target.viewport;
    const std::array clear{VkClearValue{.color = {{0.18F, 0.31F, 0.31F, 1.0F}}}, VkClearValue{.depthStencil = {1.0F}}};
    const VkRenderPassBeginInfo pass{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pass_,
                                     .framebuffer = framebuffer_for(left.target),
                                     .renderArea = {{}, {width, height}},
                                     .clearValueCount = clear.size(),
                                     .pClearValues = clear.data()};
    const VkViewport viewport{0, 0, static_cast<float>(width), static_cast<float>(height), 0, 1};
    const std::array to_clip{left.projection * left.view_matrix, right.projection * right.view_matrix};
    VkBuffer instances = instances_.buffer();
    constexpr VkDeviceSize start = 0;
    vkCmdBeginRenderPass(commands_, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    vkCmdSetViewport(commands_, 0, 1, &viewport);
    vkCmdSetScissor(commands_, 0, 1, &pass.renderArea);
    vkCmdPushConstants(commands_, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof to_clip, to_clip.data());
    vkCmdBindVertexBuffers(commands_, 0, 1, &instances, &start);
    vkCmdDraw(commands_, 36, static_cast<std::uint32_t>(cubes.size()), 0, 0);
    vkCmdEndRenderPass(commands_);
    ok(vkEndCommandBuffer(commands_));

    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    ok(vkQueueSubmit(queue_, 1, &submit, done_));
}

}  // namespace bench
