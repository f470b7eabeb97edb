#include "recording/script.hpp"

#include <fmt/core.h>

#include <vergence/log.hpp>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "recording/script_line.hpp"
#include "space/headset_file.hpp"

namespace vergence::detail {

Result<Script> Script::open(const std::filesystem::path& file) {
    auto stream = open_to_read(file);
    if (!stream) return fail(stream.error());
    if (!stream->seekg(0))
        return fail(file_error(file, 0, "a script is read twice, so it must be a file and not a pipe"));

    Script script(file, std::move(*stream));
    VERGENCE_TRY(script.check());
    script.stream_.seekg(0);
    script.line_ = 0;
    return script;
}

Result<bool> Script::advance() {
    constexpr int end_of_file = std::char_traits<char>::eof();
    std::filebuf& bytes = *stream_.rdbuf();
    try {
        while (bytes.sgetc() != end_of_file) {
            ++line_;
            text_.clear();
            int byte = bytes.sbumpc();
            for (; byte != end_of_file && byte != '\n' && byte != '\r'; byte = bytes.sbumpc()) {
                if (text_.size() == json::max_bytes)
                    return fail(file_error(file_, line_, "the line is longer than 1 MiB"));
                text_.push_back(static_cast<char>(byte));
            }
            if (byte == '\r' && bytes.sgetc() == '\n') bytes.sbumpc();
            line_has_end_ = byte != end_of_file;
            if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
            if (text_.find_first_not_of(" \t") != std::string::npos) return true;
        }
    } catch (const std::ios_base::failure& failure) {
        return fail(file_error(file_, line_, failure.code().message()));
    }
    return false;
}

Result<> Script::read_line(const json::Reader& reader) const { return json::read_line(text_, file_, line_, reader); }

void Script::read_header(const json::Field& line) {
    line.expect_version(format_version);
    if (line.has("refresh_hz")) refresh_hz_ = line["refresh_hz"].real(1.0F, 1000.0F);
    if (!line.has("headset")) return;
    const json::Field headset = line["headset"];
    if (!headset.is_text()) {
        headset_ = read_headset(headset);
        return;
    }
    auto built_in = built_in_headset(headset.text());
    if (!built_in) headset.refuse(built_in.error().message);
    headset_ = std::move(*built_in);
}

Result<> Script::check() {
    SimulatedState scratch;
    Duration latest{};
    const auto check_line = [&](const json::Field& line) {
        if (last_line_ == 0 && line.has("version") && !line.has("frame")) return read_header(line);
        const std::uint64_t frame = line["frame"].whole(0, max_frame);
        if (frame < last_frame_) line.refuse(fmt::format("frame {} comes after frame {}", frame, last_frame_));
        last_frame_ = frame;
        apply_script_line(line, scratch);
        if (scratch.time < latest && line.has("time")) line["time"].refuse("is earlier than on a line before");
        latest = scratch.time.value_or(latest);
    };

    while (true) {
        const auto more = advance();
        if (!more) return fail(more.error());
        if (!*more) break;
        // After a power cut, a file can end in zeros where its last blocks were to be.
        const bool was_begun = text_.find('{') != std::string::npos || (last_line_ != 0 && text_.front() == '\0');
        if (!line_has_end_ && was_begun && !json::is_well_formed(text_)) {
            log(LogLevel::warning, file_error(file_, line_, "the last line was cut short, and is left out").message);
            break;
        }
        VERGENCE_TRY(read_line(check_line));
        last_line_ = line_;
    }
    if (line_ == 0) return fail(file_error(file_, 0, "the file is empty"));
    return {};
}

Result<> Script::play(std::uint64_t frame, SimulatedState& state) {
    const auto play_if_due = [&](const json::Field& line) {
        waiting_for_.reset();
        if (!line.has("frame")) return;
        const std::uint64_t due = line["frame"].whole(0, max_frame);
        if (due > frame) {
            waiting_for_ = due;
        } else {
            apply_script_line(line, state);
        }
    };

    while (waiting_for_ ? *waiting_for_ <= frame : line_ < last_line_) {
        if (!waiting_for_) {
            const auto more = advance();
            if (!more) return fail(more.error());
            if (!*more) return fail(file_error(file_, line_, "the file changed while it was being played"));
        }
        VERGENCE_TRY(read_line(play_if_due));
    }
    return {};
}

}  // namespace vergence::detail
