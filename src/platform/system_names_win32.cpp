#include "platform/system_names.hpp"

namespace vergence::detail::system_names {

const char* const vulkan_loader = "vulkan-1.dll";
const char* const openxr_time_extension = "XR_KHR_win32_convert_performance_counter_time";
const char* const openxr_time_function = "xrConvertWin32PerformanceCounterToTimeKHR";

}  // namespace vergence::detail::system_names
