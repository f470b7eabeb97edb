#include "platform/launch.hpp"

#include "base/text_file.hpp"

namespace vergence::detail {

Error cannot_start(const Launch& launch, const std::string& cause) {
    return file_error(launch.program, 0, "cannot start it: " + cause);
}

Result<std::unique_ptr<Child>> start_program(const Launch& launch) {
    std::error_code ignored;
    if (!launch.folder.empty() && !std::filesystem::is_directory(launch.folder, ignored)) {
        return fail(file_error(launch.folder, 0, "there is no such folder to start a program in"));
    }
    return spawn(launch);
}

}  // namespace vergence::detail
