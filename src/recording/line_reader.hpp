#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include <vergence/error.hpp>

namespace vergence::detail {

/// Reads a text file a line at a time, whatever its line ends, so that its length costs no memory.
class LineReader {
public:
    /// The file must be one that can be read again.
    static Result<LineReader> open(const std::filesystem::path& file);

    /// Goes to the next line that is not blank; false at the end of the file.
    Result<bool> advance();
    void rewind();

    const std::filesystem::path& file() const { return file_; }
    std::string_view text() const { return text_; }
    std::uint64_t number() const { return number_; }  ///< From 1.
    bool has_end() const { return has_end_; }

private:
    LineReader(std::filesystem::path file, std::ifstream stream) : file_(std::move(file)), stream_(std::move(stream)) {}

    /// False at the end of the file. It throws if reading fails.
    bool has_bytes();

    std::filesystem::path file_;
    std::ifstream stream_;
    std::string block_;
    std::size_t taken_ = 0;  ///< Of the block.
    std::string text_;
    std::uint64_t number_ = 0;
    bool has_end_ = false;
};

}  // namespace vergence::detail
