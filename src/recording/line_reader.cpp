#include "recording/line_reader.hpp"

#include "base/json.hpp"
#include "base/text_file.hpp"

namespace vergence::detail {

Result<LineReader> LineReader::open(const std::filesystem::path& file) {
    auto stream = open_to_read(file);
    if (!stream) return fail(stream.error());
    if (!stream->seekg(0))
        return fail(file_error(file, 0, "a script is read twice, so it must be a file and not a pipe"));
    return LineReader(file, std::move(*stream));
}

void LineReader::rewind() {
    stream_.seekg(0);
    block_.clear();
    taken_ = number_ = 0;
}

bool LineReader::has_bytes() {
    constexpr std::streamsize block_size = 8192;
    if (taken_ < block_.size()) return true;
    block_.resize(block_size);
    block_.resize(static_cast<std::size_t>(stream_.rdbuf()->sgetn(block_.data(), block_size)));
    taken_ = 0;
    return !block_.empty();
}

Result<bool> LineReader::advance() try {
    while (has_bytes()) {
        ++number_;
        text_.clear();
        has_end_ = false;
        while (!has_end_ && has_bytes()) {
            const std::string_view rest = std::string_view(block_).substr(taken_);
            std::string_view part = rest.substr(0, rest.find('\n'));
            part = part.substr(0, part.find('\r'));
            text_ += part;
            if (text_.size() > json::max_bytes)
                return fail(file_error(file_, number_, "the line is longer than 1 MiB"));
            has_end_ = part.size() < rest.size();
            taken_ += part.size();
        }
        if (has_end_ && block_[taken_++] == '\r' && has_bytes() && block_[taken_] == '\n') ++taken_;
        if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
        if (text_.find_first_not_of(" \t") != std::string::npos) return true;
    }
    return false;
} catch (const std::ios_base::failure& failure) {
    return fail(file_error(file_, number_, failure.code().message()));
}

}  // namespace vergence::detail
