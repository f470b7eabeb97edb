#include "runtime/openvr/installation.hpp"

#include <nlohmann/json.hpp>

#include <vergence/utf8.hpp>

#include "base/json.hpp"
#include "base/text_file.hpp"
#include "platform/environment.hpp"
#include "platform/openvr_files.hpp"
#include "runtime/openvr/openvr_runtime.hpp"

namespace vergence::detail::openvr {
namespace {

std::filesystem::path path_in(const char* variable) { return utf8_path(environment_variable(variable)); }

/// Empty if the user has no home, so that no file of the working folder can name a library.
std::filesystem::path registry_file() {
    if (std::filesystem::path chosen = path_in("VR_PATHREG_OVERRIDE"); !chosen.empty()) return chosen;
    const std::filesystem::path folder = openvr_registry_folder();
    return folder.is_absolute() ? folder / "openvrpaths.vrpath" : std::filesystem::path();
}

}  // namespace

std::filesystem::path runtime_folder() {
    if (std::filesystem::path chosen = path_in("VR_OVERRIDE"); !chosen.empty()) return chosen;
    using Json = nlohmann::json;
    const std::string text = read_text(registry_file(), json::max_bytes).value_or("");
    const Json registry = Json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    const Json::json_pointer first("/runtime/0");
    if (!registry.contains(first) || !registry[first].is_string()) return {};
    return utf8_path(registry[first].get<std::string>());
}

/// Where SteamVR has never run, Valve's library prints that it misses the file that says where SteamVR is.
bool may_be_installed() {
    std::error_code ignored;
    return std::filesystem::exists(path_in("VR_OVERRIDE"), ignored) ||
           std::filesystem::exists(registry_file(), ignored);
}

}  // namespace vergence::detail::openvr
