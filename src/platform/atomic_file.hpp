#pragma once

#include <filesystem>
#include <string_view>

#include <vergence/error.hpp>

/// For files that Vergence keeps for the user, such as settings. A symbolic link is followed, and stays a link. A
/// folder, a pipe or a device is refused. <vergence/output_file.hpp> has the rest of the writer.
namespace vergence::detail {

/// As `write_file`, and it makes the folder if need be.
[[nodiscard]] Result<> replace_file(const std::filesystem::path& file, std::string_view bytes);

/// Renames it to the first of `FILE.kept-1`, `FILE.kept-2`... that is free, and returns that.
[[nodiscard]] Result<std::filesystem::path> keep_aside(const std::filesystem::path& file);

}  // namespace vergence::detail
