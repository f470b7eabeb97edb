#include "check/painter.hpp"

#include <cstring>
#include <vector>

#include <glm/common.hpp>

namespace check {
namespace {

using namespace vergence;

constexpr Extent mirror_size{2 * Readback::side, Readback::side};
constexpr VkFormat mirror_format = VK_FORMAT_R8G8B8A8_SRGB;
constexpr VkImageLayout mirror_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;

/// A pass that keeps what is in its images, since in an array the other eye's picture is.
class TargetPass {
public:
    Result<> create(VkDevice device, const RenderTarget& target) {
        constexpr VkImageLayout color_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        const bool resolves = static_cast<bool>(target.msaa_color);
        const auto color = attach(resolves ? target.msaa_color : target.color, color_layout);
        const auto resolved = attach(resolves ? target.color : Image{}, color_layout);
        const auto depth =
            attach(resolves ? target.msaa_depth : target.depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
        has_depth = depth.attachment != VK_ATTACHMENT_UNUSED;
        const VkSubpassDescription subpass{.colorAttachmentCount = 1,
                                           .pColorAttachments = &color,
                                           .pResolveAttachments = resolves ? &resolved : nullptr,
                                           .pDepthStencilAttachment = has_depth ? &depth : nullptr};
        const auto count = static_cast<std::uint32_t>(views_.size());
        const VkRenderPassCreateInfo pass_info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                               .attachmentCount = count,
                                               .pAttachments = attachments_.data(),
                                               .subpassCount = 1,
                                               .pSubpasses = &subpass};
        VIEWER_TRY_VK(vkCreateRenderPass(device, &pass_info, nullptr, pass.replace(device)));
        const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = pass,
                                           .attachmentCount = count,
                                           .pAttachments = views_.data(),
                                           .width = target.size.width,
                                           .height = target.size.height,
                                           .layers = target.color.layers};
        VIEWER_TRY_VK(vkCreateFramebuffer(device, &info, nullptr, framebuffer.replace(device)));
        return {};
    }

    viewer::Owned<VkRenderPass, vkDestroyRenderPass> pass;
    viewer::Owned<VkFramebuffer, vkDestroyFramebuffer> framebuffer;
    bool has_depth = false;

private:
    VkAttachmentReference attach(const Image& image, VkImageLayout layout) {
        if (!image) return {VK_ATTACHMENT_UNUSED, layout};
        const vulkan::NativeImage native = vulkan::native(image);
        attachments_.push_back(
            {.format = native.format, .samples = native.samples, .initialLayout = layout, .finalLayout = layout});
        views_.push_back(native.view);
        return {static_cast<std::uint32_t>(views_.size() - 1), layout};
    }

    std::vector<VkAttachmentDescription> attachments_;
    std::vector<VkImageView> views_;
};

}  // namespace

glm::vec3 Readback::at(Eye eye, glm::vec2 uv) const {
    const glm::uvec2 pixel = glm::min(glm::uvec2(uv * float{side}), side - 1);
    return pixels.at(pixel.y * mirror_size.width + (eye == Eye::left ? 0 : side) + pixel.x);
}

Result<std::unique_ptr<Painter>> Painter::create(const vulkan::Device& device) {
    auto gpu = viewer::Gpu::create(device);
    VIEWER_TRY(gpu);
    auto painter = std::make_unique<Painter>();
    painter->gpu_ = *gpu;
    VIEWER_TRY((*gpu)->create_command_pool(painter->pool_));
    VIEWER_TRY((*gpu)->allocate_commands(painter->pool_, painter->commands_));
    VIEWER_TRY(painter->create_mirror(device.graphics()));
    return painter;
}

Result<> Painter::create_mirror(const Graphics& graphics) {
    VkDevice device = gpu_->device();
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = mirror_format,
                                 .extent = {mirror_size.width, mirror_size.height, 1},
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    VIEWER_TRY_VK(vkCreateImage(device, &info, nullptr, image_.replace(device)));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, image_, &needs);
    VIEWER_TRY(gpu_->allocate(needs, viewer::MemoryUse::gpu_only, memory_));
    VIEWER_TRY_VK(vkBindImageMemory(device, image_, memory_, 0));
    VIEWER_TRY(gpu_->create_buffer(sizeof(Readback::pixels), VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                   viewer::MemoryUse::written_by_cpu, readable_));
    return vulkan::wrap(graphics, {image_, mirror_format, mirror_size, mirror_layout}).map([this](Texture texture) {
        mirror_ = std::move(texture);
    });
}

void Painter::barrier() {
    const VkMemoryBarrier all{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, nullptr, 0,
                         nullptr);
}

Result<> Painter::begin() {
    VIEWER_TRY_VK(vkResetCommandPool(gpu_->device(), pool_, 0));
    VIEWER_TRY(viewer::begin(commands_));
    barrier();
    return {};
}

Result<> Painter::end() {
    barrier();
    VIEWER_TRY_VK(vkEndCommandBuffer(commands_));
    VIEWER_TRY(gpu_->create_fence(done_));
    VIEWER_TRY(gpu_->submit(commands_, done_));
    VIEWER_TRY_VK(vkWaitForFences(gpu_->device(), 1, done_.address(), VK_TRUE, UINT64_MAX));
    return {};
}

Result<> Painter::paint(const RenderTarget& target, std::span<const Patch> patches) {
    TargetPass pass;
    VIEWER_TRY(pass.create(gpu_->device(), target));
    VIEWER_TRY(begin());
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pass.pass,
                                     .framebuffer = pass.framebuffer,
                                     .renderArea = {.extent = {target.size.width, target.size.height}}};
    vkCmdBeginRenderPass(commands_, &info, VK_SUBPASS_CONTENTS_INLINE);
    const glm::vec2 size(target.viewport.width, target.viewport.height);
    for (const auto& [where, color, depth] : patches) {
        const glm::ivec2 first(glm::round(glm::clamp(where.min, 0.0F, 1.0F) * size));
        const glm::ivec2 last(glm::round(glm::clamp(where.max, 0.0F, 1.0F) * size));
        if (last.x <= first.x || last.y <= first.y) continue;
        const glm::uvec2 extent(last - first);
        const VkClearRect rect{{{first.x, first.y}, {extent.x, extent.y}}, target.layer, 1};
        const std::array<VkClearAttachment, 2> values{
            {{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{color.r, color.g, color.b, color.a}}}},
             {VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil = {depth, 0}}}}};
        vkCmdClearAttachments(commands_, pass.has_depth ? 2 : 1, values.data(), 1, &rect);
    }
    vkCmdEndRenderPass(commands_);
    return end();
}

Result<Readback> Painter::read_back(const Frame& frame) {
    VIEWER_TRY(frame.mirror(mirror_, MirrorEyes::both));
    VIEWER_TRY(begin());
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {mirror_size.width, mirror_size.height, 1}};
    vkCmdCopyImageToBuffer(commands_, image_, mirror_layout, readable_.handle, 1, &region);
    VIEWER_TRY(end());
    Readback picture{};
    std::memcpy(picture.pixels.data(), readable_.mapped, sizeof picture.pixels);
    return picture;
}

}  // namespace check
