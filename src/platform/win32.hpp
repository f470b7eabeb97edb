#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include <windows.h>

/// What the `_win32` files share.
namespace vergence::detail::win32 {

/// Text that is not valid gets replacement characters.
std::wstring widen(std::string_view utf8);
std::string narrow(std::wstring_view utf16);

/// Its message is in UTF-8.
std::error_code last_error();

/// Calls `fill(text, room)` with more room until the text fits. It gives the length, or at least `room` if that is too
/// little, or 0 for a failure.
template <class Fill>
std::wstring fetch_text(Fill fill) {
    for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
        const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        if (length < text.size()) return text.substr(0, length);
    }
}

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using UniqueHandle = std::unique_ptr<void, HandleCloser>;

/// A word as the C run-time library of a program reads it back from its command line.
std::wstring quoted_argument(std::wstring_view word);

}  // namespace vergence::detail::win32
