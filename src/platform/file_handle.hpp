#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>
#include <tuple>

namespace vergence::detail {

/// A file that is open for writing, with no buffer. Programs that are started later do not inherit it.
class FileHandle {
public:
    FileHandle() = default;
    FileHandle(const FileHandle&) = delete;
    FileHandle& operator=(const FileHandle&) = delete;
    ~FileHandle() { std::ignore = close(); }

    /// One that exists, with its contents left alone.
    std::error_code open(const std::filesystem::path& file);

    /// Fails with `std::errc::file_exists` if the name is taken. Without `permissions` it has the user's usual ones.
    std::error_code create(const std::filesystem::path& file, std::optional<std::filesystem::perms> permissions = {});

    std::error_code write(std::string_view bytes) const;

    /// Waits until what was written is on the disk.
    std::error_code sync() const;

    /// Does nothing if it is not open.
    std::error_code close();

private:
    std::intptr_t native_ = -1;
};

/// Whether the name stands for a stream that the program has open, as `/dev/fd/1` does, or on Windows for a
/// device or a pipe. Links are not followed.
bool names_open_stream(const std::filesystem::path& file);

}  // namespace vergence::detail
