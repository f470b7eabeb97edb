#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// All text that Vergence takes and gives is UTF-8. A path's own conversions use a legacy code page on Windows.
namespace vergence {

std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path utf8_path(std::string_view text);

}  // namespace vergence
