#include "mock_gpu.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include <vergence/session.hpp>

namespace test {
namespace {

MockGpu gpu;
std::map<VkFence, std::uint64_t> submission_of;
std::deque<std::uint64_t> queued_by_frame;
VkQueue last_queue = VK_NULL_HANDLE;
thread_local int frame_calls = 0;

struct InsideFrameCall {
    InsideFrameCall() { ++frame_calls; }
    ~InsideFrameCall() { --frame_calls; }
};

void wait_for(std::uint64_t submission) {
    if (frame_calls > 0) ++gpu.stalls;
    gpu.finished = submission;
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* infos, VkFence fence) {
    if (gpu.is_lost) return VK_ERROR_DEVICE_LOST;
    last_queue = queue;
    submission_of[fence] = ++gpu.queued;
    return vkQueueSubmit(queue, count, infos, fence);
}

VkResult wait(VkDevice device, std::uint32_t count, const VkFence* fences, VkBool32 all, std::uint64_t timeout) {
    if (gpu.is_lost) return VK_ERROR_DEVICE_LOST;
    if (const std::uint64_t submission = submission_of[*fences]; submission > gpu.finished) {
        if (timeout == 0) return VK_TIMEOUT;
        wait_for(submission);
    }
    return vkWaitForFences(device, count, fences, all, UINT64_MAX);
}

VkResult wait_idle(VkQueue queue) {
    wait_for(gpu.queued);
    last_queue = VK_NULL_HANDLE;
    const VkResult result = vkQueueWaitIdle(queue);
    return gpu.is_lost ? VK_ERROR_DEVICE_LOST : result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
    gpu.is_lost = false;
    return vkCreateDevice(physical, info, allocator, device);
}

template <auto Function>
struct Hook;

template <class... Arguments, VkResult (*Function)(Arguments...)>
struct Hook<Function> {
    static inline std::string_view name;

    static VkResult call(Arguments... arguments) {
        const VkResult fault = gpu.fault ? gpu.fault(name) : VK_SUCCESS;
        if (fault == VK_SUCCESS) return Function(arguments...);
        if (name == "vkEndCommandBuffer") Function(arguments...);  // Recording ends, whatever the result.
        if (fault == VK_ERROR_DEVICE_LOST) {
            gpu.is_lost = true;
            if (last_queue != VK_NULL_HANDLE) vkQueueWaitIdle(last_queue);  // A lost GPU uses nothing any more.
        }
        return fault;
    }
};

template <auto Function>
std::pair<const std::string_view, void*> hook(std::string_view name) {
    Hook<Function>::name = name;
    return {name, reinterpret_cast<void*>(&Hook<Function>::call)};
}

#define PLAIN(function) hook<function>(#function)
const std::map<std::string_view, void*> hooks{hook<submit>("vkQueueSubmit"),
                                              hook<wait>("vkWaitForFences"),
                                              hook<wait_idle>("vkQueueWaitIdle"),
                                              hook<create_device>("vkCreateDevice"),
                                              PLAIN(vkAllocateCommandBuffers),
                                              PLAIN(vkAllocateDescriptorSets),
                                              PLAIN(vkAllocateMemory),
                                              PLAIN(vkBeginCommandBuffer),
                                              PLAIN(vkBindBufferMemory),
                                              PLAIN(vkBindImageMemory),
                                              PLAIN(vkCreateBuffer),
                                              PLAIN(vkCreateCommandPool),
                                              PLAIN(vkCreateDescriptorPool),
                                              PLAIN(vkCreateDescriptorSetLayout),
                                              PLAIN(vkCreateFence),
                                              PLAIN(vkCreateFramebuffer),
                                              PLAIN(vkCreateGraphicsPipelines),
                                              PLAIN(vkCreateImage),
                                              PLAIN(vkCreateImageView),
                                              PLAIN(vkCreatePipelineLayout),
                                              PLAIN(vkCreateRenderPass),
                                              PLAIN(vkCreateSampler),
                                              PLAIN(vkCreateShaderModule),
                                              PLAIN(vkEndCommandBuffer),
                                              PLAIN(vkMapMemory),
                                              PLAIN(vkResetFences)};

}  // namespace

MockGpu& mock_gpu() { return gpu; }

// The linker sends calls here; see CMakeLists.txt.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void* __real_dlsym(void* library, const char* name);
extern "C" void* __wrap_dlsym(void* library, const char* name) {
    const auto found = hooks.find(name);
    return found != hooks.end() ? found->second : __real_dlsym(library, name);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

std::optional<vergence::Frame> real_next_frame(vergence::Session*) asm("__real__ZN8vergence7Session10next_frameEv");
std::optional<vergence::Frame> next_frame(vergence::Session*) asm("__wrap__ZN8vergence7Session10next_frameEv");
vergence::Result<> real_submit_frame(vergence::Frame*) asm("__real__ZN8vergence5Frame6submitEv");
vergence::Result<> submit_frame(vergence::Frame*) asm("__wrap__ZN8vergence5Frame6submitEv");

std::optional<vergence::Frame> next_frame(vergence::Session* session) {
    ++gpu.frames;
    queued_by_frame.push_back(gpu.queued);
    if (queued_by_frame.size() > MockGpu::lag) {
        gpu.finished = std::max(gpu.finished, queued_by_frame.front());
        queued_by_frame.pop_front();
    }
    const InsideFrameCall inside;
    return real_next_frame(session);
}

vergence::Result<> submit_frame(vergence::Frame* frame) {
    const InsideFrameCall inside;
    return real_submit_frame(frame);
}

}  // namespace test
