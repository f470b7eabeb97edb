#include <fmt/core.h>

#include "platform/openvr_files.hpp"
#include "platform/user_folders.hpp"

namespace vergence::detail {

std::filesystem::path openvr_registry_folder() { return user_config_folder() / "openvr"; }

Result<SharedLibrary> open_openvr_library(const std::filesystem::path& /*runtime_folder*/) {
    // This lies outside the program's folder, where another user may have been free to put it.
    std::filesystem::path own = program_folder().parent_path();
    bool has_own = !own.empty();
    for (const char* step : {"lib", "vergence", "libopenvr_api.so"})
        has_own = has_own && is_as_safe_as_program(own /= step);
    // Distributions give it a version, and Valve does not.
    auto library = SharedLibrary::open(has_own ? own : "libopenvr_api.so.1");
    if (!library && !has_own) library = SharedLibrary::open("libopenvr_api.so");
    if (library) return library;
    return fail(ErrorCode::no_runtime,
                fmt::format("OpenVR's library cannot be loaded ({}); install it, or put it in ../lib/vergence from the "
                            "program's folder, where only the program's owner can write",
                            library.error().message));
}

}  // namespace vergence::detail
