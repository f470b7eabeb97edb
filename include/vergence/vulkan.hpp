#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

#include <vergence/error.hpp>
#include <vergence/graphics.hpp>
#include <vergence/runtime_kind.hpp>

/// The Vulkan binding.
///
/// Target images arrive in `VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL` or `..._DEPTH_STENCIL_ATTACHMENT_OPTIMAL`, with
/// no defined content, and must be left in that layout. Draw them on the queue that the session was given.
namespace vergence::vulkan {

/// What VR needs of an instance and a device that the program creates itself. Either merge the lists into your own, or
/// pass your create-infos through `add_to`. It holds no connection, so it can be kept or dropped at any time.
class Requirements {
public:
    /// What runtimes usually need: the extensions for sharing memory, semaphores and fences. It does not contact
    /// the runtime.
    Requirements() = default;

    /// Those, and what the runtime says. If none answers, only those: the device then serves one that starts later.
    static Requirements ask(RuntimeKind kind = RuntimeKind::automatic);

    /// Whether a runtime answered.
    bool from_runtime() const { return !gpu_.empty(); }

    /// Both lists hold only what the driver has.
    std::vector<std::string> instance_extensions() const;
    std::vector<std::string> device_extensions(VkPhysicalDevice gpu) const;

    /// The headset's; failing that the one that a headset is most likely on. The instance must be of Vulkan 1.1.
    [[nodiscard]] Result<VkPhysicalDevice> gpu(VkInstance instance) const;

    /// Adds the extensions that are missing, and raises the version to 1.1. `info` then points into this object.
    void add_to(VkInstanceCreateInfo& info);

    /// Adds the extensions that are missing, and turns on timeline semaphores. If your `pNext` chain has that feature,
    /// turn it on there yourself. `info` then points into this object.
    void add_to(VkDeviceCreateInfo& info, VkPhysicalDevice gpu);

private:
    struct ExtensionList {
        std::vector<std::string> names;
        std::vector<const char*> pointers;
    };

    std::vector<std::string> asked_of_instance_;
    std::vector<std::string> asked_of_device_;
    std::vector<std::uint8_t> gpu_;  ///< Its UUID and its driver's.

    ExtensionList for_instance_;
    ExtensionList for_device_;
    VkApplicationInfo application_{};
    VkPhysicalDeviceTimelineSemaphoreFeatures timelines_{};
};

/// A Vulkan 1.1 device with a graphics queue.
struct Handles {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice gpu = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;
    std::uint32_t queue_index = 0;
};

/// Held whenever Vergence or the runtime may use the queue. Leave it empty if only one thread does; a frame can then be
/// submitted only on the thread that asked for it.
///
/// Destroying an overlay or a texture never takes it. Other calls may, unless `is_held` says that the caller has it.
struct QueueLock {
    std::function<void()> lock;
    std::function<void()> unlock;
    /// Whether the calling thread has the lock. It may be empty, and a recursive lock has no need of it.
    std::function<bool()> is_held{};

    /// The mutex must outlive the graphics.
    template <class Mutex>
    static QueueLock of(Mutex& mutex) {
        return {[&mutex] { mutex.lock(); }, [&mutex] { mutex.unlock(); }};
    }
    /// The same, with `is_held` where the system can tell, as Linux with glibc can.
    static QueueLock of(std::mutex& mutex);
};

/// Uses the program's own device, which must outlive the result and every session that is given it.
[[nodiscard]] Result<Graphics> adopt(const Handles& handles, const QueueLock& queue_lock = {});

struct DeviceOptions {
    std::string name = "Vergence";
    RuntimeKind runtime = RuntimeKind::automatic;  ///< Who is asked which GPU and extensions it needs.
    std::vector<std::string> instance_extensions{};
    std::vector<std::string> device_extensions{};
    VkPhysicalDeviceFeatures wanted_features{};  ///< Turned on where the GPU has them. Multiview always is.
};

/// A device for programs that have none yet, made to the runtime's `Requirements`.
class Device {
public:
    [[nodiscard]] static Result<Device> create(const DeviceOptions& options = {});

    /// For `SessionOptions::graphics`. It keeps the device alive.
    const Graphics& graphics() const { return graphics_; }

    const Handles& handles() const;
    const VkPhysicalDeviceFeatures& features() const;  ///< The ones that are on.
    VkQueue queue() const;

    /// Hold it around your own use of `queue()` if another thread waits for or submits frames.
    std::mutex& queue_mutex() const;

private:
    struct Owned;
    Device(std::shared_ptr<Owned> owned, Graphics graphics);

    std::shared_ptr<Owned> owned_;
    Graphics graphics_;
};

struct NativeImage {
    VkImage image;
    VkImageView view;
    VkFormat format;
    VkSampleCountFlagBits samples;
};

NativeImage native(const Image& image);

/// One of the program's own single-sampled colour images. An 8-bit one holds sRGB-encoded colour, whether its format
/// is `_SRGB` or `_UNORM`; a half-float one holds linear colour.
struct ProgramImage {
    VkImage image = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;  ///< R8G8B8A8, B8G8R8A8 or R16G16B16A16_SFLOAT.
    Extent size;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;  ///< Vergence leaves it in this one, and reads it from this one.
};

/// To be mirrored into, the image needs colour-attachment usage; for an overlay, sampled usage. Destroy the result
/// before the image; the image can then be destroyed at once.
[[nodiscard]] Result<Texture> wrap(const Graphics& graphics, const ProgramImage& image);

}  // namespace vergence::vulkan
