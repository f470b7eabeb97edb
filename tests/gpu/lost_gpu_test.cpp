#include <set>

#include <execinfo.h>
#include <gtest/gtest.h>

#include "mock_gpu.hpp"
#include "session/program.hpp"

namespace test {
namespace {

using namespace vergence;

/// A short visit with a new device and a new session, which ends at the first failure. The validation layer fails the
/// test if it leaves an object behind.
Result<> visit(const Room& room) {
    SessionOptions options{.stereo = {.depth = DepthTarget::provided}};
    room.choose(options);
    const auto device = vulkan::Device::create({.runtime = RuntimeKind::simulator});
    if (!device) return fail(device.error());
    options.graphics = device->graphics();
    auto session = Session::open(options);
    if (!session) return fail(session.error());
    Overlay overlay = must(session->add_overlay("panel"));
    must(session->transitions().fade_to({0, 0, 0, 0.5F}, {}));

    for (std::uint32_t drawn = 0; drawn < 6;) {
        std::optional<Frame> frame = session->next_frame();
        if (!frame) return fail(ErrorCode::runtime_lost, "the session ended");
        const bool was_lost = mock_gpu().is_lost;
        if (!frame->views().empty()) ++drawn;
        // The second picture has another size, so that the first is retired.
        if (drawn == 1 || drawn == 2) {
            if (auto shown = overlay.show(card_pixels({8 * drawn, 8})); !shown) return shown;
        }
        if (drawn == 2) must(session->scene().set_options({.resolution_scale = 0.5F}));
        if (auto sent = frame->submit(); !sent) return sent;
        if (was_lost) return fail(ErrorCode::call_order, "a frame was submitted as if the GPU were not lost");
    }
    mock_gpu().fault = nullptr;  // Nothing is left to report a failure to.
    return {};
}

/// Where in the library a call comes from.
std::vector<void*> call_stack() {
    std::vector<void*> stack(64);
    stack.resize(static_cast<std::size_t>(backtrace(stack.data(), static_cast<int>(stack.size()))));
    return stack;
}

/// Visits again and again. Each time the first call that `suits` and has not failed yet gives `fault`.
int fail_each_in_turn(const Room& room, VkResult fault, const std::function<bool(std::string_view)>& suits) {
    std::set<std::vector<void*>> tried;
    while (true) {
        std::string_view failed;
        mock_gpu().fault = [&](std::string_view call) {
            if (!failed.empty() || !suits(call) || !tried.insert(call_stack()).second) return VK_SUCCESS;
            failed = call;
            return fault;
        };
        const Result<> outcome = visit(room);
        mock_gpu().fault = nullptr;
        if (failed.empty()) {
            must(outcome);
            std::cout << tried.size() << " places\n";
            return static_cast<int>(tried.size());
        }
        const bool could_go_on = outcome && fault != VK_ERROR_DEVICE_LOST;
        if (!could_go_on) {
            EXPECT_TRUE(fails_with(outcome, ErrorCode::graphics_failed)) << failed << ", place " << tried.size();
        }
    }
}

bool is_allocation(std::string_view call) { return call == "vkAllocateMemory"; }

TEST(LostGpu, AtAnyCallItIsAnErrorAndANewDeviceWorks) {
    EXPECT_GT(fail_each_in_turn(*simulated_room(), VK_ERROR_DEVICE_LOST, [](auto) { return true; }), 30);
}

/// Sessions take longer there, so these are only the calls for which Vulkan names that error.
TEST(LostGpu, OnMonadoItIsAnErrorAndANewDeviceWorks) {
    const auto can_lose = [](std::string_view call) { return call == "vkQueueSubmit" || call == "vkWaitForFences"; };
    EXPECT_GT(fail_each_in_turn(*monado_room(), VK_ERROR_DEVICE_LOST, can_lose), 5);
}

TEST(FullGpu, AtAnyAllocationItIsAnErrorOrSmallerTargets) {
    EXPECT_GT(fail_each_in_turn(*simulated_room(), VK_ERROR_OUT_OF_DEVICE_MEMORY, is_allocation), 5);
}

TEST(FullGpu, OnMonadoItIsAnErrorOrSmallerTargets) {
    EXPECT_GT(fail_each_in_turn(*monado_room(), VK_ERROR_OUT_OF_DEVICE_MEMORY, is_allocation), 3);
}

}  // namespace
}  // namespace test
