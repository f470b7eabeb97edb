#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include <vulkan/vulkan_core.h>

namespace test {

/// Stands between the library and the driver. The program's own Vulkan calls, and the runtime's, go past it.
/// Its queue is late: work counts as done only `lag` frames after it was queued, or once it has been waited for.
struct MockGpu {
    static constexpr std::uint64_t lag = 2;

    std::uint64_t frames = 0;
    std::uint64_t queued = 0;    ///< Submissions so far.
    std::uint64_t finished = 0;  ///< Those that the library may take to be done.
    int stalls = 0;              ///< Waits for unfinished work inside `next_frame` or `submit`.

    /// Asked before each call that can fail, by its name. A result other than success is given in place of the call.
    std::function<VkResult(std::string_view call)> fault;

    /// As on a real GPU, submitting and waiting fail from then on. A new device ends it.
    bool is_lost = false;
};

MockGpu& mock_gpu();

}  // namespace test
