#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "base/text_file.hpp"
#include "platform/temporary_folder.hpp"

namespace vergence::detail {

Result<std::shared_ptr<const std::filesystem::path>> make_temporary_folder() {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    if (error) return fail(file_error("$TMPDIR", 0, error.message()));
    std::string name = fs::absolute(parent, error) / "vergence-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
        return fail(file_error(parent, 0, "cannot make a folder in it: " + std::generic_category().message(errno)));
    return std::shared_ptr<const fs::path>(new fs::path(name), [](const fs::path* folder) {
        std::error_code ignored;
        fs::remove_all(*folder, ignored);
        delete folder;
    });
}

}  // namespace vergence::detail
