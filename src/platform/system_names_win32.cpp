#include "platform/system_names.hpp"

namespace vergence::detail::system_names {

const bool is_linux = false;
const char* const vulkan_loader = "vulkan-1.dll";
const char* const vulkan_driver = "your GPU's newest driver, which brings vulkan-1.dll";
const char* const openxr_time_extension = "XR_KHR_win32_convert_performance_counter_time";
const char* const openxr_time_function = "xrConvertWin32PerformanceCounterToTimeKHR";

}  // namespace vergence::detail::system_names
