#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text_file.hpp"
#include "ui/safe_file.hpp"

namespace vergence::detail {
namespace {

namespace fs = std::filesystem;

constexpr int most_links = 40;

/// Where links lead, even if nothing is there yet. A folder or a device is refused.
Result<fs::path> real_file(const fs::path& file) {
    std::error_code ignored;
    fs::path real = file;
    for (int links = 0; links < most_links && fs::is_symlink(real, ignored); ++links) {
        real = real.parent_path() / fs::read_symlink(real, ignored);
    }
    const fs::file_status status = fs::symlink_status(real, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status))
        return fail(file_error(file, 0, "this is not a plain file"));
    return real;
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code replace(const fs::path& real, std::string_view bytes) {
    std::error_code error;
    if (real.has_parent_path()) fs::create_directories(real.parent_path(), error);
    if (error) return error;

    std::string draft = real.string() + ".new-XXXXXX";
    const int descriptor = mkostemp(draft.data(), O_CLOEXEC);
    if (descriptor < 0) return last_error();
    if (struct stat old{}; stat(real.c_str(), &old) == 0) fchmod(descriptor, old.st_mode & ACCESSPERMS);
    if (!write_all(descriptor, bytes) || fsync(descriptor) != 0) error = last_error();
    if (close(descriptor) != 0 && !error) error = last_error();
    if (!error) fs::rename(draft, real, error);
    if (error) unlink(draft.c_str());
    return error;
}

}  // namespace

Result<> replace_file(const fs::path& file, std::string_view bytes) {
    auto real = real_file(file);
    if (!real) return fail(real.error());
    const std::error_code error = replace(*real, bytes);
    return error ? fail(file_error(file, 0, "it cannot be saved: " + error.message())) : Result<>{};
}

Result<fs::path> keep_aside(const fs::path& file) {
    auto real = real_file(file);
    if (!real) return real;
    std::error_code error;
    fs::path aside;
    for (int number = 1; aside.empty() || fs::exists(fs::symlink_status(aside, error)); ++number) {
        aside = real->string() + ".kept-" + std::to_string(number);
    }
    fs::rename(*real, aside, error);
    if (error) return fail(file_error(file, 0, "it cannot be kept aside: " + error.message()));
    return aside;
}

}  // namespace vergence::detail
