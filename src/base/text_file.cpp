#include "base/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include <fmt/core.h>

#include <vergence/utf8.hpp>

namespace vergence::detail {

Error file_error(const std::filesystem::path& file, std::uint64_t line, std::string_view cause) {
    if (line == 0) return {ErrorCode::bad_file, fmt::format("{}: {}", to_utf8(file), cause)};
    return {ErrorCode::bad_file, fmt::format("{}:{}: {}", to_utf8(file), line, cause)};
}

Result<std::ifstream> open_to_read(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) return fail(file_error(file, 0, "this is a folder, not a file"));
    std::ifstream stream(file, std::ios::binary);
    if (!stream) return fail(file_error(file, 0, std::generic_category().message(errno)));
    return stream;
}

Result<std::string> read_text(const std::filesystem::path& file, std::size_t max_bytes) {
    auto stream = open_to_read(file);
    if (!stream) return fail(stream.error());
    std::string text;
    for (std::array<char, 4096> piece{}; *stream && text.size() <= max_bytes;) {
        stream->read(piece.data(), piece.size());
        text.append(piece.data(), static_cast<std::size_t>(stream->gcount()));
    }
    if (stream->bad()) return fail(file_error(file, 0, "it cannot be read"));
    if (text.empty()) return fail(file_error(file, 0, "the file is empty"));
    if (text.size() > max_bytes) {
        return fail(file_error(file, 0, fmt::format("the file is larger than the limit of {} KiB", max_bytes / 1024)));
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string shortened(std::string_view text) {
    constexpr std::size_t longest = 160;
    std::string line(text.substr(0, longest));
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
    return text.size() > longest ? line + "..." : line;
}

}  // namespace vergence::detail
