#include "platform/win32.hpp"

#include <array>

namespace vergence::detail::win32 {
namespace {

/// MinGW's own category uses a legacy code page, and has no text for an error whose text names a file.
class Category : public std::error_category {
public:
    const char* name() const noexcept override { return "win32"; }

    std::error_condition default_error_condition(int code) const noexcept override {
        return std::system_category().default_error_condition(code);
    }

    std::string message(int code) const override {
        if (code == ERROR_BAD_EXE_FORMAT) return "it is damaged, or is not for this kind of processor";
        std::array<wchar_t, 512> text{};
        FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                       nullptr, code, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
        const std::string words = narrow(text.data());
        return words.empty() ? "error " + std::to_string(code) : words.substr(0, words.find_last_not_of(". ") + 1);
    }
};

}  // namespace

std::error_code last_error() {
    const auto code = static_cast<int>(GetLastError());
    static const Category category;
    return {code, category};
}

std::wstring widen(std::string_view utf8) {
    std::wstring wide(utf8.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()), wide.data(),
                                    static_cast<int>(wide.size())));
    return wide;
}

std::string narrow(std::wstring_view utf16) {
    std::string bytes(3 * utf16.size(), '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()), bytes.data(),
                                     static_cast<int>(bytes.size()), nullptr, nullptr));
    return bytes;
}

// A backslash is special only in a run that ends at a quotation mark.
std::wstring quoted_argument(std::wstring_view word) {
    if (!word.empty() && word.find_first_of(L" \t\n\v\"*?") == std::wstring_view::npos) return std::wstring(word);
    std::wstring quoted = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') quoted.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, L'\\') + L'"';
}

}  // namespace vergence::detail::win32
