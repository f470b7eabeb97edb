#include "platform/temporary_folder.hpp"

#include "base/text_file.hpp"

namespace vergence::detail {

Result<std::shared_ptr<const std::filesystem::path>> make_temporary_folder() {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    if (error) return fail(file_error("the folder for temporary files", 0, error.message()));
    const fs::path made = make_private_folder(fs::absolute(parent, error), error);
    if (error) return fail(file_error(parent, 0, "cannot make a folder in it: " + error.message()));
    return std::shared_ptr<const fs::path>(new fs::path(made), [](const fs::path* folder) {
        std::error_code ignored;
        fs::remove_all(*folder, ignored);
        delete folder;
    });
}

}  // namespace vergence::detail
