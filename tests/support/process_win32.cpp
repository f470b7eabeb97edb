#include <csignal>
#include <stdexcept>
#include <utility>

#include "platform/win32.hpp"
#include "support/command.hpp"

namespace test {
namespace {

using namespace vergence::detail::win32;

UniqueHandle inheritable_file(const std::filesystem::path& file) {
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return UniqueHandle(CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                                    CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
}

}  // namespace

Process::Process(Arguments arguments) {
    std::wstring line;
    for (std::string& argument : arguments) line += quoted_argument(widen(argument)) + L' ';
    const UniqueHandle out = inheritable_file(folder_ / "out");
    const UniqueHandle err = inheritable_file(folder_ / "err");
    STARTUPINFOW start{
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = out.get(), .hStdError = err.get()};
    PROCESS_INFORMATION process{};
    if (CreateProcessW(widen(arguments[0]).c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                       &process) == FALSE) {
        throw std::runtime_error("cannot start " + arguments[0]);
    }
    CloseHandle(process.hThread);
    id_ = HandleToLong(process.hProcess);
}

Process::~Process() {
    if (id_ == 0) return;
    send(SIGTERM);
    wait_for_status();
}

int Process::wait_for_status() {
    const UniqueHandle process(LongToHandle(std::exchange(id_, 0)));
    DWORD status = 0;
    WaitForSingleObject(process.get(), INFINITE);
    GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}

// Windows has no signals, so any of them ends it.
void Process::send(int signal) const { TerminateProcess(LongToHandle(id_), 128 + signal); }

}  // namespace test
