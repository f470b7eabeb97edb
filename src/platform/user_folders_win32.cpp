#include <vergence/utf8.hpp>

#include "platform/environment.hpp"
#include "platform/user_folders.hpp"

namespace vergence::detail {
namespace {

std::filesystem::path folder_in(const char* variable) {
    const std::filesystem::path folder = utf8_path(environment_variable(variable));
    return folder.is_absolute() ? folder : "";
}

}  // namespace

std::filesystem::path user_config_folder() { return folder_in("APPDATA"); }
std::filesystem::path user_state_folder() { return folder_in("LOCALAPPDATA"); }

}  // namespace vergence::detail
