#include "recording/script.hpp"

#include <fmt/core.h>

#include <vergence/log.hpp>

#include "base/text_file.hpp"
#include "base/try.hpp"
#include "recording/script_line.hpp"
#include "space/headset_file.hpp"

namespace vergence::detail {

Result<Script> Script::open(const std::filesystem::path& file) {
    auto lines = LineReader::open(file);
    if (!lines) return fail(lines.error());
    Script script(std::move(*lines));
    VERGENCE_TRY(script.check());
    script.lines_.rewind();
    return script;
}

Result<> Script::parse_line() { return json::parse(lines_.text(), lines_.file(), lines_.number(), line_); }

Result<> Script::read_line(const json::Reader& reader) const {
    return json::read(line_, lines_.file(), lines_.number(), reader);
}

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
        const auto more = lines_.advance();
        if (!more) return fail(more.error());
        if (!*more) break;
        // After a power cut, a file can end in zeros where its last blocks were to be.
        const std::string_view text = lines_.text();
        const bool was_begun = text.find('{') != std::string::npos || (last_line_ != 0 && text.front() == '\0');
        if (!lines_.has_end() && was_begun && !json::is_well_formed(text)) {
            log(LogLevel::warning,
                file_error(lines_.file(), lines_.number(), "the last line was cut short, and is left out").message);
            break;
        }
        VERGENCE_TRY(parse_line());
        VERGENCE_TRY(read_line(std::ref(check_line)));
        last_line_ = lines_.number();
    }
    if (lines_.number() == 0) return fail(file_error(lines_.file(), 0, "the file is empty"));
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

    while (waiting_for_ ? *waiting_for_ <= frame : lines_.number() < last_line_) {
        if (!waiting_for_) {
            const auto more = lines_.advance();
            if (!more) return fail(more.error());
            if (!*more)
                return fail(file_error(lines_.file(), lines_.number(), "the file changed while it was being played"));
            VERGENCE_TRY(parse_line());
        }
        VERGENCE_TRY(read_line(std::ref(play_if_due)));
    }
    return {};
}

}  // namespace vergence::detail
