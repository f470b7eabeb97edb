#include <array>
#include <cstring>
#include <future>
#include <map>

#include "graphics/vulkan/context.hpp"
#include "session/painter.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

using namespace vergence;
using vergence::detail::vulkan::Owner;

constexpr VkImageLayout attachment_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;

void ok(VkResult result) { must(vergence::detail::vulkan::check(result, "a Vulkan call of the test's")); }

VkAttachmentDescription attachment(const Image& image) {
    return {.format = vulkan::native(image).format,
            .samples = vulkan::native(image).samples,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .initialLayout = attachment_layout,
            .finalLayout = attachment_layout};
}

constexpr std::uint32_t vertex_code[] =
#include "patch.vert.inc"
    ;
constexpr std::uint32_t fragment_code[] =
#include "patch.frag.inc"
    ;

VkPipeline make_pipeline(VkDevice device, VkPipelineLayout layout, VkRenderPass pass, VkSampleCountFlagBits count) {
    std::array<Owner<VkShaderModule, vkDestroyShaderModule>, 2> shaders;
    const auto stage = [&](std::size_t index, VkShaderStageFlagBits kind, std::span<const std::uint32_t> code) {
        const VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(),
                                            code.data()};
        ok(vkCreateShaderModule(device, &info, nullptr, shaders[index].receive(device)));
        return VkPipelineShaderStageCreateInfo{
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, shaders[index], "main"};
    };
    const std::array stages{stage(0, VK_SHADER_STAGE_VERTEX_BIT, vertex_code),
                            stage(1, VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code)};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo strip{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = count};
    const VkPipelineColorBlendAttachmentState replace{.colorWriteMask = 0b1111};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &replace};
    constexpr std::array states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2,
                                                   states.data()};
    const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            nullptr,
                                            0,
                                            2,
                                            stages.data(),
                                            &input,
                                            &strip,
                                            nullptr,
                                            &viewport,
                                            &raster,
                                            &samples,
                                            nullptr,
                                            &blend,
                                            &dynamic,
                                            layout,
                                            pass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    ok(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return pipeline;
}

class VulkanPainter final : public Painter {
public:
    explicit VulkanPainter(vulkan::Device device);
    VulkanPainter(const VulkanPainter&) = delete;
    VulkanPainter& operator=(const VulkanPainter&) = delete;
    ~VulkanPainter() override;

    const Graphics& graphics() const override { return device_.graphics(); }
    void paint(const RenderTarget& target, std::span<const Patch> patches) override;
    Pixels capture(Format kind, Extent size, const std::function<void(const Texture&)>& fill) override;
    glm::vec2 uv_of(glm::vec4 clip) const override { return glm::vec2(clip) / clip.w * 0.5F + 0.5F; }
    void on_another_thread(const std::function<void()>& work) override { std::async(std::launch::async, work).get(); }

private:
    /// Waits until it is done.
    void run(const std::function<void(VkCommandBuffer)>& record);
    void fill_depth(const Image& image, std::uint32_t layer, float value);

    vulkan::Device device_;
    VkDevice handle_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    std::map<std::array<std::int64_t, 3>, VkPipeline> pipelines_;  ///< By format, samples and view mask.
};

VulkanPainter::VulkanPainter(vulkan::Device device) : device_(std::move(device)), handle_(device_.handles().device) {
    const VkCommandPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = device_.handles().queue_family};
    ok(vkCreateCommandPool(handle_, &info, nullptr, &pool_));
    const VkPushConstantRange patch{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Patch)};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &patch};
    ok(vkCreatePipelineLayout(handle_, &layout, nullptr, &layout_));
}

VulkanPainter::~VulkanPainter() {
    for (const auto& [target, pipeline] : pipelines_) vkDestroyPipeline(handle_, pipeline, nullptr);
    vkDestroyPipelineLayout(handle_, layout_, nullptr);
    vkDestroyCommandPool(handle_, pool_, nullptr);
}

void VulkanPainter::run(const std::function<void(VkCommandBuffer)>& record) {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    ok(vkAllocateCommandBuffers(handle_, &info, &commands));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    ok(vkBeginCommandBuffer(commands, &begin));
    record(commands);
    ok(vkEndCommandBuffer(commands));

    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    const std::scoped_lock lock(device_.queue_mutex());
    ok(vkQueueSubmit(device_.queue(), 1, &submit, VK_NULL_HANDLE));
    ok(vkQueueWaitIdle(device_.queue()));
    vkFreeCommandBuffers(handle_, pool_, 1, &commands);
}

void VulkanPainter::fill_depth(const Image& image, std::uint32_t layer, float value) {
    constexpr VkImageLayout resting = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    constexpr VkImageLayout filling = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceRange range{VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, layer, 1};
    run([&](VkCommandBuffer commands) {
        const auto change_layout = [&](VkImageLayout from, VkImageLayout to) {
            const VkImageMemoryBarrier barrier{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                               nullptr,
                                               VK_ACCESS_MEMORY_WRITE_BIT,
                                               VK_ACCESS_MEMORY_WRITE_BIT,
                                               from,
                                               to,
                                               VK_QUEUE_FAMILY_IGNORED,
                                               VK_QUEUE_FAMILY_IGNORED,
                                               vulkan::native(image).image,
                                               range};
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                                 nullptr, 0, nullptr, 1, &barrier);
        };
        const VkClearDepthStencilValue fill{value};
        change_layout(resting, filling);
        vkCmdClearDepthStencilImage(commands, vulkan::native(image).image, filling, &fill, 1, &range);
        change_layout(filling, resting);
    });
}

void VulkanPainter::paint(const RenderTarget& target, std::span<const Patch> patches) {
    if (const Image& image = target.msaa_color ? target.msaa_depth : target.depth; image && depth)
        fill_depth(image, target.layer, *depth);
    const Image& drawn = target.msaa_color ? target.msaa_color : target.color;
    const std::uint32_t count = target.msaa_color ? 2 : 1;
    const std::array attachments{attachment(drawn), attachment(target.color)};
    const VkAttachmentReference color{0, attachment_layout};
    const VkAttachmentReference resolve{1, attachment_layout};
    const VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &color, .pResolveAttachments = count == 2 ? &resolve : nullptr};
    const std::uint32_t view_mask = drawn.layers > 1 ? 1U << target.layer : 0;
    const VkRenderPassMultiviewCreateInfo one_eye{VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO, nullptr, 1,
                                                  &view_mask};
    const VkRenderPassCreateInfo pass_info{
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, &one_eye, 0, count, attachments.data(), 1, &subpass};
    Owner<VkRenderPass, vkDestroyRenderPass> pass;
    ok(vkCreateRenderPass(handle_, &pass_info, nullptr, pass.receive(handle_)));

    VkPipeline& pipeline = pipelines_[{drawn.format, drawn.samples, view_mask}];
    if (pipeline == VK_NULL_HANDLE) pipeline = make_pipeline(handle_, layout_, pass, vulkan::native(drawn).samples);

    const std::array views{vulkan::native(drawn).view, vulkan::native(target.color).view};
    const auto [width, height] = target.size;
    const VkFramebufferCreateInfo frame_info{
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass, count, views.data(), width, height, 1};
    Owner<VkFramebuffer, vkDestroyFramebuffer> framebuffer;
    ok(vkCreateFramebuffer(handle_, &frame_info, nullptr, framebuffer.receive(handle_)));

    run([&](VkCommandBuffer commands) {
        const std::array<VkClearValue, 2> nothing{};
        const VkRenderPassBeginInfo begin{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                          nullptr,
                                          pass,
                                          framebuffer,
                                          {{}, {width, height}},
                                          count,
                                          nothing.data()};
        vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        const glm::vec2 drawn_size(target.viewport.width, target.viewport.height);
        const VkViewport viewport{0, 0, drawn_size.x, drawn_size.y, 0, 1};
        vkCmdSetViewport(commands, 0, 1, &viewport);
        vkCmdSetScissor(commands, 0, 1, &begin.renderArea);
        for (const Patch& patch : patches) {
            vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof patch, &patch);
            vkCmdDraw(commands, 4, 1, 0, 0);
        }
        vkCmdEndRenderPass(commands);
    });
}

Pixels VulkanPainter::capture(Format kind, Extent size, const std::function<void(const Texture&)>& fill) {
    const VkFormat format = kind == Format::srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = {size.width, size.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    Owner<VkImage, vkDestroyImage> image;
    ok(vkCreateImage(handle_, &info, nullptr, image.receive(handle_)));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(handle_, image, &needs);
    const vergence::detail::vulkan::Context context(device_.handles(), {});
    const vergence::detail::vulkan::Memory memory = must(context.allocate(needs, 0, 0));
    ok(vkBindImageMemory(handle_, image, memory, 0));

    fill(must(vulkan::wrap(device_.graphics(), {image, format, size, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL})));

    Pixels pixels{size, std::vector<std::uint8_t>(std::size_t{size.width} * size.height * 4)};
    vergence::detail::vulkan::HostBuffer buffer;
    must(buffer.reserve(context, pixels.rgba.size()));
    run([&](VkCommandBuffer commands) {
        const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                       .imageExtent = info.extent};
        vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer.buffer(), 1, &region);
    });
    std::memcpy(pixels.rgba.data(), buffer.bytes().data(), pixels.rgba.size());
    return pixels;
}

}  // namespace

std::unique_ptr<Painter> vulkan_painter(vulkan::Device device) {
    return std::make_unique<VulkanPainter>(std::move(device));
}

}  // namespace test
