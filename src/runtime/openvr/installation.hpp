#pragma once

#include <filesystem>

namespace vergence::detail::openvr {

/// Where SteamVR is, by the rules of Valve's library. Empty if nothing says.
std::filesystem::path runtime_folder();

}  // namespace vergence::detail::openvr
