#include <system_error>

#include <fmt/core.h>

#include "platform/openvr_files.hpp"
#include "platform/user_folders.hpp"

namespace vergence::detail {

std::filesystem::path openvr_registry_folder() { return user_state_folder() / "openvr"; }

Result<SharedLibrary> open_openvr_library(const std::filesystem::path& runtime_folder) {
    const char* const architecture = sizeof(void*) == 8 ? "win64" : "win32";
    for (const std::filesystem::path& folder : {program_folder(), runtime_folder / "bin" / architecture}) {
        const std::filesystem::path file = folder / "openvr_api.dll";
        if (std::error_code ignored; !file.is_absolute() || !std::filesystem::exists(file, ignored)) continue;
        auto library = SharedLibrary::open(file);
        if (library) return library;
        return fail(ErrorCode::no_runtime,
                    fmt::format("OpenVR's library cannot be loaded ({}); replace it with the {} openvr_api.dll",
                                library.error().message, architecture));
    }
    return fail(ErrorCode::no_runtime,
                "openvr_api.dll is neither beside the program nor in SteamVR's folder; have Steam verify SteamVR's "
                "files, or put a copy beside the program");
}

}  // namespace vergence::detail
