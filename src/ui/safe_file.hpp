#pragma once

#include <filesystem>
#include <string_view>

#include <vergence/error.hpp>

/// Changes to a user's file that lose nothing. A symbolic link is followed, and stays as it is.
namespace vergence::detail {

/// Writes a new file beside it, waits for the disk, and renames that into place. Makes the folder if need be.
Result<> replace_file(const std::filesystem::path& file, std::string_view bytes);

/// Renames it to the first of `FILE.kept-1`, `FILE.kept-2`... that is free, and returns that.
Result<std::filesystem::path> keep_aside(const std::filesystem::path& file);

}  // namespace vergence::detail
