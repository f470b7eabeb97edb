#pragma once

#include <filesystem>

#include "platform/shared_library.hpp"

/// Where OpenVR keeps its files on this system.
namespace vergence::detail {

/// The folder of `openvrpaths.vrpath`, the file that says where SteamVR is.
std::filesystem::path openvr_registry_folder();

/// Valve's openvr_api, which finds the runtime and loads it. It is never taken from the working folder.
/// `runtime_folder` is SteamVR's, and may be empty. The error says where to put the library.
Result<SharedLibrary> open_openvr_library(const std::filesystem::path& runtime_folder);

}  // namespace vergence::detail
