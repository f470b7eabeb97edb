#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include <gmock/gmock.h>

#include <vergence/vulkan.hpp>

#include "openxr/spy.hpp"
#include "session/program.hpp"
#include "support/monado.hpp"

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

// A Vulkan instance and device that the program creates itself.
namespace test {
namespace {

using namespace vergence;
using testing::Contains;
using testing::Not;
using vulkan::Requirements;

enum class Forgets { nothing, device, both };

/// It passes its create-infos through the requirements, unless it forgets to.
class OwnDevice {
public:
    explicit OwnDevice(Requirements needs = {}, Forgets forgets = Forgets::nothing) {
        const VkApplicationInfo application{
            .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
            .apiVersion = forgets == Forgets::both ? VK_API_VERSION_1_1 : VK_API_VERSION_1_0};
        VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                      .pApplicationInfo = &application};
        if (forgets != Forgets::both) needs.add_to(instance);
        EXPECT_EQ(vkCreateInstance(&instance, nullptr, &handles.instance), VK_SUCCESS);
        handles.gpu = must(needs.gpu(handles.instance));

        const float priority = 1.0F;
        const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        VkDeviceCreateInfo device{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue};
        if (forgets == Forgets::nothing) needs.add_to(device, handles.gpu);
        EXPECT_EQ(vkCreateDevice(handles.gpu, &device, nullptr, &handles.device), VK_SUCCESS);
    }
    OwnDevice(const OwnDevice&) = delete;
    OwnDevice& operator=(const OwnDevice&) = delete;
    ~OwnDevice() {
        vkDestroyDevice(handles.device, nullptr);
        vkDestroyInstance(handles.instance, nullptr);
    }

    Result<Session> open(const vulkan::QueueLock& lock = {}) const {
        return Session::open({.graphics = must(vulkan::adopt(handles, lock)), .runtime = RuntimeKind::openxr});
    }

    vulkan::Handles handles;
};

std::vector<std::string> extensions_of(const auto& info) {
    return {info.ppEnabledExtensionNames, info.ppEnabledExtensionNames + info.enabledExtensionCount};
}

/// The library draws the picture, on the adopted device.
void expect_a_picture(Session& session) {
    Overlay overlay = must(session.add_overlay("magenta", {.anchor = Anchor::head}));
    must(overlay.show(filled({4, 4}, {255, 0, 255, 255})));
    session.scene().set_paused(true);
    for (int attempt = 0; attempt < 100; ++attempt) {
        for (int frame = 0; frame < 5; ++frame) must(session.next_frame().value().submit());
        if (close_to(color_at(monado::screenshot(), {0.25F, 0.5F}), {255, 0, 255}, 2)) return;
    }
    ADD_FAILURE() << "no picture came";
}

TEST(Adoption, CreateInfosKeepWhatTheProgramPutInThem) {
    Requirements needs = Requirements::ask();
    EXPECT_FALSE(needs.from_runtime());
    const std::array own{"VK_KHR_surface", "VK_KHR_external_memory_capabilities"};
    const VkApplicationInfo application{.pApplicationName = "Mine", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance{
        .pApplicationInfo = &application, .enabledExtensionCount = 2, .ppEnabledExtensionNames = own.data()};
    for (int twice = 0; twice < 2; ++twice) needs.add_to(instance);
    EXPECT_STREQ(instance.pApplicationInfo->pApplicationName, "Mine");
    EXPECT_EQ(instance.pApplicationInfo->apiVersion, VK_API_VERSION_1_3);
    for (const char* name : {own[0], own[1], "VK_KHR_external_fence_capabilities"}) {
        EXPECT_THAT(extensions_of(instance), Contains(name).Times(1));
    }

    const OwnDevice made(needs);
    const VkPhysicalDeviceVulkan12Features newer{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkDeviceCreateInfo device{.pNext = &newer};
    needs.add_to(device, made.handles.gpu);
    EXPECT_EQ(device.pNext, &newer);
    EXPECT_THAT(extensions_of(device), Contains("VK_KHR_external_memory_fd"));
    EXPECT_THAT(extensions_of(device), Not(Contains("VK_KHR_timeline_semaphore")));

    const VkPhysicalDeviceMultiviewFeatures other{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES};
    device = {.pNext = &other};
    for (int twice = 0; twice < 2; ++twice) needs.add_to(device, made.handles.gpu);
    const auto& added = *static_cast<const VkPhysicalDeviceTimelineSemaphoreFeatures*>(device.pNext);
    EXPECT_TRUE(added.timelineSemaphore);
    EXPECT_EQ(added.pNext, &other);
}

TEST(Adoption, HandlesThatCannotServeAreRefused) {
    const OwnDevice good;
    const OwnDevice other;
    EXPECT_TRUE(fails_with(Requirements().gpu(VK_NULL_HANDLE), ErrorCode::invalid_argument, "instance first"));
    EXPECT_TRUE(fails_with(vulkan::adopt({}), ErrorCode::invalid_argument, "all needed"));
    auto [instance, gpu, device, family, index] = good.handles;
    EXPECT_TRUE(
        fails_with(vulkan::adopt({instance, other.handles.gpu, device}), ErrorCode::invalid_argument, "instance"));
    EXPECT_TRUE(fails_with(vulkan::adopt({instance, gpu, device, 99}), ErrorCode::invalid_argument, "queue"));
    EXPECT_TRUE(fails_with(vulkan::adopt(good.handles, {.lock = [] {}}), ErrorCode::invalid_argument, "both"));
}

TEST(Adoption, MonadoIsAskedOnceAndItsAnswerHoldsNoConnection) {
    REPLACE_XR(xrGetVulkanDeviceExtensionsKHR, [](auto, auto, auto, std::uint32_t capacity, auto count, char* text) {
        constexpr std::string_view names = "VK_KHR_maintenance1 VK_NO_such_thing";
        *count = names.size() + 1;
        if (capacity != 0) names.copy(text, capacity);
        return XR_SUCCESS;
    });
    const Requirements needs = Requirements::ask();
    EXPECT_EQ(Spy::calls("xrDestroyInstance"), 1);
    Spy::reset();
    EXPECT_TRUE(needs.from_runtime());

    const OwnDevice device(needs);
    EXPECT_EQ(Spy::calls("xrCreateInstance"), 0);
    EXPECT_THAT(needs.device_extensions(device.handles.gpu), Contains("VK_KHR_maintenance1"));
    EXPECT_THAT(needs.device_extensions(device.handles.gpu), Not(Contains("VK_NO_such_thing")));
    EXPECT_THAT(Requirements().device_extensions(device.handles.gpu), Not(Contains("VK_KHR_maintenance1")));
    Session session = must(device.open());
    expect_a_picture(session);
}

TEST(Adoption, MonadoRefusesADeviceWithoutAnExtensionOrOnTheWrongGpu) {
    EXPECT_TRUE(
        fails_with(OwnDevice({}, Forgets::both).open(), ErrorCode::missing_interface, "instance was made without"));
    const OwnDevice plain({}, Forgets::device);
    EXPECT_TRUE(fails_with(plain.open(), ErrorCode::missing_interface, "made without VK_KHR_external_memory_fd"));

    // Another instance's handle for a GPU is another handle, which is all that the library can go by.
    const OwnDevice device;
    REPLACE_XR(xrGetVulkanGraphicsDeviceKHR, [&](auto, auto, auto, auto, VkPhysicalDevice* gpu) {
        *gpu = plain.handles.gpu;
        return XR_SUCCESS;
    });
    EXPECT_TRUE(fails_with(device.open(), ErrorCode::wrong_gpu, "start the runtime first"));
    EXPECT_EQ(Spy::calls("xrCreateSession"), 0);

    Spy::reset();
    Session session = must(device.open());
    expect_a_picture(session);
}

TEST(Adoption, MonadoGetsTheQueueUnderTheProgramsLockAndIsNeverWaitedForUnderIt) {
    std::atomic<int> depth = 0;
    const auto held = [&](int expected) {
        return [&depth, expected](auto real, auto... arguments) {
            EXPECT_EQ(depth, expected);
            return real(arguments...);
        };
    };
    REPLACE_XR(xrCreateSession, held(1));
    REPLACE_XR(xrCreateSwapchain, held(1));
    REPLACE_XR(xrEnumerateSwapchainImages, held(1));
    REPLACE_XR(xrBeginFrame, held(1));
    REPLACE_XR(xrAcquireSwapchainImage, held(1));
    REPLACE_XR(xrReleaseSwapchainImage, held(1));
    REPLACE_XR(xrEndFrame, held(1));
    REPLACE_XR(xrDestroySwapchain, held(1));
    REPLACE_XR(xrDestroySession, held(1));
    REPLACE_XR(xrWaitFrame, held(0));
    REPLACE_XR(xrWaitSwapchainImage, held(0));

    const OwnDevice device;
    std::optional<Session> session = must(device.open({[&] { EXPECT_EQ(++depth, 1); }, [&] { --depth; }}));
    while (!session->next_frame().value().stereo()) ASSERT_LT(Spy::calls("xrWaitFrame"), 3000);

    // Another thread submits one frame and drops the next, and holds the last past the end of the session.
    std::async(std::launch::async, [frame = session->next_frame()]() mutable { must(frame->submit()); }).get();
    std::thread([frame = session->next_frame()] {}).join();
    std::optional<Frame> last = session->next_frame();
    EXPECT_NE(last->stereo(), nullptr);
    session.reset();
    EXPECT_EQ(Spy::calls("xrDestroySession"), 0);
    std::thread([&] { last.reset(); }).join();

    EXPECT_EQ(depth, 0);
    EXPECT_EQ(Spy::calls("xrDestroySession"), 1);
    EXPECT_EQ(Spy::calls("xrEndFrame"), Spy::calls("xrWaitFrame"));
    Spy::reset();
}

}  // namespace
}  // namespace test
