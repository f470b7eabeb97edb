#include <algorithm>
#include <utility>

#include "platform/file_handle.hpp"
#include "platform/win32.hpp"

namespace vergence::detail {
namespace {

namespace fs = std::filesystem;

// NOLINTNEXTLINE(performance-no-int-to-ptr)
HANDLE handle_of(std::intptr_t native) { return reinterpret_cast<HANDLE>(native); }

std::error_code error_unless(BOOL succeeded) { return succeeded != FALSE ? std::error_code() : win32::last_error(); }

/// Others may read, rename and delete the file meanwhile, as on other systems.
std::error_code open_to_write(const fs::path& file, DWORD disposition, std::intptr_t& native) {
    HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
    native = reinterpret_cast<std::intptr_t>(handle);
    if (handle != INVALID_HANDLE_VALUE) return {};
    const std::error_code error = win32::last_error();
    // Windows says only that access is denied.
    if (std::error_code ignored; fs::is_directory(file, ignored)) {
        return make_error_code(disposition == CREATE_NEW ? std::errc::file_exists : std::errc::is_a_directory);
    }
    return error;
}

}  // namespace

std::error_code FileHandle::open(const fs::path& file) { return open_to_write(file, OPEN_EXISTING, native_); }

// Here a file has the permissions of its folder.
std::error_code FileHandle::create(const fs::path& file, std::optional<fs::perms> /*permissions*/) {
    return open_to_write(file, CREATE_NEW, native_);
}

std::error_code FileHandle::write(std::string_view bytes) const {
    constexpr std::size_t most_at_once = 1U << 30U;
    for (DWORD taken = 0; !bytes.empty(); bytes.remove_prefix(taken)) {
        const auto size = static_cast<DWORD>(std::min(bytes.size(), most_at_once));
        if (WriteFile(handle_of(native_), bytes.data(), size, &taken, nullptr) == FALSE) return win32::last_error();
    }
    return {};
}

std::error_code FileHandle::sync() const { return error_unless(FlushFileBuffers(handle_of(native_))); }

std::error_code FileHandle::close() {
    return native_ == -1 ? std::error_code() : error_unless(CloseHandle(handle_of(std::exchange(native_, -1))));
}

// The full name of `NUL` is `\\.\NUL`.
bool names_open_stream(const fs::path& file) {
    const std::wstring full = win32::fetch_text(
        [&](wchar_t* text, DWORD room) { return GetFullPathNameW(file.c_str(), room, text, nullptr); });
    return full.starts_with(LR"(\\.\)") && full.find(L':') == std::wstring::npos;
}

}  // namespace vergence::detail
