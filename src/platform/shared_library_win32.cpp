#include <vergence/utf8.hpp>

#include "platform/shared_library.hpp"
#include "platform/win32.hpp"

namespace vergence::detail {

namespace fs = std::filesystem;

Result<SharedLibrary> SharedLibrary::open(const fs::path& file) {
    // Neither it nor what it needs is looked for in the working folder.
    const bool is_bare = !file.has_parent_path();
    const DWORD places = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (is_bare ? 0 : LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
    std::error_code ignored;
    const fs::path name = is_bare ? file : fs::absolute(file, ignored).make_preferred();

    DWORD error_mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &error_mode);  // Or a damaged file would open a dialog.
    HMODULE handle = LoadLibraryExW(name.c_str(), nullptr, places);
    const std::error_code error = win32::last_error();
    SetThreadErrorMode(error_mode, nullptr);
    if (handle == nullptr) return fail(ErrorCode::bad_file, to_utf8(file) + ": " + error.message());
    return SharedLibrary(handle);
}

void* SharedLibrary::find(const char* symbol) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), symbol));
}

fs::path program_folder() {
    return fs::path(
               win32::fetch_text([](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); }))
        .parent_path();
}

// Windows itself loads libraries from the program's own folder, and trusts no other.
bool is_as_safe_as_program(const fs::path& file_or_folder) {
    std::error_code ignored;
    return fs::equivalent(file_or_folder, program_folder(), ignored) ||
           (fs::is_regular_file(file_or_folder, ignored) &&
            fs::equivalent(file_or_folder.parent_path(), program_folder(), ignored));
}

}  // namespace vergence::detail
