#include <system_error>

#include <dlfcn.h>
#include <sys/stat.h>

#include "platform/shared_library.hpp"

namespace vergence::detail {

Result<SharedLibrary> SharedLibrary::open(const std::filesystem::path& file) {
    void* const handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) return fail(ErrorCode::bad_file, dlerror());
    return SharedLibrary(handle);
}

void* SharedLibrary::find(const char* symbol) const { return dlsym(handle_, symbol); }

std::filesystem::path program_folder() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

bool is_as_safe_as_program(const std::filesystem::path& file_or_folder) {
    struct stat program{};
    struct stat other{};
    if (stat("/proc/self/exe", &program) != 0 || lstat(file_or_folder.c_str(), &other) != 0) return false;
    return !S_ISLNK(other.st_mode) && (other.st_mode & S_IWOTH) == 0 &&
           (other.st_uid == 0 || other.st_uid == program.st_uid);
}

}  // namespace vergence::detail
