#include <windows.h>
// It needs the one above.
#include <tlhelp32.h>

#include "platform/processes.hpp"
#include "platform/win32.hpp"

namespace vergence::detail {

std::uint32_t own_process_id() { return GetCurrentProcessId(); }

bool has_ended(std::uint32_t process_id) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, process_id);
    if (process == nullptr) return GetLastError() == ERROR_INVALID_PARAMETER;
    const bool ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return ended;
}

bool is_running(const char* program) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    if (snapshot == INVALID_HANDLE_VALUE) return false;
    const win32::UniqueHandle owner(snapshot);
    const std::wstring file = win32::widen(program) + L".exe";
    PROCESSENTRY32W process{.dwSize = sizeof process};
    for (BOOL found = Process32FirstW(snapshot, &process); found != FALSE; found = Process32NextW(snapshot, &process)) {
        if (CompareStringOrdinal(process.szExeFile, -1, file.c_str(), -1, TRUE) == CSTR_EQUAL) return true;
    }
    return false;
}

}  // namespace vergence::detail
