#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <vergence/vulkan.hpp>

namespace vergence::detail::vulkan {

using namespace vergence::vulkan;

/// A runtime's side of `Requirements`. It holds a connection, and is dropped before the instance that it was shown.
class RuntimeNeeds {
public:
    virtual ~RuntimeNeeds() = default;

    virtual Result<std::vector<std::string>> instance_extensions() const = 0;
    virtual Result<VkPhysicalDevice> gpu(VkInstance instance) const = 0;
    virtual Result<std::vector<std::string>> device_extensions(VkPhysicalDevice gpu) const = 0;
};

/// The same in every instance. Two drivers can serve one GPU, so it names the driver too.
std::vector<std::uint8_t> identity_of(VkPhysicalDevice gpu);

/// Whether it was made with those of a runtime's extensions that the driver has. Vulkan does not list them, so only
/// ones with functions are seen. Ask before the runtime is shown the instance: Monado calls them unchecked.
Result<> check_instance(VkInstance instance, std::span<const std::string> extensions);

/// The same for a device, and whether it is on the headset's GPU.
Result<> check_device(const Handles& handles, VkPhysicalDevice headset_gpu, std::span<const std::string> extensions);

}  // namespace vergence::detail::vulkan
