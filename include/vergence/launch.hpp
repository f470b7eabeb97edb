#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace vergence {

/// Another program to hand over to. No shell is involved.
struct Launch {
    std::filesystem::path program{};  ///< A bare name is looked for on the `PATH`.
    std::vector<std::string> arguments{};
    std::filesystem::path folder{};  ///< Its working folder. Otherwise ours.
};

}  // namespace vergence
