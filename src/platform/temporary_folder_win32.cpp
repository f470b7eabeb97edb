#include <random>
#include <string>

#include "platform/temporary_folder.hpp"

namespace vergence::detail {

// Each user has a folder of their own for temporary files, and this one takes its permissions.
std::filesystem::path make_private_folder(const std::filesystem::path& parent, std::error_code& error) {
    for (std::random_device random;;) {
        std::filesystem::path folder = parent / ("vergence-" + std::to_string(random()));
        if (std::filesystem::create_directory(folder, error) || error) return folder;
    }
}

}  // namespace vergence::detail
