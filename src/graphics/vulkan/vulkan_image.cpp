#include "graphics/vulkan/vulkan_image.hpp"

#include <algorithm>
#include <bit>

#include "base/try.hpp"
#include "graphics/vulkan/vulkan_graphics.hpp"

namespace vergence::detail::vulkan {
namespace {

/// In the order of `PixelFormat`.
constexpr std::array formats{VK_FORMAT_R8G8B8A8_SRGB,  VK_FORMAT_B8G8R8A8_SRGB,       VK_FORMAT_R8G8B8A8_UNORM,
                             VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_D32_SFLOAT,
                             VK_FORMAT_D16_UNORM,      VK_FORMAT_D32_SFLOAT_S8_UINT,  VK_FORMAT_D24_UNORM_S8_UINT};

VkImageUsageFlags usage_of(const ImageSpec& spec) {
    constexpr VkImageUsageFlags shared =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return shared |
           (is_depth(spec.format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

}  // namespace

VkFormat to_vulkan(PixelFormat format) { return formats[static_cast<std::size_t>(format)]; }

std::optional<PixelFormat> from_vulkan(VkFormat format) {
    const auto found = std::ranges::find(formats, format);
    if (found == formats.end()) return std::nullopt;
    return static_cast<PixelFormat>(found - formats.begin());
}

VkImageLayout attachment_layout(PixelFormat format) {
    return is_depth(format) ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                            : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

VulkanImage::VulkanImage(VulkanGraphics& owner, Graphics keep_alive, const ImageSpec& spec, VkImageLayout resting)
    : GpuImage(spec), owner_(owner), keep_alive_(std::move(keep_alive)), context_(owner.context()), resting_(resting) {}

VulkanImage::~VulkanImage() {
    if (!keep_alive_) return;  // The device is going, and is idle.
    owner_.retire(std::move(objects_), is_programs_ ? std::optional(last_use_) : std::nullopt);
}

const GraphicsDevice& VulkanImage::device() const { return owner_; }

Result<> VulkanImage::allocate() {
    VkDevice device = context_.device();
    const VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = spec().plain_view ? VkImageCreateFlags{VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT} : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = to_vulkan(spec().format),
        .extent = {spec().size.width, spec().size.height, 1},
        .mipLevels = 1,
        .arrayLayers = spec().layers,
        .samples = static_cast<VkSampleCountFlagBits>(spec().samples),
        .usage = usage_of(spec())};
    VERGENCE_TRY(check(vkCreateImage(device, &info, nullptr, objects_.image.receive(device)), "vkCreateImage"));

    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, objects_.image, &needs);
    auto memory = context_.allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    if (!memory) return fail(memory.error());
    objects_.memory = std::move(*memory);
    VERGENCE_TRY(check(vkBindImageMemory(device, objects_.image, objects_.memory, 0), "vkBindImageMemory"));
    return borrow(objects_.image);
}

Result<> VulkanImage::borrow(VkImage image, bool is_programs) {
    is_programs_ = is_programs;
    image_ = image;
    return create_view(objects_.program_view, program_format(), 0, spec().layers);
}

Image VulkanImage::image() const {
    return {std::bit_cast<std::uint64_t>(image_), std::bit_cast<std::uint64_t>(*objects_.program_view.address()),
            program_format(), spec().layers, spec().samples};
}

VkFormat VulkanImage::program_format() const {
    if (!spec().plain_view) return to_vulkan(spec().format);
    return to_vulkan(spec().format == PixelFormat::bgra8_srgb ? PixelFormat::bgra8_plain : PixelFormat::rgba8_plain);
}

VkImageSubresourceRange VulkanImage::range(std::uint32_t first_layer, std::uint32_t layers) const {
    VkImageAspectFlags aspect = is_depth(spec().format) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    if (has_stencil(spec().format)) aspect |= VK_IMAGE_ASPECT_STENCIL_BIT;
    return {aspect, 0, 1, first_layer, layers};
}

void VulkanImage::transition(const Batches::Batch& batch, VkImageLayout from, VkImageLayout to) {
    last_use_ = batch.ticket;
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = image_,
                                       .subresourceRange = range(0, spec().layers)};
    vkCmdPipelineBarrier(batch.commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
}

Result<> VulkanImage::create_view(View& view, VkFormat format, std::uint32_t first_layer, std::uint32_t layers) const {
    VkDevice device = context_.device();
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image_,
                                     .viewType = layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = range(first_layer, layers)};
    return check(vkCreateImageView(device, &info, nullptr, view.receive(device)), "vkCreateImageView");
}

Result<VkImageView> VulkanImage::layer_view(std::uint32_t layer) {
    View& view = objects_.layer_views[layer];
    if (view == VK_NULL_HANDLE) VERGENCE_TRY(create_view(view, to_vulkan(spec().format), layer, 1));
    return *view.address();
}

Result<VkFramebuffer> VulkanImage::framebuffer(VkRenderPass pass, std::uint32_t layer, VulkanImage* depth) {
    std::array<VkImageView, 2> views{};
    VERGENCE_TRY(store(layer_view(layer), views[0]));
    if (depth != nullptr) VERGENCE_TRY(store(depth->layer_view(layer), views[1]));
    for (const ImageObjects::Framebuffer& known : objects_.framebuffers) {
        if (known.layer == layer && known.depth == views[1]) return *known.handle.address();
    }

    VkDevice device = context_.device();
    const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                       .renderPass = pass,
                                       .attachmentCount = depth != nullptr ? 2U : 1U,
                                       .pAttachments = views.data(),
                                       .width = spec().size.width,
                                       .height = spec().size.height,
                                       .layers = 1};
    ImageObjects::Framebuffer made{layer, views[1]};
    VERGENCE_TRY(
        check(vkCreateFramebuffer(device, &info, nullptr, made.handle.receive(device)), "vkCreateFramebuffer"));
    return *objects_.framebuffers.emplace_back(std::move(made)).handle.address();
}

Result<VkDescriptorSet> VulkanImage::as_texture(VkDescriptorSetLayout layout, std::uint32_t layer) {
    VkDescriptorSet& set = sets_[layer];
    if (set != VK_NULL_HANDLE) return set;
    const auto view = layer_view(layer);
    if (!view) return fail(view.error());

    VkDevice device = context_.device();
    if (objects_.pool == VK_NULL_HANDLE) {
        const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, max_layers};
        const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = max_layers,
                                              .poolSizeCount = 1,
                                              .pPoolSizes = &size};
        VERGENCE_TRY(check(vkCreateDescriptorPool(device, &info, nullptr, objects_.pool.receive(device)),
                           "vkCreateDescriptorPool"));
    }
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = objects_.pool,
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &layout};
    VERGENCE_TRY(check(vkAllocateDescriptorSets(device, &info, &set), "vkAllocateDescriptorSets"));

    const VkDescriptorImageInfo picture{.imageView = *view, .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                     .pImageInfo = &picture};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
    return set;
}

}  // namespace vergence::detail::vulkan

namespace vergence::vulkan {

using namespace detail;
using namespace detail::vulkan;

NativeImage native(const Image& image) {
    return {std::bit_cast<VkImage>(image.handle), std::bit_cast<VkImageView>(image.view),
            static_cast<VkFormat>(image.format), static_cast<VkSampleCountFlagBits>(image.samples)};
}

}  // namespace vergence::vulkan
