#include "platform/win32.hpp"

namespace vergence::detail::win32 {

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
