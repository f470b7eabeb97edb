#include <algorithm>
#include <array>
#include <iterator>
#include <span>

#include <fmt/core.h>

#include "base/try.hpp"
#include "graphics/vulkan/context.hpp"
#include "graphics/vulkan/runtime_needs.hpp"
#include "platform/system_names.hpp"

namespace vergence::detail::vulkan {
namespace {

using Names = std::vector<std::string>;

/// Runtimes share images and synchronisation with their compositor through these.
constexpr std::array sharing_prefixes{"VK_KHR_external_",
                                      "VK_KHR_dedicated_allocation",
                                      "VK_KHR_get_memory_requirements2",
                                      "VK_KHR_get_physical_device_properties2",
                                      "VK_KHR_image_format_list",
                                      "VK_KHR_timeline_semaphore"};

/// An instance or a device has the function only if it was made with the extension.
struct Telltale {
    const char* extension;
    const char* function;
};
constexpr std::array<Telltale, 13> telltales{{
    {"VK_KHR_get_physical_device_properties2", "vkGetPhysicalDeviceProperties2KHR"},
    {"VK_KHR_external_memory_capabilities", "vkGetPhysicalDeviceExternalBufferPropertiesKHR"},
    {"VK_KHR_external_semaphore_capabilities", "vkGetPhysicalDeviceExternalSemaphorePropertiesKHR"},
    {"VK_KHR_external_fence_capabilities", "vkGetPhysicalDeviceExternalFencePropertiesKHR"},
    {"VK_KHR_external_memory_fd", "vkGetMemoryFdKHR"},
    {"VK_KHR_external_semaphore_fd", "vkGetSemaphoreFdKHR"},
    {"VK_KHR_external_fence_fd", "vkGetFenceFdKHR"},
    {"VK_KHR_external_memory_win32", "vkGetMemoryWin32HandleKHR"},
    {"VK_KHR_external_semaphore_win32", "vkGetSemaphoreWin32HandleKHR"},
    {"VK_KHR_external_fence_win32", "vkGetFenceWin32HandleKHR"},
    {"VK_KHR_get_memory_requirements2", "vkGetImageMemoryRequirements2KHR"},
    {"VK_KHR_bind_memory2", "vkBindImageMemory2KHR"},
    {"VK_KHR_timeline_semaphore", "vkWaitSemaphoresKHR"},
}};

bool contains(const auto& names, std::string_view name) { return std::ranges::find(names, name) != names.end(); }

/// Of what is `offered`: all that the runtime asks for, and that runtimes usually use. A runtime's list is not
/// binding, since Monado's names extensions that it can do without.
Names choose_extensions(Names offered, const Names& asked_for) {
    std::erase_if(offered, [&](const std::string& name) {
        return !contains(asked_for, name) &&
               std::ranges::none_of(sharing_prefixes, [&](auto prefix) { return name.starts_with(prefix); });
    });
    return offered;
}

/// 0 for one that cannot serve. A headset is most likely plugged into the discrete one.
int rank(VkPhysicalDevice gpu) {
    const VkPhysicalDeviceProperties properties = properties_of(gpu);
    if (properties.apiVersion < VK_API_VERSION_1_1 || !graphics_family(gpu)) return 0;
    switch (properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
    default: return 2;
    }
}

/// Points `info` at a list of its own extensions and `wanted`, which is kept in `names` and `pointers`.
void extend(auto& info, Names wanted, Names& names, std::vector<const char*>& pointers) {
    for (const char* own : std::span(info.ppEnabledExtensionNames, info.enabledExtensionCount)) {
        if (!contains(wanted, own)) wanted.emplace_back(own);
    }
    names = std::move(wanted);
    pointers.resize(names.size());
    std::ranges::transform(names, pointers.begin(), &std::string::c_str);
    info.enabledExtensionCount = static_cast<std::uint32_t>(pointers.size());
    info.ppEnabledExtensionNames = pointers.data();
}

/// Absent if the chain has no say on it.
std::optional<bool> timeline_feature(const void* chain) {
    for (const auto* link = static_cast<const VkBaseInStructure*>(chain); link != nullptr; link = link->pNext) {
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES) {
            return reinterpret_cast<const VkPhysicalDeviceTimelineSemaphoreFeatures*>(link)->timelineSemaphore != 0;
        }
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES) {
            return reinterpret_cast<const VkPhysicalDeviceVulkan12Features*>(link)->timelineSemaphore != 0;
        }
    }
    return std::nullopt;
}

Result<> check_extensions(std::string_view what, std::span<const std::string> needed, const Names& offered,
                          auto look_up) {
    for (const auto [extension, function] : telltales) {
        if (!contains(needed, extension) || !contains(offered, extension) || look_up(function) != nullptr) continue;
        return fail(ErrorCode::missing_interface,
                    fmt::format("the program's Vulkan {} was made without {}, which the runtime needs; pass its "
                                "create-info through vulkan::Requirements, with the extension's features on",
                                what, extension));
    }
    return {};
}

}  // namespace

std::vector<std::uint8_t> identity_of(VkPhysicalDevice gpu) {
    VkPhysicalDeviceIDProperties ids{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &ids};
    vkGetPhysicalDeviceProperties2(gpu, &properties);
    std::vector<std::uint8_t> identity(std::begin(ids.deviceUUID), std::end(ids.deviceUUID));
    std::ranges::copy(ids.driverUUID, std::back_inserter(identity));
    return identity;
}

Result<> check_instance(VkInstance instance, std::span<const std::string> extensions) {
    return check_extensions("instance", extensions, offered_extensions(),
                            [&](const char* function) { return vkGetInstanceProcAddr(instance, function); });
}

Result<> check_device(const Handles& handles, VkPhysicalDevice headset_gpu, std::span<const std::string> extensions) {
    if (headset_gpu != handles.gpu) {
        return fail(ErrorCode::wrong_gpu,
                    fmt::format("the headset is on {}, but the program draws with {}; start the runtime first, then "
                                "the program",
                                properties_of(headset_gpu).deviceName, properties_of(handles.gpu).deviceName));
    }
    return check_extensions("device", extensions, offered_extensions(handles.gpu),
                            [&](const char* function) { return vkGetDeviceProcAddr(handles.device, function); });
}

}  // namespace vergence::detail::vulkan

namespace vergence::vulkan {

using namespace detail;
using namespace detail::vulkan;

Names Requirements::instance_extensions() const { return choose_extensions(offered_extensions(), asked_of_instance_); }

Result<VkPhysicalDevice> Requirements::gpu(VkInstance instance) const {
    if (instance == VK_NULL_HANDLE) return fail(ErrorCode::invalid_argument, "create the Vulkan instance first");
    std::vector<VkPhysicalDevice> gpus = gpus_of(instance);
    std::erase_if(gpus, [](VkPhysicalDevice gpu) { return rank(gpu) == 0; });
    if (gpus.empty()) {
        return fail(ErrorCode::graphics_failed,
                    std::string("no GPU has Vulkan 1.1; install ") + detail::system_names::vulkan_driver);
    }
    const auto headsets = from_runtime() ? std::ranges::find(gpus, gpu_, identity_of) : gpus.end();
    return headsets != gpus.end() ? *headsets : *std::ranges::max_element(gpus, {}, rank);
}

Names Requirements::device_extensions(VkPhysicalDevice gpu) const {
    return choose_extensions(offered_extensions(gpu), asked_of_device_);
}

void Requirements::add_to(VkInstanceCreateInfo& info) {
    extend(info, instance_extensions(), for_instance_.names, for_instance_.pointers);
    application_ = info.pApplicationInfo != nullptr ? *info.pApplicationInfo
                                                    : VkApplicationInfo{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO};
    application_.apiVersion = std::max(application_.apiVersion, VK_API_VERSION_1_1);
    info.pApplicationInfo = &application_;
}

void Requirements::add_to(VkDeviceCreateInfo& info, VkPhysicalDevice gpu) {
    // A GPU that offers timeline semaphores has the feature, and runtimes that ask for one use the other. If the
    // program keeps the feature off the extension stays off too, since that can be seen when such a runtime is met.
    constexpr std::string_view timelines = "VK_KHR_timeline_semaphore";
    const std::optional<bool> programs_choice = timeline_feature(info.pNext);
    Names wanted = device_extensions(gpu);
    if (!programs_choice.value_or(true)) std::erase(wanted, timelines);
    extend(info, std::move(wanted), for_device_.names, for_device_.pointers);
    if (programs_choice.has_value() || !contains(for_device_.names, timelines)) return;
    timelines_ = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, const_cast<void*>(info.pNext),
                  VK_TRUE};
    info.pNext = &timelines_;
}

}  // namespace vergence::vulkan
