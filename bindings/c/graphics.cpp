#include "values.hpp"

#ifdef VERGENCE_WITH_OPENGL
#include <vergence/opengl.hpp>
#endif
#ifdef VERGENCE_WITH_VULKAN
#include <vergence/vulkan.hpp>
#endif

using namespace vergence;
using namespace vergence::c;

vg_result vg_graphics_destroy(vg_graphics graphics) {
    return call(__func__, [&] { destroy(graphics); });
}

vg_result vg_texture_destroy(vg_texture texture) {
    return call(__func__, [&] { destroy(texture); });
}

vg_result vg_opengl_current_context(vg_clip_space clip_space, vg_graphics* graphics) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_OPENGL
        create(graphics, [&] { return current_opengl_context(c::clip_space(clip_space)); });
#else
lacks("OpenGL");
#endif
    });
}

vg_result vg_opengl_wrap_texture(vg_graphics graphics, uint32_t name, vg_extent size, vg_texture* texture) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_OPENGL
        create(texture, [&] { return must(opengl::wrap(*get(graphics), opengl::ProgramTexture{name, from_c(size)})); });
#else
lacks("OpenGL");
#endif
    });
}

vg_result vg_opengl_wrap_framebuffer(vg_graphics graphics, uint32_t name, vg_extent size, vg_texture* texture) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_OPENGL
        create(texture,
               [&] { return must(opengl::wrap(*get(graphics), opengl::ProgramFramebuffer{name, from_c(size)})); });
#else
lacks("OpenGL");
#endif
    });
}

vg_result vg_vulkan_extensions(vg_runtime runtime, void* gpu, const char* const** names, uint32_t* count) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_VULKAN
        thread_local std::vector<std::string> texts;
        thread_local std::vector<const char*> pointers;
        required(names);
        required(count);
        const auto needs = vulkan::Requirements::ask(c::runtime(runtime));
        texts =
            gpu != nullptr ? needs.device_extensions(static_cast<VkPhysicalDevice>(gpu)) : needs.instance_extensions();
        pointers.clear();
        for (const std::string& name : texts) pointers.push_back(name.c_str());
        *names = pointers.data();
        *count = static_cast<std::uint32_t>(pointers.size());
#else
lacks("Vulkan");
#endif
    });
}

vg_result vg_vulkan_gpu(vg_runtime runtime, void* instance, void** gpu) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_VULKAN
        if (instance == nullptr) refuse("the instance is null");
        required(gpu) = must(vulkan::Requirements::ask(c::runtime(runtime)).gpu(static_cast<VkInstance>(instance)));
#else
lacks("Vulkan");
#endif
    });
}

vg_result vg_vulkan_adopt(const vg_vulkan_handles* handles, vg_graphics* graphics) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_VULKAN
        const vg_vulkan_handles given = read(handles);
        if (given.instance == nullptr || given.gpu == nullptr || given.device == nullptr)
            refuse("a Vulkan handle is null");
        if ((given.lock_queue == nullptr) != (given.unlock_queue == nullptr))
            refuse("give both of the queue's functions, or neither");
        vulkan::QueueLock lock;
        if (given.lock_queue != nullptr)
            lock = {[given] { given.lock_queue(given.user); }, [given] { given.unlock_queue(given.user); }};
        const vulkan::Handles adopted{static_cast<VkInstance>(given.instance), static_cast<VkPhysicalDevice>(given.gpu),
                                      static_cast<VkDevice>(given.device), given.queue_family, given.queue_index};
        create(graphics, [&] { return must(vulkan::adopt(adopted, lock)); });
#else
lacks("Vulkan");
#endif
    });
}

vg_result vg_vulkan_create_device(vg_runtime runtime, vg_vulkan_handles* handles, vg_graphics* graphics) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_VULKAN
        create(graphics, [&] {
            const vulkan::Device device = must(vulkan::Device::create({.runtime = c::runtime(runtime)}));
            const vulkan::Handles& own = device.handles();
            if (handles != nullptr) {
                write(vg_vulkan_handles{0, own.queue_family, own.queue_index, own.instance, own.gpu, own.device,
                                        [](void* mutex) { static_cast<std::mutex*>(mutex)->lock(); },
                                        [](void* mutex) { static_cast<std::mutex*>(mutex)->unlock(); },
                                        &device.queue_mutex()},
                      handles);
            }
            return device.graphics();
        });
#else
lacks("Vulkan");
#endif
    });
}

vg_result vg_vulkan_wrap(vg_graphics graphics, uint64_t image, int32_t format, vg_extent size, int32_t layout,
                         vg_texture* texture) {
    return call(__func__, [&] {
#ifdef VERGENCE_WITH_VULKAN
        if (image == 0) refuse("the image is null");
        const vulkan::ProgramImage own{reinterpret_cast<VkImage>(image), static_cast<VkFormat>(format), from_c(size),
                                       static_cast<VkImageLayout>(layout)};
        create(texture, [&] { return must(vulkan::wrap(*get(graphics), own)); });
#else
lacks("Vulkan");
#endif
    });
}
