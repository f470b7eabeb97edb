#include "graphics/vulkan/vulkan_graphics.hpp"

#include <algorithm>
#include <cstring>

#include "base/try.hpp"
#include "platform/mutex_owner.hpp"
#include "platform/process_exit.hpp"

namespace vergence::detail::vulkan {
namespace {

constexpr VkImageLayout copy_source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr VkImageLayout copy_target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

/// An image that is filled in every frame never has more uploads under way than this.
constexpr std::size_t most_staging_buffers = 4;

VulkanImage& as_vulkan(GpuImage& image) { return static_cast<VulkanImage&>(image); }

std::size_t byte_count(Extent size) { return std::size_t{size.width} * size.height * 4; }

VkBufferImageCopy whole_image(Extent size) {
    return {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {size.width, size.height, 1}};
}

VkRect2D to_vulkan(const Rect& rect) {
    return {{static_cast<std::int32_t>(rect.x), static_cast<std::int32_t>(rect.y)},
            {rect.size.width, rect.size.height}};
}

}  // namespace

VulkanGraphics::VulkanGraphics(const Handles& handles, const QueueLock& queue_lock) : context_(handles, queue_lock) {
    const VkPhysicalDeviceLimits& limits = context_.properties().limits;
    // Every GPU has one of the two formats with a stencil.
    VkFormatProperties fine{};
    vkGetPhysicalDeviceFormatProperties(handles.gpu, VK_FORMAT_D32_SFLOAT_S8_UINT, &fine);
    const bool has_fine = (fine.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    traits_ = {.api = GraphicsApi::vulkan,
               .gpu_name = context_.properties().deviceName,
               .clip_space = ClipSpace::vulkan,
               .frame_threads = queue_lock.lock ? FrameThreads::several : FrameThreads::same,
               .program_resolves = true,
               .longest_side = limits.maxImageDimension2D,
               .sample_counts = limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts &
                                limits.framebufferStencilSampleCounts & limits.sampledImageColorSampleCounts &
                                limits.sampledImageDepthSampleCounts,
               .stencil_format = has_fine ? PixelFormat::depth32_stencil8 : PixelFormat::depth24_stencil8};
}

// Whoever handed images to the program has waited for its work. If this fails, the GPU is lost and does nothing more.
VulkanGraphics::~VulkanGraphics() { std::ignore = batches_.is_done(batches_.last_ticket(), true); }

template <class Record>
Result<Fence> VulkanGraphics::submit(Record record, std::size_t scratch_bytes) {
    return batches_.begin(scratch_bytes).and_then([&](Batches::Batch* batch) {
        record(*batch);
        return batches_.submit(*batch);
    });
}

Result<Fence> VulkanGraphics::add_fence() {
    const Operation operation(*this);
    return submit([](Batches::Batch&) {});
}

Result<bool> VulkanGraphics::has_passed(Fence fence, bool wait) {
    const std::scoped_lock lock(mutex_);
    return batches_.is_done(fence, wait);
}

void VulkanGraphics::retire(ImageObjects objects, std::optional<std::uint64_t> last_use) {
    const std::scoped_lock lock(mutex_);
    if (last_use && !is_exiting() && batches_.is_done(*last_use, true)) {
        const ImageObjects freed = std::move(objects);
    } else {
        retired_.push_back({std::move(objects)});
    }
}

void VulkanGraphics::collect() {
    if (const std::scoped_lock lock(mutex_); retired_.empty()) return;
    const Operation operation(*this);
    Fence fence = 0;
    for (Retired& retired : retired_) {
        if (retired.fence == 0 && fence == 0) fence = submit([](Batches::Batch&) {}).value_or(0);
        if (retired.fence == 0) retired.fence = fence;
    }
    std::erase_if(retired_, [this](const Retired& retired) {
        return retired.fence != 0 && batches_.is_done(retired.fence, false).value_or(true);
    });
}

Result<Texture> VulkanGraphics::borrow(VkImage image, const ImageSpec& spec, VkImageLayout resting, bool is_programs) {
    auto borrowed = std::make_shared<VulkanImage>(*this, shared_from_this(), spec, resting);
    VERGENCE_TRY(borrowed->borrow(image, is_programs));
    return borrowed;
}

Result<Texture> VulkanGraphics::create_image(const ImageSpec& spec) {
    VERGENCE_TRY(check_size(spec));
    collect();  // For a program that makes and drops images with no frames in between.
    auto image = std::make_shared<VulkanImage>(*this, shared_from_this(), spec, attachment_layout(spec.format));
    VERGENCE_TRY(image->allocate());
    const Operation operation(*this);
    VERGENCE_TRY(
        submit([&](Batches::Batch& batch) { image->transition(batch, VK_IMAGE_LAYOUT_UNDEFINED, image->resting()); }));
    return image;
}

Result<> VulkanGraphics::change_layouts(std::span<VulkanImage* const> images, VkImageLayout layout, bool back) {
    const Operation operation(*this);
    VERGENCE_TRY(submit([&](Batches::Batch& batch) {
        for (VulkanImage* image : images)
            image->transition(batch, back ? layout : image->resting(), back ? image->resting() : layout);
    }));
    return {};
}

/// One that the GPU is done with, first in the image's list and large enough for all of it.
Result<ImageObjects::Staging*> VulkanGraphics::idle_staging(VulkanImage& image) {
    auto& all = image.staging();
    const auto oldest = std::ranges::min_element(all, {}, &ImageObjects::Staging::ticket);
    bool is_idle = false;
    if (oldest != all.end())
        VERGENCE_TRY(store(batches_.is_done(oldest->ticket, all.size() == most_staging_buffers), is_idle));
    ImageObjects::Staging& chosen = is_idle ? *oldest : all.emplace_back();
    std::swap(chosen, all.front());
    VERGENCE_TRY(all.front().buffer.reserve(context_, byte_count(image.spec().size)));
    return &all.front();
}

Result<> VulkanGraphics::upload(GpuImage& image, const Pixels& pixels) {
    const Operation operation(*this);
    return fill(as_vulkan(image), pixels.rgba);
}

Result<> VulkanGraphics::fill(VulkanImage& image, std::span<const std::uint8_t> rgba) {
    ImageObjects::Staging* staging = nullptr;
    VERGENCE_TRY(store(idle_staging(image), staging));
    std::memcpy(staging->buffer.bytes().data(), rgba.data(), rgba.size());
    const auto record = [&](Batches::Batch& batch) {
        const VkBufferImageCopy region = whole_image(image.spec().size);
        image.transition(batch, VK_IMAGE_LAYOUT_UNDEFINED, copy_target);
        vkCmdCopyBufferToImage(batch.commands, staging->buffer.buffer(), image.handle(), copy_target, 1, &region);
        image.transition(batch, copy_target, image.resting());
    };
    return store(submit(record), staging->ticket);
}

Result<> VulkanGraphics::start_reading(GpuImage& image) {
    VulkanImage& source = as_vulkan(image);
    const Operation operation(*this);
    ImageObjects::Staging* staging = nullptr;
    VERGENCE_TRY(store(idle_staging(source), staging));
    const auto record = [&](Batches::Batch& batch) {
        const VkBufferImageCopy region = whole_image(image.spec().size);
        source.transition(batch, source.resting(), copy_source);
        vkCmdCopyImageToBuffer(batch.commands, source.handle(), copy_source, staging->buffer.buffer(), 1, &region);
        source.transition(batch, copy_source, source.resting());
        const VkMemoryBarrier to_host{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(batch.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host,
                             0, nullptr, 0, nullptr);
    };
    return store(submit(record), staging->ticket);
}

Result<bool> VulkanGraphics::finish_reading(GpuImage& image, Pixels& pixels, bool wait) {
    const ImageObjects::Staging& staging = as_vulkan(image).staging().front();
    if (auto done = has_passed(staging.ticket, wait); !done || !*done) return done;
    pixels.size = image.spec().size;
    pixels.rgba.resize(byte_count(pixels.size));
    std::memcpy(pixels.rgba.data(), staging.buffer.bytes().data(), pixels.rgba.size());
    return true;
}

/// `command` copies or resolves a `Region`.
template <class Region, class Command>
Result<> VulkanGraphics::transfer(const Attachments& source, const Attachments& target, const Command& command) {
    VulkanImage& from = as_vulkan(*source.color);
    VulkanImage& to = as_vulkan(*target.color);
    const Region region{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, source.layer, 1},
                        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, target.layer, 1},
                        .extent = {to.spec().size.width, to.spec().size.height, 1}};
    const Operation operation(*this);
    VERGENCE_TRY(submit([&](Batches::Batch& batch) {
        from.transition(batch, from.resting(), copy_source);
        to.transition(batch, to.resting(), copy_target);
        command(batch.commands, from.handle(), copy_source, to.handle(), copy_target, 1, &region);
        from.transition(batch, copy_source, from.resting());
        to.transition(batch, copy_target, to.resting());
    }));
    return {};
}

Result<> VulkanGraphics::copy(GpuImage& source, std::uint32_t layer, GpuImage& target) {
    return transfer<VkImageCopy>({&source, nullptr, layer}, {&target}, vkCmdCopyImage);
}

Result<> VulkanGraphics::resolve(const Attachments& multisampled, const Attachments& shown) {
    return transfer<VkImageResolve>(multisampled, shown, vkCmdResolveImage);
}

Result<> VulkanGraphics::gather_textures(std::span<const Draw> draws) {
    if (!white_) {
        auto white =
            std::make_unique<VulkanImage>(*this, nullptr, ImageSpec{{1, 1}}, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        VERGENCE_TRY(white->allocate());
        VERGENCE_TRY(fill(*white, std::array<std::uint8_t, 4>{255, 255, 255, 255}));
        white_ = std::move(white);
    }
    sampled_.clear();
    sets_.clear();
    for (const Draw& draw : draws) {
        VulkanImage& texture = draw.texture != nullptr ? as_vulkan(*draw.texture) : *white_;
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
        const MeshConstants constants = constants_of(draw, is_plain(target.format));
        vkCmdSetViewport(batch.commands, 0, 1, &viewport);
        vkCmdSetScissor(batch.commands, 0, 1, &scissor);
        vkCmdPushConstants(batch.commands, pipeline_.layout(), mesh_stages, 0, sizeof constants, &constants);
        vkCmdBindDescriptorSets(batch.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.layout(), 0, 1, &sets_[i], 0,
                                nullptr);
        vkCmdDraw(batch.commands, static_cast<std::uint32_t>(draw.triangles.size()), 1, 0, 0);
    }
}

Result<> VulkanGraphics::draw(const Pass& pass, std::span<const Draw> draws) {
    VulkanImage& color = as_vulkan(*pass.target.color);
    VulkanImage* const depth = pass.depth != DepthTest::none ? &as_vulkan(*pass.target.depth) : nullptr;
    const ImageSpec& spec = color.spec();
    const Operation operation(*this);
    const auto built =
        pipeline_.get({vulkan::to_vulkan(spec.format),
                       depth != nullptr ? vulkan::to_vulkan(depth->spec().format) : VK_FORMAT_UNDEFINED,
                       static_cast<VkSampleCountFlagBits>(spec.samples), pass.clear.has_value(), pass.depth});
    if (!built) return fail(built.error());
    const auto framebuffer = color.framebuffer((*built)->pass, pass.target.layer, depth);
    if (!framebuffer) return fail(framebuffer.error());
    VERGENCE_TRY(gather_textures(draws));

    const glm::vec4 clear = pass.clear.value_or(glm::vec4(0.0F));
    const VkClearValue clear_value{.color = {{clear.r, clear.g, clear.b, clear.a}}};
    const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      .renderPass = (*built)->pass,
                                      .framebuffer = *framebuffer,
                                      .renderArea = to_vulkan(Rect{.size = spec.size}),
                                      .clearValueCount = 1,
                                      .pClearValues = &clear_value};
    const auto record_pass = [&](Batches::Batch& batch) {
        constexpr VkImageLayout sampling = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
        constexpr VkImageLayout drawing = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        for (VulkanImage* texture : sampled_) texture->transition(batch, texture->resting(), sampling);
        color.transition(batch, pass.clear && spec.layers == 1 ? VK_IMAGE_LAYOUT_UNDEFINED : color.resting(), drawing);
        if (depth != nullptr) depth->transition(batch, depth->resting(), depth->resting());

        vkCmdBeginRenderPass(batch.commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdBindPipeline(batch.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, (*built)->pipeline);
        if (pass.clear_depth) {
            const VkClearAttachment value{VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil = {*pass.clear_depth}}};
            const VkClearRect everywhere{begin.renderArea, 0, 1};
            vkCmdClearAttachments(batch.commands, 1, &value, 1, &everywhere);
        }
        record(batch, spec, draws);
        vkCmdEndRenderPass(batch.commands);

        if (depth != nullptr) depth->transition(batch, depth->resting(), depth->resting());
        color.transition(batch, drawing, color.resting());
        for (VulkanImage* texture : sampled_) texture->transition(batch, sampling, texture->resting());
    };
    std::size_t vertex_bytes = 0;
    for (const Draw& draw : draws) vertex_bytes += draw.triangles.size_bytes();
    VERGENCE_TRY(submit(record_pass, vertex_bytes));
    return {};
}

}  // namespace vergence::detail::vulkan

namespace vergence::vulkan {

using namespace detail;
using namespace detail::vulkan;

QueueLock QueueLock::of(std::mutex& mutex) {
    QueueLock lock = of<std::mutex>(mutex);
    lock.is_held = [&mutex] { return is_held_by_this_thread(mutex); };
    return lock;
}

Result<Graphics> adopt(const Handles& handles, const QueueLock& queue_lock) {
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
    return make_shared_until_exit<VulkanGraphics>(handles, queue_lock);
}

Result<Texture> wrap(const Graphics& graphics, const ProgramImage& image) {
    if (!graphics || graphics->traits().api != GraphicsApi::vulkan)
        return fail(ErrorCode::invalid_argument, "a Vulkan image needs Vulkan graphics");
    const auto format = from_vulkan(image.format);
    if (!format || is_depth(*format)) {
        return fail(ErrorCode::invalid_argument, "the image must be R8G8B8A8, B8G8R8A8 or R16G16B16A16_SFLOAT");
    }
    if (image.image == VK_NULL_HANDLE || byte_count(image.size) == 0 || image.layout == VK_IMAGE_LAYOUT_UNDEFINED) {
        return fail(ErrorCode::invalid_argument, "the image needs a handle, a size and a layout");
    }
    return static_cast<VulkanGraphics&>(*graphics).borrow(image.image, {image.size, *format}, image.layout, true);
}

}  // namespace vergence::vulkan
