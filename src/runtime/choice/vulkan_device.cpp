#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

#include "base/try.hpp"
#include "graphics/vulkan/context.hpp"
#include "graphics/vulkan/runtime_needs.hpp"
#include "platform/process_exit.hpp"
#include "runtime/choice/choice.hpp"

namespace vergence::vulkan {

using namespace detail;
using namespace detail::vulkan;
namespace vk = detail::vulkan;

namespace {

using Names = std::vector<std::string>;

/// The program's own, as Vulkan takes them.
Result<std::vector<const char*>> require(const Names& required, const Names& offered) {
    std::vector<const char*> names;
    for (const std::string& name : required) {
        if (std::ranges::count(offered, name) == 0) {
            return fail(ErrorCode::missing_interface,
                        fmt::format("the Vulkan driver lacks {}; update the driver", name));
        }
        names.push_back(name.c_str());
    }
    return names;
}

VkPhysicalDeviceFeatures available_of(const VkPhysicalDeviceFeatures& wanted, VkPhysicalDevice gpu) {
    using Flags = std::array<VkBool32, sizeof(VkPhysicalDeviceFeatures) / sizeof(VkBool32)>;
    VkPhysicalDeviceFeatures offered{};
    vk::vkGetPhysicalDeviceFeatures(gpu, &offered);
    Flags both{};
    std::ranges::transform(std::bit_cast<Flags>(wanted), std::bit_cast<Flags>(offered), both.begin(), std::bit_and{});
    return std::bit_cast<VkPhysicalDeviceFeatures>(both);
}

}  // namespace

Requirements Requirements::ask(RuntimeKind kind) {
    Requirements needs;
    auto runtime = ask_vulkan_needs(kind);
    if (!runtime || !store(runtime->instance_extensions(), needs.asked_of_instance_)) return {};

    // A runtime names its GPU only within an instance. One of our own lets the connection end here.
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    needs.add_to(info);
    VkInstance instance = VK_NULL_HANDLE;
    if (vk::vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) return {};
    const auto gpu = runtime->gpu(instance);
    if (gpu && store(runtime->device_extensions(*gpu), needs.asked_of_device_)) needs.gpu_ = identity_of(*gpu);
    runtime.reset();
    vk::vkDestroyInstance(instance, nullptr);
    return needs;
}

struct Device::Owned {
    Handles handles;
    VkPhysicalDeviceFeatures features{};
    VkQueue queue = VK_NULL_HANDLE;
    std::mutex queue_mutex;

    ~Owned() {
        if (queue != VK_NULL_HANDLE) vk::vkQueueWaitIdle(queue);
        if (handles.device != VK_NULL_HANDLE) vk::vkDestroyDevice(handles.device, nullptr);
        if (handles.instance != VK_NULL_HANDLE) vk::vkDestroyInstance(handles.instance, nullptr);
    }

    Result<> create_instance(const DeviceOptions& options, Requirements& needs) {
        const auto extensions = require(options.instance_extensions, offered_extensions());
        if (!extensions) return fail(extensions.error());

        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .pApplicationName = options.name.c_str(),
                                            .pEngineName = "Vergence",
                                            .apiVersion = VK_API_VERSION_1_2};
        VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(extensions->size()),
                                  .ppEnabledExtensionNames = extensions->data()};
        needs.add_to(info);
        return check(vk::vkCreateInstance(&info, nullptr, &handles.instance), "vkCreateInstance");
    }

    Result<> create_device(const DeviceOptions& options, Requirements& needs) {
        const auto extensions = require(options.device_extensions, offered_extensions(handles.gpu));
        if (!extensions) return fail(extensions.error());
        handles.queue_family = *graphics_family(handles.gpu);
        features = available_of(options.wanted_features, handles.gpu);

        const VkPhysicalDeviceMultiviewFeatures multiview{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES,

                                                          .multiview = VK_TRUE};
        const float priority = 1.0F;
        const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = handles.queue_family,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
        VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &multiview,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queues,
                                .enabledExtensionCount = static_cast<std::uint32_t>(extensions->size()),
                                .ppEnabledExtensionNames = extensions->data(),
                                .pEnabledFeatures = &features};
        needs.add_to(info, handles.gpu);
        VERGENCE_TRY(check(vk::vkCreateDevice(handles.gpu, &info, nullptr, &handles.device), "vkCreateDevice"));
        vk::vkGetDeviceQueue(handles.device, handles.queue_family, 0, &queue);
        return {};
    }
};

Result<Device> Device::create(const DeviceOptions& options) {
    const auto owned = make_shared_until_exit<Owned>();
    Requirements needs = Requirements::ask(options.runtime);
    VERGENCE_TRY(owned->create_instance(options, needs));
    VERGENCE_TRY(store(needs.gpu(owned->handles.instance), owned->handles.gpu));
    VERGENCE_TRY(owned->create_device(options, needs));

    QueueLock lock = QueueLock::of(owned->queue_mutex);
    lock.unlock = [owned] { owned->queue_mutex.unlock(); };  // This is what keeps the device alive for the graphics.
    return adopt(owned->handles, lock).map([&](Graphics graphics) { return Device(owned, std::move(graphics)); });
}

Device::Device(std::shared_ptr<Owned> owned, Graphics graphics)
    : owned_(std::move(owned)), graphics_(std::move(graphics)) {}

const Handles& Device::handles() const { return owned_->handles; }
const VkPhysicalDeviceFeatures& Device::features() const { return owned_->features; }
VkQueue Device::queue() const { return owned_->queue; }
std::mutex& Device::queue_mutex() const { return owned_->queue_mutex; }

}  // namespace vergence::vulkan
