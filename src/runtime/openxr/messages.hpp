#pragma once

#include <string>
#include <string_view>

#include <openxr/openxr.h>

/// What the runtime, the loader and API layers say through XR_EXT_debug_utils. They speak on any thread and under
/// their own locks, so it is kept until `log_messages`. A process has one instance, and so one store.
namespace vergence::detail::openxr {

/// For a new instance's messenger.
XrDebugUtilsMessengerCreateInfoEXT start_messages();

/// Each is logged once for an instance. What is said of a call is only `info`: whoever made it gets its result.
void log_messages();

/// The error that was last told on this thread, if it was about `call`. Otherwise empty.
std::string take_complaint(std::string_view call);

}  // namespace vergence::detail::openxr
