#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <vergence/vulkan.hpp>

#include "graphics/vulkan/functions.hpp"

namespace vergence::detail::vulkan {

using namespace vergence::vulkan;

Result<> check(VkResult result, const char* call);

std::vector<VkPhysicalDevice> gpus_of(VkInstance instance);
VkPhysicalDeviceProperties properties_of(VkPhysicalDevice gpu);
std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice gpu);
std::optional<std::uint32_t> graphics_family(VkPhysicalDevice gpu);

/// For instances, and for devices on a GPU.
std::vector<std::string> offered_extensions();
std::vector<std::string> offered_extensions(VkPhysicalDevice gpu);

/// Owns one of a device's objects.
template <class Handle, auto Destroy>
class Owner {
public:
    Owner() = default;
    Owner(Owner&& other) noexcept : device_(other.device_), handle_(std::exchange(other.handle_, Handle{})) {}
    Owner& operator=(Owner&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owner() {
        if (handle_ != Handle{}) Destroy(device_, handle_, nullptr);
    }

    /// For the `vkCreate...` call that makes it.
    Handle* receive(VkDevice device) {
        *this = {};
        device_ = device;
        return &handle_;
    }

    operator Handle() const { return handle_; }
    const Handle* address() const { return &handle_; }

private:
    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_{};
};

using Memory = Owner<VkDeviceMemory, vkFreeMemory>;

/// The device, and its queue under the program's lock.
class Context {
public:
    Context(const Handles& handles, QueueLock queue_lock);

    const Handles& handles() const { return handles_; }
    VkDevice device() const { return handles_.device; }
    VkQueue queue() const { return queue_; }
    const VkPhysicalDeviceProperties& properties() const { return properties_; }

    Result<Memory> allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                            VkMemoryPropertyFlags preferred) const;

    /// False, and nothing to undo, if this thread has the lock already.
    bool lock_queue() const;
    void unlock_queue() const;

    /// The queue must be locked.
    Result<> submit(VkCommandBuffer commands, VkFence done) const;

    /// As `check`, and notes a lost GPU, so that it is reported even if this result is not.
    Result<> check_queue(VkResult result, const char* call) const;

    /// Fails for good once the GPU is lost.
    Result<> ready() const;

private:
    Handles handles_;
    QueueLock queue_lock_;
    mutable std::atomic<std::thread::id> holder_;         ///< Of the lock, if it was taken here.
    mutable std::atomic<const char*> lost_in_ = nullptr;  ///< The call that told of it.
    VkQueue queue_ = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties_{};
    VkPhysicalDeviceMemoryProperties memory_{};
};

/// Memory that both sides reach, mapped for as long as it lives.
class HostBuffer {
public:
    /// Grows to at least `size` bytes, losing its content if it has to.
    Result<> reserve(const Context& context, std::size_t size);

    VkBuffer buffer() const { return buffer_; }
    std::span<std::byte> bytes() const { return bytes_; }

private:
    Memory memory_;
    Owner<VkBuffer, vkDestroyBuffer> buffer_;
    std::span<std::byte> bytes_;
};

}  // namespace vergence::detail::vulkan
