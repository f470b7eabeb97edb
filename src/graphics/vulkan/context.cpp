#include "graphics/vulkan/context.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/try.hpp"
#include "platform/shared_library.hpp"
#include "platform/system_names.hpp"

namespace vergence::detail::vulkan {
namespace {

std::string describe(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of GPU memory; try a lower resolution or fewer samples";
    case VK_ERROR_DEVICE_LOST: return "the GPU was reset or removed; VR needs a new device and a new session";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return fmt::format("no Vulkan 1.1 driver was found; install {}", system_names::vulkan_driver);
    default: return fmt::format("Vulkan error {}", static_cast<int>(result));
    }
}

/// Runs Vulkan's two-call idiom: `call(&count, items)`.
template <class T, class Call>
std::vector<T> enumerate(Call call) {
    std::uint32_t count = 0;
    call(&count, nullptr);
    std::vector<T> items(count);
    call(&count, items.data());
    items.resize(count);
    return items;
}

std::vector<std::string> names_of(const std::vector<VkExtensionProperties>& extensions) {
    std::vector<std::string> names;
    names.reserve(extensions.size());
    for (const VkExtensionProperties& extension : extensions) names.emplace_back(extension.extensionName);
    return names;
}

}  // namespace

void* loader_function(const char* name) {
    static const auto loader = SharedLibrary::open(system_names::vulkan_loader);
    return loader ? loader->find(name) : nullptr;
}

Result<> check(VkResult result, const char* call) {
    if (result >= VK_SUCCESS) return {};
    return fail(ErrorCode::graphics_failed, fmt::format("{} failed: {}", call, describe(result)));
}

std::vector<VkPhysicalDevice> gpus_of(VkInstance instance) {
    return enumerate<VkPhysicalDevice>([instance](auto... list) { vkEnumeratePhysicalDevices(instance, list...); });
}

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice gpu) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(gpu, &properties);
    return properties;
}

std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice gpu) {
    return enumerate<VkQueueFamilyProperties>(
        [gpu](auto... list) { vkGetPhysicalDeviceQueueFamilyProperties(gpu, list...); });
}

std::optional<std::uint32_t> graphics_family(VkPhysicalDevice gpu) {
    const auto families = queue_families(gpu);
    for (std::uint32_t index = 0; index < families.size(); ++index) {
        if ((families[index].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) return index;
    }
    return std::nullopt;
}

std::vector<std::string> offered_extensions() {
    return names_of(enumerate<VkExtensionProperties>(
        [](auto... list) { vkEnumerateInstanceExtensionProperties(nullptr, list...); }));
}

std::vector<std::string> offered_extensions(VkPhysicalDevice gpu) {
    return names_of(enumerate<VkExtensionProperties>(
        [gpu](auto... list) { vkEnumerateDeviceExtensionProperties(gpu, nullptr, list...); }));
}

Context::Context(const Handles& handles, QueueLock queue_lock) : handles_(handles), queue_lock_(std::move(queue_lock)) {
    vkGetDeviceQueue(handles.device, handles.queue_family, handles.queue_index, &queue_);
    vkGetPhysicalDeviceProperties(handles.gpu, &properties_);
    vkGetPhysicalDeviceMemoryProperties(handles.gpu, &memory_);
}

Result<Memory> Context::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                                 VkMemoryPropertyFlags preferred) const {
    for (const VkMemoryPropertyFlags flags : {required | preferred, required}) {
        for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
            if ((needs.memoryTypeBits >> type & 1U) == 0) continue;
            if ((memory_.memoryTypes[type].propertyFlags & flags) != flags) continue;
            const VkMemoryAllocateInfo info{
                .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type};
            Memory memory;
            VERGENCE_TRY(
                check(vkAllocateMemory(device(), &info, nullptr, memory.receive(device())), "vkAllocateMemory"));
            return memory;
        }
    }
    return fail(ErrorCode::graphics_failed, "the GPU has no memory of the kind that is needed");
}

bool Context::lock_queue() const {
    if (!queue_lock_.lock || holder_ == std::this_thread::get_id()) return false;
    if (queue_lock_.is_held && queue_lock_.is_held()) return false;
    queue_lock_.lock();
    holder_ = std::this_thread::get_id();
    return true;
}

void Context::unlock_queue() const {
    holder_ = std::thread::id();
    queue_lock_.unlock();
}

Result<> Context::submit(VkCommandBuffer commands, VkFence done) const {
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    return check_queue(vkQueueSubmit(queue_, 1, &info, done), "vkQueueSubmit");
}

Result<> Context::check_queue(VkResult result, const char* call) const {
    if (result == VK_ERROR_DEVICE_LOST) lost_in_ = call;
    return check(result, call);
}

Result<> Context::ready() const {
    const char* const call = lost_in_;
    return call != nullptr ? check(VK_ERROR_DEVICE_LOST, call) : Result<>{};
}

Result<> HostBuffer::reserve(const Context& context, std::size_t size) {
    if (size <= bytes_.size()) return {};
    size = std::max({size, 2 * bytes_.size(), std::size_t{64} << 10});
    bytes_ = {};

    VkDevice device = context.device();
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = size,
                                  .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    VERGENCE_TRY(check(vkCreateBuffer(device, &info, nullptr, buffer_.receive(device)), "vkCreateBuffer"));

    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device, buffer_, &needs);
    auto memory = context.allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                   VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    if (!memory) return fail(memory.error());
    memory_ = std::move(*memory);
    VERGENCE_TRY(check(vkBindBufferMemory(device, buffer_, memory_, 0), "vkBindBufferMemory"));

    void* mapped = nullptr;
    VERGENCE_TRY(check(vkMapMemory(device, memory_, 0, size, 0, &mapped), "vkMapMemory"));
    bytes_ = {static_cast<std::byte*>(mapped), size};
    return {};
}

}  // namespace vergence::detail::vulkan
