#include <cerrno>
#include <cstdio>
#include <exception>
#include <string>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <vergence/log.hpp>

#include "base/text_file.hpp"
#include "recording/recording_file.hpp"

namespace vergence::detail {
namespace {

Error cannot_write(const std::filesystem::path& file) {
    return file_error(file, 0, "cannot write: " + std::generic_category().message(errno));
}

std::string stays(const std::filesystem::path& earlier) { return "; " + earlier.string() + " stays as it was"; }

}  // namespace

Result<RecordingFile> RecordingFile::open(const std::filesystem::path& file) {
    constexpr int to_write = O_WRONLY | O_CREAT | O_CLOEXEC;
    RecordingFile opened;
    opened.written_ = file;
    opened.descriptor_ = ::open(file.c_str(), to_write, DEFFILEMODE);
    struct stat found{};
    if (opened.descriptor_ < 0 || fstat(opened.descriptor_, &found) != 0) return fail(cannot_write(file));
    if (!S_ISREG(found.st_mode) || found.st_size == 0) return opened;

    std::error_code error;
    const std::filesystem::path earlier = std::filesystem::canonical(file, error);  // A link stays a link.
    if (error) return fail(file_error(file, 0, error.message()));
    close(std::exchange(opened.descriptor_, -1));
    for (int number = 1; opened.descriptor_ < 0; ++number) {
        opened.written_ = earlier.string() + ".part-" + std::to_string(number);
        opened.descriptor_ = ::open(opened.written_.c_str(), to_write | O_EXCL, found.st_mode & ACCESSPERMS);
        if (opened.descriptor_ < 0 && errno != EEXIST) return fail(cannot_write(file));
    }
    opened.earlier_ = earlier;
    return opened;
}

RecordingFile::RecordingFile(RecordingFile&& other) noexcept { *this = std::move(other); }

RecordingFile& RecordingFile::operator=(RecordingFile&& other) noexcept {
    std::swap(written_, other.written_);
    std::swap(earlier_, other.earlier_);
    std::swap(descriptor_, other.descriptor_);
    std::swap(is_empty_, other.is_empty_);
    std::swap(has_failed_, other.has_failed_);
    return *this;
}

RecordingFile::~RecordingFile() {
    if (descriptor_ < 0) return;
    if (!earlier_.empty() && is_empty_) {
        unlink(written_.c_str());
    } else if (!earlier_.empty() && !has_failed_ && std::uncaught_exceptions() == 0) {
        replace_earlier();
    }
    close(descriptor_);
}

void RecordingFile::replace_earlier() const {
    if (fsync(descriptor_) == 0 && std::rename(written_.c_str(), earlier_.c_str()) == 0) return;
    const Error error = cannot_write(written_);
    log(LogLevel::warning, error.message + stays(earlier_));
}

Result<> RecordingFile::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t taken = write(descriptor_, bytes.data(), bytes.size());
        if (taken < 0 && errno == EINTR) continue;
        if (taken < 0) {
            has_failed_ = true;
            Error error = cannot_write(written_);
            if (!earlier_.empty()) error.message += stays(earlier_);
            return fail(std::move(error));
        }
        is_empty_ = false;
        bytes.remove_prefix(static_cast<std::size_t>(taken));
    }
    return {};
}

}  // namespace vergence::detail
