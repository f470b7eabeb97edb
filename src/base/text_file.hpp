#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include <vergence/error.hpp>

namespace vergence::detail {

/// `FILE:LINE: cause`, or `FILE: cause` when `line` is 0.
Error file_error(const std::filesystem::path& file, std::uint64_t line, std::string_view cause);

Result<std::ifstream> open_to_read(const std::filesystem::path& file);
Result<std::string> read_text(const std::filesystem::path& file, std::size_t max_bytes);

/// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// A user's text, cut to what a one-line message can carry.
std::string shortened(std::string_view text);

}  // namespace vergence::detail
