#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>

#include <unistd.h>

#include "platform/processes.hpp"

namespace vergence::detail {

std::uint32_t own_process_id() { return static_cast<std::uint32_t>(getpid()); }
bool has_ended(std::uint32_t process_id) { return kill(static_cast<pid_t>(process_id), 0) != 0 && errno == ESRCH; }

bool is_running(const char* program) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::directory_iterator process("/proc", error), end; !error && process != end; process.increment(error)) {
        std::ifstream file(process->path() / "comm");
        if (std::string name; std::getline(file, name) && name == program) return true;
    }
    return false;
}

}  // namespace vergence::detail
