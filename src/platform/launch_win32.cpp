#include <array>
#include <cstddef>
#include <vector>

#include <vergence/utf8.hpp>

#include "base/text_file.hpp"
#include "platform/environment.hpp"
#include "platform/launch.hpp"
#include "platform/win32.hpp"

namespace vergence::detail {
namespace {

namespace fs = std::filesystem;

/// Empty if there is none. Left to itself, Windows would also look in the working folder.
fs::path find_program(const fs::path& program) {
    std::error_code ignored;
    const fs::path name = program.has_parent_path() ? fs::absolute(program, ignored) : program;
    const std::wstring folders = win32::widen(environment_variable("PATH"));
    return win32::fetch_text([&](wchar_t* text, DWORD room) {
        return SearchPathW(folders.empty() ? L";" : folders.c_str(), name.c_str(), L".exe", room, text, nullptr);
    });
}

/// A copy that a new process can inherit. Null if the stream is closed.
win32::UniqueHandle inheritable(DWORD stream) {
    HANDLE copy = nullptr;
    if (HANDLE own = GetStdHandle(stream); own != INVALID_HANDLE_VALUE) {
        DuplicateHandle(GetCurrentProcess(), own, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    }
    return win32::UniqueHandle(copy);
}

class Win32Child final : public Child {
public:
    std::optional<int> exit_status() override {
        DWORD status = 1;
        if (WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT) return std::nullopt;
        GetExitCodeProcess(process.get(), &status);
        return static_cast<int>(status);
    }

    void kill() override { TerminateProcess(process.get(), 1); }

    win32::UniqueHandle process;
};

std::error_code create_process(const fs::path& program, std::wstring command_line, const fs::path& folder,
                               Win32Child& child) {
    const std::array streams{inheritable(STD_INPUT_HANDLE), inheritable(STD_OUTPUT_HANDLE),
                             inheritable(STD_ERROR_HANDLE)};
    std::vector<HANDLE> inherited;
    for (const win32::UniqueHandle& stream : streams) {
        if (stream) inherited.push_back(stream.get());
    }

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                         .dwFlags = inherited.empty() ? 0U : STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0].get(),
                                         .hStdOutput = streams[1].get(),
                                         .hStdError = streams[2].get()},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    if (!inherited.empty()) {
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  static_cast<void*>(inherited.data()), inherited.size() * sizeof(HANDLE), nullptr,
                                  nullptr);
    }

    PROCESS_INFORMATION process{};
    const BOOL started = CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr,
                                        inherited.empty() ? FALSE : TRUE, EXTENDED_STARTUPINFO_PRESENT, nullptr,
                                        folder.empty() ? nullptr : folder.c_str(), &start.StartupInfo, &process);
    const std::error_code error = started != FALSE ? std::error_code() : win32::last_error();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    const win32::UniqueHandle closed(process.hThread);
    child.process.reset(process.hProcess);
    return error;
}

}  // namespace

Result<std::unique_ptr<Child>> spawn(const Launch& launch) {
    const fs::path program = find_program(launch.program);
    if (program.empty())
        return fail(cannot_start(launch, make_error_code(std::errc::no_such_file_or_directory).message()));

    // Windows would hand these to cmd.exe, for which the arguments are commands.
    const std::string extension = lower_case(to_utf8(program.extension()));
    if (extension == ".bat" || extension == ".cmd") return fail(cannot_start(launch, "a batch file needs a shell"));

    std::wstring command_line = L'"' + program.native() + L'"';
    for (const std::string& argument : launch.arguments)
        command_line += L' ' + win32::quoted_argument(win32::widen(argument));
    auto child = std::make_unique<Win32Child>();
    if (const std::error_code error = create_process(program, std::move(command_line), launch.folder, *child))
        return fail(cannot_start(launch, error.message()));
    return child;
}

}  // namespace vergence::detail
