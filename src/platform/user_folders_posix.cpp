#include <cstdlib>

#include "platform/user_folders.hpp"

namespace vergence::detail {
namespace {

namespace fs = std::filesystem;

/// The XDG rules say to ignore a relative path.
fs::path folder_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

fs::path xdg_folder(const char* variable, const char* under_home) {
    if (fs::path folder = folder_in(variable); !folder.empty()) return folder;
    const fs::path home = folder_in("HOME");
    return home.empty() ? home : home / under_home;
}

}  // namespace

fs::path user_config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path user_state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

}  // namespace vergence::detail
