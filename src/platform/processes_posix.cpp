#include <filesystem>
#include <fstream>
#include <string>

#include "platform/processes.hpp"

namespace vergence::detail {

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
