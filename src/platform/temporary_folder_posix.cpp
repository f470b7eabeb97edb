#include <cerrno>
#include <cstdlib>
#include <string>

#include "platform/temporary_folder.hpp"

namespace vergence::detail {

std::filesystem::path make_private_folder(const std::filesystem::path& parent, std::error_code& error) {
    std::string name = parent / "vergence-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) error.assign(errno, std::generic_category());
    return name;
}

}  // namespace vergence::detail
