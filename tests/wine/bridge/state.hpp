// What the bridge keeps beside the Linux runtime's sessions and swapchains.
#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "graphics.hpp"
#include "linux_device.hpp"

namespace bridge {

struct Session {
    std::unique_ptr<LinuxDevice> device;  // null if headless
    std::unique_ptr<Graphics> graphics;   // likewise
    std::mutex queue_mutex;               // for the device's queue, which the program does not know of
};

struct Swapchain {
    Session* session;
    Shape shape;
    std::vector<XrSwapchainImageVulkanKHR> linux_images;
    std::vector<std::unique_ptr<Image>> images;  // the program's, with the same indices
    std::deque<uint32_t> acquired;               // oldest first
    bool waited = false;                         // for the oldest
};

template <class Handle, class Object>
class Registry {
public:
    void add(Handle handle, std::unique_ptr<Object> object) {
        const std::lock_guard lock(mutex_);
        objects_[handle] = std::move(object);
    }

    Object& operator[](Handle handle) {
        const std::lock_guard lock(mutex_);
        const auto found = objects_.find(handle);
        require(found != objects_.end(), XR_ERROR_HANDLE_INVALID);
        return *found->second;
    }

    void remove_if(auto predicate) {
        const std::lock_guard lock(mutex_);
        std::erase_if(objects_, [&](const auto& entry) { return predicate(*entry.second); });
    }

private:
    std::mutex mutex_;
    std::map<Handle, std::unique_ptr<Object>> objects_;
};

// Never destroyed: Linux destructors run after the Windows side has shut down.
inline auto& sessions = *new Registry<XrSession, Session>;
inline auto& swapchains = *new Registry<XrSwapchain, Swapchain>;

}  // namespace bridge
