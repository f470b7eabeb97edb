#include <cerrno>
#include <string>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/file_handle.hpp"

namespace vergence::detail {
namespace {

namespace fs = std::filesystem;

std::error_code error_if(bool failed) {
    return failed ? std::error_code(errno, std::generic_category()) : std::error_code();
}

}  // namespace

std::error_code FileHandle::open(const fs::path& file) {
    // Opening a stream afresh would write over what is in it, if it goes to a file.
    const bool is_stream = names_open_stream(file);
    native_ = is_stream ? fcntl(std::stoi(file.filename().string()), F_DUPFD_CLOEXEC, 0)
                        : ::open(file.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return error_if(native_ < 0);
}

std::error_code FileHandle::create(const fs::path& file, std::optional<fs::perms> permissions) {
    const mode_t mode = permissions ? static_cast<mode_t>(*permissions & fs::perms::all) : DEFFILEMODE;
    native_ = ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (native_ >= 0 && permissions) fchmod(static_cast<int>(native_), mode);  // The umask may have taken some away.
    return error_if(native_ < 0);
}

std::error_code FileHandle::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t taken = ::write(static_cast<int>(native_), bytes.data(), bytes.size());
        if (taken < 0 && errno != EINTR) return error_if(true);
        if (taken > 0) bytes.remove_prefix(static_cast<std::size_t>(taken));
    }
    return {};
}

std::error_code FileHandle::sync() const { return error_if(fsync(static_cast<int>(native_)) != 0); }

std::error_code FileHandle::close() {
    return error_if(native_ >= 0 && ::close(static_cast<int>(std::exchange(native_, -1))) != 0);
}

bool names_open_stream(const fs::path& file) {
    std::error_code ignored;
    return fs::equivalent(file.parent_path(), "/dev/fd", ignored) && fs::is_symlink(file, ignored);
}

}  // namespace vergence::detail
