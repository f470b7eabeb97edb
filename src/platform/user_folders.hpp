#pragma once

#include <filesystem>

/// Where programs keep their files for this user, each in a folder of its own. Empty if the user has no home. The
/// folders may not exist yet.
namespace vergence::detail {

/// For settings.
std::filesystem::path user_config_folder();

/// For what a program remembers between runs, and for logs.
std::filesystem::path user_state_folder();

}  // namespace vergence::detail
