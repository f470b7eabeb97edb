#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <vergence/error.hpp>
#include <vergence/pixels.hpp>

namespace cli {

/// Fails now if `file` could not be written later. It changes nothing, and passes an empty name.
[[nodiscard]] vergence::Result<> check_writable(const std::filesystem::path& file);

/// To standard output. It has reached the system when this returns.
[[nodiscard]] vergence::Result<> write_output(std::string_view text);

[[nodiscard]] vergence::Result<> write_png(const std::filesystem::path& file, const vergence::Pixels& picture);

/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace cli
