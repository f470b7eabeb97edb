#include "graphics/vulkan/vulkan_graphics.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include <fmt/core.h>

#include "base/try.hpp"

namespace vergence::detail::vulkan {
namespace {

VulkanImage& as_vulkan(GpuImage& image) { return static_cast<VulkanImage&>(image); }

bool is_plain(PixelFormat format) { return format == PixelFormat::rgba8_plain || format == PixelFormat::bgra8_plain; }

std::size_t byte_count(Extent size) { return std::size_t{size.width} * size.height * 4; }

VkBufferImageCopy whole_image(Extent size) {
    return {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {size.width, size.height, 1}};
}

VkRect2D to_vulkan(const Rect& rect) {
    return {{static_cast<std::int32_t>(rect.x), static_cast<std::int32_t>(rect.y)},
            {rect.size.width, rect.size.height}};
}

MeshConstants constants_of(const Draw& draw, const ImageSpec& texture, const ImageSpec& target) {
    // Filtering reaches half a texel from the point that is sampled.
    const glm::vec2 middle = 0.5F * (draw.bounds.min + draw.bounds.max);
    const glm::vec2 reach = 0.5F / glm::vec2(texture.size.width, texture.size.height);
    return {
        .transform = draw.transform,
        .tint = draw.tint,
        .uv_limits = {glm::min(draw.bounds.min + reach, middle), glm::max(draw.bounds.max - reach, middle)},
        .blend = static_cast<std::uint32_t>(draw.blend),
        .decode_texture = is_plain(texture.format),
        .encode_result = is_plain(target.format),
        .taps = draw.taps,
    };
}

}  // namespace

VulkanGraphics::VulkanGraphics(const Handles& handles, QueueLock queue_lock)
    : context_(handles, std::move(queue_lock)) {}

VulkanGraphics::~VulkanGraphics() { context_.wait_idle(); }

std::uint32_t VulkanGraphics::supported_samples(std::uint32_t wanted) const {
    const VkPhysicalDeviceLimits& limits = context_.properties().limits;
    const VkSampleCountFlags counts = limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts &
                                      limits.sampledImageColorSampleCounts & limits.sampledImageDepthSampleCounts;
    return std::bit_floor(counts & (2 * wanted - 1));
}

Result<Texture> VulkanGraphics::borrow(VkImage image, const ImageSpec& spec, VkImageLayout resting) {
    auto borrowed = std::make_shared<VulkanImage>(*this, shared_from_this(), context_, spec, resting);
    VERGENCE_TRY(borrowed->borrow(image));
    return borrowed;
}

Result<Texture> VulkanGraphics::create_image(const ImageSpec& spec) {
    const std::uint32_t longest = std::min(context_.properties().limits.maxImageDimension2D, max_image_side);
    const auto [width, height] = spec.size;
    if (std::min(width, height) == 0 || std::max(width, height) > longest) {
        return fail(
            ErrorCode::invalid_argument,
            fmt::format("an image of {}x{} is out of this GPU's range (1 to {} a side)", width, height, longest));
    }
    auto image =
        std::make_shared<VulkanImage>(*this, shared_from_this(), context_, spec, attachment_layout(spec.format));
    VERGENCE_TRY(image->allocate());

    const std::scoped_lock lock(mutex_);
    const auto batch = batches_.begin();
    if (!batch) return fail(batch.error());
    image->transition((*batch)->commands, VK_IMAGE_LAYOUT_UNDEFINED, image->resting());
    VERGENCE_TRY(batches_.submit(**batch));
    return image;
}

Result<> VulkanGraphics::upload(GpuImage& image, const Pixels& pixels) {
    const std::scoped_lock lock(mutex_);
    return fill(as_vulkan(image), pixels.rgba);
}

Result<> VulkanGraphics::fill(VulkanImage& image, std::span<const std::uint8_t> rgba) {
    VulkanImage::Staging& staging = image.staging();
    if (staging.ticket != 0) VERGENCE_TRY(batches_.is_done(staging.ticket, true));
    VERGENCE_TRY(staging.buffer.reserve(context_, rgba.size()));
    const auto begun = batches_.begin();
    if (!begun) return fail(begun.error());
    Batches::Batch& batch = **begun;
    std::memcpy(staging.buffer.bytes().data(), rgba.data(), rgba.size());

    const VkBufferImageCopy region = whole_image(image.spec().size);
    image.transition(batch.commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdCopyBufferToImage(batch.commands, staging.buffer.buffer(), image.handle(),
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    image.transition(batch.commands, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, image.resting());
    return store(batches_.submit(batch), staging.ticket);
}

Result<> VulkanGraphics::start_reading(GpuImage& image) {
    VulkanImage& source = as_vulkan(image);
    VulkanImage::Staging& staging = source.staging();
    const std::scoped_lock lock(mutex_);
    VERGENCE_TRY(staging.buffer.reserve(context_, byte_count(image.spec().size)));
    const auto batch = batches_.begin();
    if (!batch) return fail(batch.error());
    VkCommandBuffer commands = (*batch)->commands;

    const VkBufferImageCopy region = whole_image(image.spec().size);
    source.transition(commands, source.resting(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(commands, source.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, staging.buffer.buffer(), 1,
                           &region);
    source.transition(commands, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, source.resting());
    const VkMemoryBarrier to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                  .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
    return batches_.submit(**batch).map([&](std::uint64_t ticket) { staging.ticket = ticket; });
}

Result<bool> VulkanGraphics::finish_reading(GpuImage& image, Pixels& pixels, bool wait) {
    const VulkanImage::Staging& staging = as_vulkan(image).staging();
    {
        const std::scoped_lock lock(mutex_);
        if (auto done = batches_.is_done(staging.ticket, wait); !done || !*done) return done;
    }
    pixels.size = image.spec().size;
    pixels.rgba.resize(byte_count(pixels.size));
    std::memcpy(pixels.rgba.data(), staging.buffer.bytes().data(), pixels.rgba.size());
    return true;
}

VulkanImage& VulkanGraphics::texture_of(const Draw& draw) const {
    return draw.texture != nullptr ? as_vulkan(*draw.texture) : *white_;
}

Result<> VulkanGraphics::gather_textures(std::span<const Draw> draws) {
    if (!white_) {
        auto white = std::make_unique<VulkanImage>(*this, nullptr, context_, ImageSpec{{1, 1}},
                                                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        VERGENCE_TRY(white->allocate());
        VERGENCE_TRY(fill(*white, std::array<std::uint8_t, 4>{255, 255, 255, 255}));
        white_ = std::move(white);
    }
    sampled_.clear();
    sets_.clear();
    for (const Draw& draw : draws) {
        VulkanImage& texture = texture_of(draw);
        const auto set = texture.as_texture(pipeline_.texture_layout(), draw.layer);
        if (!set) return fail(set.error());
        sets_.push_back(*set);
        if (std::ranges::find(sampled_, &texture) == sampled_.end()) sampled_.push_back(&texture);
    }
    return {};
}

void VulkanGraphics::record(Batches::Batch& batch, const ImageSpec& target, std::span<const Draw> draws) const {
    VkBuffer vertices = batch.scratch.buffer();
    VkDeviceSize offset = 0;
    for (std::size_t i = 0; i < draws.size(); ++i) {
        const Draw& draw = draws[i];
        if (draw.triangles.empty()) continue;
        std::memcpy(&batch.scratch.bytes()[offset], draw.triangles.data(), draw.triangles.size_bytes());
        vkCmdBindVertexBuffers(batch.commands, 0, 1, &vertices, &offset);
        offset += draw.triangles.size_bytes();

        const Rect area = draw.viewport.value_or(Rect{.size = target.size});
        if (area.size.width == 0 || area.size.height == 0) continue;
        const glm::vec4 box(area.x, area.y, area.size.width, area.size.height);
        const VkViewport viewport{box[0], box[1], box[2], box[3], 0.0F, 1.0F};
        const VkRect2D scissor = to_vulkan(draw.scissor.value_or(area));
        const MeshConstants constants = constants_of(draw, texture_of(draw).spec(), target);
        vkCmdSetViewport(batch.commands, 0, 1, &viewport);
        vkCmdSetScissor(batch.commands, 0, 1, &scissor);
        vkCmdPushConstants(batch.commands, pipeline_.layout(), mesh_stages, 0, sizeof constants, &constants);
        vkCmdBindDescriptorSets(batch.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.layout(), 0, 1, &sets_[i], 0,
                                nullptr);
        vkCmdDraw(batch.commands, static_cast<std::uint32_t>(draw.triangles.size()), 1, 0, 0);
    }
}

Result<> VulkanGraphics::draw(GpuImage& target, glm::vec4 clear, std::span<const Draw> draws) {
    VulkanImage& canvas = as_vulkan(target);
    const std::scoped_lock lock(mutex_);
    const auto program = pipeline_.for_format(vulkan::to_vulkan(target.spec().format));
    if (!program) return fail(program.error());
    const auto framebuffer = canvas.framebuffer((*program)->pass);
    if (!framebuffer) return fail(framebuffer.error());
    VERGENCE_TRY(gather_textures(draws));

    std::size_t vertex_bytes = 0;
    for (const Draw& draw : draws) vertex_bytes += draw.triangles.size_bytes();
    const auto batch = batches_.begin(vertex_bytes);
    if (!batch) return fail(batch.error());
    VkCommandBuffer commands = (*batch)->commands;

    constexpr VkImageLayout sampling = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    for (const VulkanImage* texture : sampled_) texture->transition(commands, texture->resting(), sampling);
    canvas.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);

    const VkClearValue clear_value{.color = {{clear.r, clear.g, clear.b, clear.a}}};
    const VkRenderPassBeginInfo pass{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = (*program)->pass,
                                     .framebuffer = *framebuffer,
                                     .renderArea = to_vulkan(Rect{.size = target.spec().size}),
                                     .clearValueCount = 1,
                                     .pClearValues = &clear_value};
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, (*program)->pipeline);
    record(**batch, target.spec(), draws);
    vkCmdEndRenderPass(commands);

    canvas.transition(commands, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, canvas.resting());
    for (const VulkanImage* texture : sampled_) texture->transition(commands, sampling, texture->resting());
    VERGENCE_TRY(batches_.submit(**batch));
    return {};
}

}  // namespace vergence::detail::vulkan

namespace vergence::vulkan {

using namespace detail;
using namespace detail::vulkan;

Result<Graphics> adopt(const Handles& handles, QueueLock queue_lock) {
    if (handles.instance == VK_NULL_HANDLE || handles.gpu == VK_NULL_HANDLE || handles.device == VK_NULL_HANDLE) {
        return fail(ErrorCode::invalid_argument, "a Vulkan instance, a physical device and a device are all needed");
    }
    if (std::ranges::count(gpus_of(handles.instance), handles.gpu) == 0) {
        return fail(ErrorCode::invalid_argument, "the physical device is not one of this Vulkan instance's");
    }
    if (properties_of(handles.gpu).apiVersion < VK_API_VERSION_1_1) {
        return fail(ErrorCode::missing_interface, "this GPU has only Vulkan 1.0, and 1.1 is needed; update its driver");
    }
    const auto families = queue_families(handles.gpu);
    if (handles.queue_family >= families.size() ||
        (families[handles.queue_family].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0 ||
        handles.queue_index >= families[handles.queue_family].queueCount) {
        return fail(ErrorCode::invalid_argument, "the queue must be one of the device's graphics queues");
    }
    if (static_cast<bool>(queue_lock.lock) != static_cast<bool>(queue_lock.unlock)) {
        return fail(ErrorCode::invalid_argument, "a queue lock needs both of its functions");
    }
    return std::make_shared<VulkanGraphics>(handles, std::move(queue_lock));
}

Result<Texture> wrap(const Graphics& graphics, const ProgramImage& image) {
    auto* const device = dynamic_cast<VulkanGraphics*>(graphics.get());
    if (device == nullptr) return fail(ErrorCode::invalid_argument, "a Vulkan image needs Vulkan graphics");
    const auto format = from_vulkan(image.format);
    if (!format || is_depth(*format)) {
        return fail(ErrorCode::invalid_argument, "the image must be R8G8B8A8, B8G8R8A8 or R16G16B16A16_SFLOAT");
    }
    if (image.image == VK_NULL_HANDLE || byte_count(image.size) == 0 || image.layout == VK_IMAGE_LAYOUT_UNDEFINED) {
        return fail(ErrorCode::invalid_argument, "the image needs a handle, a size and a layout");
    }
    return device->borrow(image.image, {image.size, *format}, image.layout);
}

}  // namespace vergence::vulkan
