// Preloaded into the command, this plants the fault that PLANTED_FAULT names in the SteamVR mock or in the driver.

#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include "openvr/mock/steamvr.hpp"

namespace {

bool is_planted(std::string_view fault) {
    const char* wanted = std::getenv("PLANTED_FAULT");
    return wanted != nullptr && wanted == fault;
}

[[gnu::constructor]] void plant() {
    steamvr::World& world = steamvr::world();
    if (is_planted("swapped eyes")) std::swap(world.eyes[0].pose, world.eyes[1].pose);
    if (const char* model = std::getenv("PLANTED_MODEL")) {
        world.devices[0].texts[vr::Prop_ModelNumber_String] = model;
        world.devices[0].texts[vr::Prop_SerialNumber_String] = "LHR-0A1B2C3D";
        world.devices[1].texts[vr::Prop_SerialNumber_String] = "LHR-FFEE0011";
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] void vkCmdClearAttachments(VkCommandBuffer commands, std::uint32_t count,
                                                                     const VkClearAttachment* values,
                                                                     std::uint32_t rect_count,
                                                                     const VkClearRect* rects) {
    std::vector<VkClearRect> given(rects, rects + rect_count);
    for (VkClearRect& rect : given) rect.baseArrayLayer = is_planted("one layer") ? 0 : rect.baseArrayLayer;
    reinterpret_cast<PFN_vkCmdClearAttachments>(dlsym(RTLD_NEXT, "vkCmdClearAttachments"))(commands, count, values,
                                                                                           rect_count, given.data());
}
