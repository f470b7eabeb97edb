#include "platform/environment.hpp"
#include "platform/win32.hpp"

namespace vergence::detail {

std::string environment_variable(const char* name) {
    const std::wstring wide_name = win32::widen(name);
    return win32::narrow(win32::fetch_text(
        [&](wchar_t* text, DWORD room) { return GetEnvironmentVariableW(wide_name.c_str(), text, room); }));
}

void set_environment_variable(const char* name, const std::string& value) {
    SetEnvironmentVariableW(win32::widen(name).c_str(), value.empty() ? nullptr : win32::widen(value).c_str());
}

}  // namespace vergence::detail
