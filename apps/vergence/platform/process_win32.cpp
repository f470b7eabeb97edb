#include <atomic>
#include <cstdio>
#include <cstdlib>

#include <conio.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "platform/process.hpp"

namespace cli {
namespace {

std::atomic<bool> requested = false;
std::atomic<bool> insisted = false;
std::atomic<bool> is_insisting_heeded = false;

/// Windows calls it on a thread of its own, and ends the process if it gives false.
BOOL WINAPI request_stop(DWORD event) {
    const bool is_repeated = requested.exchange(true);
    // When the console closes, the process ends as soon as this returns, or after five seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    if (!is_repeated) return TRUE;
    return is_insisting_heeded && !insisted.exchange(true) ? TRUE : FALSE;
}

bool is_console(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != FALSE;
}

}  // namespace

void guard_standard_streams() {
    _setmode(_fileno(stdout), _O_BINARY);      // The same bytes as on other systems.
    std::setvbuf(stderr, nullptr, _IONBF, 0);  // Here it is buffered when it goes to a file.

    // The console outlives the command, so its code page is put back.
    static const UINT code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8) != FALSE) std::atexit([] { SetConsoleOutputCP(code_page); });
}

void catch_stop_requests() { [[maybe_unused]] static const BOOL added = SetConsoleCtrlHandler(request_stop, TRUE); }

bool stop_requested() { return requested; }

void heed_insisting() { is_insisting_heeded = true; }
bool stop_insisted() { return insisted; }

bool output_is_terminal() {
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(output, &mode) != FALSE &&
           SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

std::optional<char> read_typed() {
    if (is_console(STD_INPUT_HANDLE)) {
        if (_kbhit() == 0) return std::nullopt;
        const auto typed = static_cast<char>(_getche());
        return typed == '\r' ? '\n' : typed;
    }
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    if (PeekNamedPipe(input, nullptr, 0, nullptr, &count, nullptr) != FALSE && count == 0) return std::nullopt;
    char typed = 0;
    if (ReadFile(input, &typed, 1, &count, nullptr) == FALSE || count != 1) return std::nullopt;
    return typed;
}

Identity identity() {
    Identity who;
    for (const char* variable : {"USERNAME", "USERDOMAIN"}) {
        if (const char* user = std::getenv(variable)) who.users.emplace_back(user);
    }
    if (const char* home = std::getenv("USERPROFILE")) who.homes.emplace_back(home);
    if (const char* host = std::getenv("COMPUTERNAME")) who.host = host;
    return who;
}

bool are_the_same_name(const std::filesystem::path& first, const std::filesystem::path& second) {
    return CompareStringOrdinal(first.c_str(), -1, second.c_str(), -1, TRUE) == CSTR_EQUAL;
}

// MinGW's `last_write_time` has only whole seconds.
std::int64_t save_stamp(const std::filesystem::path& file) {
    WIN32_FILE_ATTRIBUTE_DATA data{};
    GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &data);
    return std::int64_t{data.ftLastWriteTime.dwHighDateTime} << 32 | data.ftLastWriteTime.dwLowDateTime;
}

void set_default_variable(const char* name, const char* value) {
    if (std::getenv(name) == nullptr) _putenv_s(name, value);
}

}  // namespace cli
