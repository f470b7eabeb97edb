#include "platform/system_names.hpp"

namespace vergence::detail::system_names {

const bool is_linux = true;
const char* const vulkan_loader = "libvulkan.so.1";
const char* const vulkan_driver = "your GPU's driver, or Mesa's (mesa-vulkan-drivers)";
const char* const openxr_time_extension = "XR_KHR_convert_timespec_time";
const char* const openxr_time_function = "xrConvertTimespecTimeToTimeKHR";

}  // namespace vergence::detail::system_names
