#include "platform/system_names.hpp"

namespace vergence::detail::system_names {

const char* const vulkan_loader = "libvulkan.so.1";
const char* const openxr_time_extension = "XR_KHR_convert_timespec_time";
const char* const openxr_time_function = "xrConvertTimespecTimeToTimeKHR";

}  // namespace vergence::detail::system_names
