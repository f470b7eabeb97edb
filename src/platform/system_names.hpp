#pragma once

/// What other libraries call by another name on each system.
namespace vergence::detail::system_names {

extern const bool is_linux;

extern const char* const vulkan_loader;
extern const char* const vulkan_driver;  ///< What to install, for a message.

/// OpenXR's way from `ClockReading::native` to its own time.
extern const char* const openxr_time_extension;
extern const char* const openxr_time_function;

}  // namespace vergence::detail::system_names
